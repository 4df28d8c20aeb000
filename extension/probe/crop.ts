/** The part of the viewport outside which nothing shows, however a person scrolls: a carousel's window, or a fold. */
namespace Crop {
  /** In pixels. Less than this of an element is not enough to press. */
  const SLIVER = 2;

  interface Span {
    readonly from: number;
    readonly to: number;
  }

  export interface Crop {
    readonly across: Span;
    readonly down: Span;
  }

  const ENDLESS: Span = { from: -Infinity, to: Infinity };
  export const NONE: Crop = { across: ENDLESS, down: ENDLESS };

  const misses = (span: Span, start: number, length: number): boolean =>
    length > SLIVER && (start + length < span.from + SLIVER || start > span.to - SLIVER);

  export function hides(crop: Crop, { left, top, width, height }: Dom.Box): boolean {
    return crop !== NONE && (misses(crop.across, left, width) || misses(crop.down, top, height));
  }

  /** For what is inside an element whose overflow does not show. */
  export function inside(outer: Crop, style: CSSStyleDeclaration, box: Dom.Box): Crop {
    const narrow = (span: Span, overflow: string, start: number, length: number): Span => {
      if (overflow === "visible" || misses(span, start, length)) return span;
      // Whatever is in a pane that scrolls can be brought into view.
      if (overflow !== "hidden" && overflow !== "clip") return ENDLESS;
      return { from: Math.max(span.from, start), to: Math.min(span.to, start + length) };
    };
    return {
      across: narrow(outer.across, style.overflowX, box.left, box.width),
      down: narrow(outer.down, style.overflowY, box.top, box.height),
    };
  }
}
