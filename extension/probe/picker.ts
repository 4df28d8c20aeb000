/** Says which of the page's elements are under the shield. It only calls getters. */
namespace Picker {
  /** A stroke is sampled on a grid of this many points each way. */
  const GRID = 9;
  const REACH = 12;

  export function create(
    registry: Elements.Registry,
    moments: Moments.Moments,
    isOurs: (node: Node) => boolean,
  ): Shield.Hand {
    let hovered: Element | undefined;

    /** Innermost first, and only what a reading has reported. */
    function under(x: number, y: number): Element[] {
      const hit = Measure.elementUnder(x, y, isOurs);
      return (hit ? Dom.lineage(hit) : []).filter((element) => registry.knownId(element) !== undefined);
    }

    function hover([x, y]: Marks.Point): Measure.Box | null {
      const lineage = under(x, y);
      // The words and the picture in a button are the button.
      hovered =
        lineage.slice(0, 3).find((element) => Dom.matches(element, "a[href], button, summary")) ?? lineage.at(0);
      return (hovered && Measure.locate(hovered)?.shown) ?? null;
    }

    function pick(): void {
      if (hovered) moments.report({ type: "pick" }, moments.take(hovered));
    }

    function stroke(points: Marks.Point[]): void {
      const { left, top, right, bottom } = Marks.around(points);
      const [x, y] = points.at(-1) ?? [left, top];
      const along = (from: number, to: number): number[] =>
        Array.from({ length: GRID }, (_, step) => from + ((to - from) * step) / (GRID - 1));
      const inside = along(left, right).flatMap((across) => along(top, bottom).flatMap((down) => under(across, down)));
      const atTip = [-REACH, 0, REACH].flatMap((dx) => [-REACH, 0, REACH].flatMap((dy) => under(x + dx, y + dy)));
      const elements = Array.from(new Set(inside.concat(atTip)));
      const regions = elements.flatMap((target): Wire.Region[] => {
        const spot = Measure.locate(target);
        const box = spot?.shown && spot.whole;
        return box ? [{ element: registry.idOf(target), edges: [box.left, box.top, box.right, box.bottom] }] : [];
      });
      moments.report({ type: "stroke", points, regions }, moments.take(elements.at(0) ?? null));
    }

    return { hover, pick, stroke };
  }
}
