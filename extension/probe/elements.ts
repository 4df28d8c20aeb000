/** Numbers for a page's elements. An element keeps its number for as long as it lives. */
namespace Elements {
  export interface Registry {
    idOf(element: Element): Wire.ElementId;
    byId(id: Wire.ElementId): Element | undefined;
  }

  export function createRegistry(): Registry {
    const ids = new WeakMap<Element, Wire.ElementId>();
    const elements = new Map<Wire.ElementId, WeakRef<Element>>();
    const collected = new FinalizationRegistry<Wire.ElementId>((id) => elements.delete(id));
    let last = 0;

    function idOf(element: Element): Wire.ElementId {
      const known = ids.get(element);
      if (known !== undefined) return known;
      last += 1;
      ids.set(element, last);
      elements.set(last, new WeakRef(element));
      collected.register(element, last);
      return last;
    }

    return { idOf, byId: (id) => elements.get(id)?.deref() };
  }
}
