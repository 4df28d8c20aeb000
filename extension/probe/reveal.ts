/** The only code that moves the view. It runs for the user's press of take-me-there alone. */
namespace Reveal {
  export function scrollTo(element: Element): void {
    // An element with `display: contents` has no box to scroll to.
    const shown = [element, ...Dom.childNodes(element).filter(Dom.isElement), ...Dom.lineage(element)].find(
      (candidate) => Dom.lineBoxes(candidate).length > 0,
    );
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
    if (shown) Element.prototype.scrollIntoView.call(shown, { block: "center", inline: "nearest", behavior });
  }
}
