/** The box and layout styles of a noted element and its parent, for an agent to see a fault by. */
namespace Layout {
  /** None of these can hold an address or words. */
  const PROPERTIES = `display position inset z-index float box-sizing width height min-width max-width min-height
    max-height margin padding border-width overflow transform flex flex-flow align-items align-self justify-content
    justify-items gap grid-template-columns grid-template-rows text-align vertical-align white-space font-size
    font-weight line-height color background-color`.split(/\s+/);
  const LONGEST = 200;

  function styled(element: Element): Wire.Styled {
    const style = getComputedStyle(element);
    const { left, top, width, height } = Dom.box(element);
    const styles = PROPERTIES.map((name): [string, string] => [name, style.getPropertyValue(name).slice(0, LONGEST)]);
    return { tag: Dom.tag(element), bounds: [left, top, width, height], styles };
  }

  export function of(element: Element): Wire.Layout {
    const parent = Dom.drawnParent(element);
    return {
      viewport: [innerWidth, innerHeight],
      pixelRatio: devicePixelRatio,
      element: styled(element),
      parent: parent && styled(parent),
    };
  }
}
