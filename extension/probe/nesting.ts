/**
 * Where a frame is among a tab's frames. Chrome does not say which element holds a frame of another origin, so each
 * side works out the same path. Counting and comparing windows is all that either can do with the other's.
 */
namespace Nesting {
  /** The place of each window among its parent's, from the top. One in a shadow tree is not counted, and is -1. */
  export function pathOf(view: Window): string {
    const outer = view.parent;
    if (outer === view) return "";
    let place = outer.length - 1;
    while (place >= 0 && outer[+place] !== view) place -= 1;
    return `${pathOf(outer)}/${String(place)}`;
  }

  /** Nothing for the top, and for a frame that the probe around it can read. */
  export function own(): Wire.FrameAddress | null {
    if (window.parent === window || window.frameElement) return null;
    return { path: pathOf(window), origin: location.origin, size: [innerWidth, innerHeight] };
  }
}
