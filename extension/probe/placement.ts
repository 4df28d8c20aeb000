/** Where the card goes: beside the first beacon, on screen, and over no other beacon. */
namespace Placement {
  const GAP = 16;

  export function ofCard(width: number, height: number, rings: Beacons.Ring[], view: Measure.Box): Measure.Box {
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

    const boxes = rings.flatMap((ring) => ring.sighting.box ?? []);
    const first = rings.at(0)?.sighting;
    const corner = at(farRight, farDown);
    const wanted = first?.box
      ? [
          at(first.box.left - GAP / 2, first.box.bottom + GAP),
          at(first.box.left - GAP / 2, first.box.top - GAP - height),
          at(first.box.right + GAP, first.box.top - GAP / 2),
          at(first.box.left - GAP - width, first.box.top - GAP / 2),
        ]
      : [(first?.direction && edges.get(first.direction)) ?? corner];
    const isClear = (card: Measure.Box): boolean =>
      boxes.every((box) => Measure.area(Measure.intersect(card, box)) === 0);
    return wanted.concat(corner, Array.from(edges.values())).find(isClear) ?? corner;
  }
}
