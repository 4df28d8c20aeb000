/** Where the card goes: beside the first beacon, on screen, and over no other beacon. */
namespace Placement {
  const GAP = 16;

  /** "below" and "aside" are of the first beacon. "left" is the other corner, for a card with no beacon. */
  export type Wish = "below" | "aside" | "left";

  export function ofCard(
    width: number,
    height: number,
    rings: Beacons.Ring[],
    view: Measure.Box,
    wish: Wish,
  ): Measure.Box {
    const at = (x: number, y: number): Measure.Box => {
      const left = Math.round(Math.max(GAP / 2, Math.min(x, view.right - width - GAP / 2)));
      const top = Math.round(Math.max(GAP / 2, Math.min(y, view.bottom - height - GAP / 2)));
      return { left, top, right: left + width, bottom: top + height };
    };
    const [centre, middle] = [(view.right - width) / 2, (view.bottom - height) / 2];
    const [farRight, farDown] = [view.right - width - GAP, view.bottom - height - GAP];
    const edges = new Map<Measure.Direction, Measure.Box>([
      ["up", at(centre, GAP)],
      ["down", at(centre, farDown)],
      ["left", at(GAP, middle)],
      ["right", at(farRight, middle)],
    ]);

    const boxes = rings.flatMap((ring) => ring.visible.shown ?? []);
    const first = rings.at(0)?.visible;
    const corner = at(wish === "left" ? GAP : farRight, farDown);
    const around = ({ left, top, right, bottom }: Measure.Box): Measure.Box[] => {
      const [below, above] = [at(left - GAP / 2, bottom + GAP), at(left - GAP / 2, top - GAP - height)];
      const [after, before] = [at(right + GAP, top - GAP / 2), at(left - GAP - width, top - GAP / 2)];
      return wish === "aside" ? [after, above, before, below] : [below, above, after, before];
    };
    const wanted = first?.shown ? around(first.shown) : [(first?.direction && edges.get(first.direction)) ?? corner];
    const isClear = (card: Measure.Box): boolean =>
      boxes.every((box) => Measure.area(Measure.intersect(card, box)) === 0);
    return wanted.concat(corner, Array.from(edges.values())).find(isClear) ?? corner;
  }

  /** Which way the first beacon lies from the card's compass, in radians from straight up. */
  export function bearing(card: Measure.Box, rings: Beacons.Ring[]): number {
    const COMPASS = 36;
    const first = rings.at(0)?.visible;
    if (!first?.shown) return (["up", "right", "down", "left"].indexOf(first?.direction ?? "up") * Math.PI) / 2;
    const { left, top, right, bottom } = first.shown;
    return Math.atan2((left + right) / 2 - card.left - COMPASS, card.top + COMPASS - (top + bottom) / 2);
  }

  /**
   * Where a note's words go: beside a box, and over nothing that is `taken`. With no box, `true` is the top of the
   * window and `false` its lower left corner.
   */
  export function ofLabel(
    { width, height }: { width: number; height: number },
    beside: Measure.Box | boolean,
    taken: Measure.Box[],
    view: Measure.Box,
    gap: number,
  ): Measure.Box {
    const at = (x: number, y: number): Measure.Box => {
      const left = Math.round(Math.max(gap, Math.min(x, view.right - width - gap)));
      const top = Math.round(Math.max(gap, Math.min(y, view.bottom - height - gap)));
      return { left, top, right: left + width, bottom: top + height };
    };
    const stack = (x: number, y: number, step: number): Measure.Box[] =>
      Array.from({ length: 4 * taken.length + 1 }, (_, place) => at(x, y + place * step));
    const wanted =
      typeof beside === "boolean"
        ? stack(
            beside ? (view.right - width) / 2 : 0,
            beside ? gap : view.bottom - height - gap,
            beside ? 2 * gap : -2 * gap,
          )
        : [
            at(beside.right + 2 * gap, beside.top - gap / 2),
            at(beside.left - width - gap, beside.top - gap / 2),
            at(beside.left, beside.top - height - 1.5 * gap),
            ...stack(beside.left, beside.bottom + gap, 2 * gap),
          ];
    const meets = (label: Measure.Box, box: Measure.Box): boolean => Measure.area(Measure.intersect(label, box)) > 0;
    const free = wanted.filter((label) => !taken.some((box) => meets(label, box)));
    return free.at(0) ?? wanted.at(0) ?? at(0, 0);
  }
}
