/** Covers the page while the user picks or draws, so that the page gets none of it. It deals only in numbers. */
namespace Shield {
  /** A shorter drag than this, in pixels, is a slip and no stroke. */
  const SHORTEST_STROKE = 6;
  const MOST_POINTS = 4000;

  export interface Hand {
    /** Gives the box of what a press there would pick. */
    hover(point: Marks.Point): Measure.Box | null;
    /** Picks what `hover` last showed. */
    pick(): void;
    stroke(points: Marks.Point[]): void;
  }

  export interface Shield {
    readonly pressable: boolean;
    draw(view: Measure.Box): void;
    remove(): void;
  }

  export function create(surface: HTMLElement, controls: HTMLElement, tool: Wire.Shield, hand: Hand): Shield {
    const frame = Frames.add(controls, "shield");
    const figure = Layer.part(surface, tool.type === "draw" ? `mark as-stroke ${tool.colour}` : "mark as-picked");
    const path = Marks.addPath(figure);
    let points: Marks.Point[] = [];
    figure.hidden = true;

    function point(event: PointerEvent): void {
      const here: Marks.Point = [event.clientX, event.clientY];
      if (tool.type === "pick") {
        const box = hand.hover(here);
        figure.hidden = !box;
        if (box) Layer.place(figure, box);
        if (event.type === "pointerup" && event.button === 0) hand.pick();
        return;
      }
      if (event.type === "pointerdown") points = event.button === 0 ? [here] : [];
      else if (points.length > 0) points = points.slice(0, MOST_POINTS).concat([here]);
      figure.hidden = points.length === 0;
      Marks.trace(path, tool.shape, points);
      if (event.type !== "pointerup" || points.length === 0) return;
      const { left, top, right, bottom } = Marks.around(points);
      if (Math.hypot(right - left, bottom - top) >= SHORTEST_STROKE) hand.stroke(points);
      points = [];
      figure.hidden = true;
    }
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
      frame.content.addEventListener(type, (event) => {
        if (event.isTrusted) point(event);
      });
    }

    return {
      pressable: frame.inner !== null,
      draw: (view) => {
        Layer.place(frame.holder, view);
      },
      remove: () => {
        Layer.discard(figure);
        Layer.discard(frame.holder);
      },
    };
  }
}
