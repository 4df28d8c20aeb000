/** Draws the rings. It is given numbers and never holds an element of the page. */
namespace Beacons {
  const PADDING = 6;
  const BADGE_ROOM = 18;

  export interface Ring {
    readonly rank: number;
    readonly numbered: boolean;
    readonly visible: Wire.Spot;
  }

  export interface Painter {
    draw(rings: Ring[]): void;
    /** The next rings are new ones, and pulse. */
    clear(): void;
  }

  export function create(surface: HTMLElement): Painter {
    const drawn = new Map<number, HTMLElement>();

    function elementFor(rank: number): HTMLElement {
      const element = drawn.get(rank) ?? Layer.part(surface, "beacon");
      if (!drawn.has(rank)) {
        element.dataset.rank = String(rank);
        drawn.set(rank, element);
      }
      return element;
    }

    function draw(rings: Ring[]): void {
      for (const [rank, element] of drawn)
        element.hidden = !rings.some((ring) => ring.rank === rank && ring.visible.shown);
      for (const { rank, numbered, visible } of rings) {
        if (!visible.shown) continue;
        const { left, top, right, bottom } = visible.shown;
        const element = elementFor(rank);
        element.classList.toggle("numbered", numbered);
        element.classList.toggle("covered", visible.direction !== null);
        element.classList.toggle("at-top", top < BADGE_ROOM);
        element.classList.toggle("at-left", left < BADGE_ROOM);
        Layer.place(element, {
          left: left - PADDING,
          top: top - PADDING,
          right: right + PADDING,
          bottom: bottom + PADDING,
        });
      }
    }

    function clear(): void {
      drawn.forEach((element) => {
        Layer.discard(element);
      });
      drawn.clear();
    }

    return { draw, clear };
  }
}
