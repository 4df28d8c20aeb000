/** Numbers for a page's elements. An element keeps its number for as long as it lives. */
namespace Elements {
  export interface Registry {
    idOf(element: Element): Wire.ElementId;
    /** Only for an element that a reading has reported. */
    knownId(element: Element): Wire.ElementId | undefined;
    newest(): Wire.ElementId;
    byId(id: Wire.ElementId): Element | undefined;
    /** Lets go of the elements that were just numbered. That takes time, and can wait until a reply is sent. */
    settle(): void;
  }

  export function createRegistry(): Registry {
    const ids = new WeakMap<Element, Wire.ElementId>();
    const elements = new Map<Wire.ElementId, WeakRef<Element>>();
    const collected = new FinalizationRegistry<Wire.ElementId>((id) => elements.delete(id));
    let newest: Element[] = [];
    let settled = 0;

    function idOf(element: Element): Wire.ElementId {
      const known = ids.get(element);
      if (known !== undefined) return known;
      const id = settled + newest.push(element);
      ids.set(element, id);
      return id;
    }

    function settle(): void {
      for (const element of newest) {
        settled += 1;
        elements.set(settled, new WeakRef(element));
        collected.register(element, settled);
      }
      newest = [];
    }

    function byId(id: Wire.ElementId): Element | undefined {
      settle();
      return elements.get(id)?.deref();
    }

    return { idOf, knownId: (element) => ids.get(element), newest: () => settled + newest.length, byId, settle };
  }
}
