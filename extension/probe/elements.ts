/** Numbers for a page's elements. An element keeps its number for as long as it lives. */
namespace Elements {
  export interface Registry {
    idOf(element: Element): Wire.ElementId;
    /** Only for an element that a reading has reported. */
    knownId(element: Element): Wire.ElementId | undefined;
    newest(): Wire.ElementId;
    /** Each frame of a tab has a range of its own. Says whether that is another than before. */
    startAfter(id: Wire.ElementId): boolean;
    byId(id: Wire.ElementId): Element | undefined;
    /** Lets go of the elements that were just numbered. That takes time, and can wait until nobody does. */
    settle(): void;
  }

  export function createRegistry(): Registry {
    const ids = new WeakMap<Element, Wire.ElementId>();
    const elements = new Map<Wire.ElementId, WeakRef<Element>>();
    const collected = new FinalizationRegistry<Wire.ElementId>((id) => elements.delete(id));
    let newest: Element[] = [];
    let settled = 0;
    let base = 0;

    function knownId(element: Element): Wire.ElementId | undefined {
      const own = ids.get(element);
      return own === undefined ? undefined : base + own;
    }

    function idOf(element: Element): Wire.ElementId {
      const known = ids.get(element);
      if (known !== undefined) return base + known;
      const own = settled + newest.push(element);
      ids.set(element, own);
      return base + own;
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
      const own = id - base;
      return own > settled ? newest.at(own - settled - 1) : elements.get(own)?.deref();
    }

    function startAfter(id: Wire.ElementId): boolean {
      const isNew = id !== base;
      base = id;
      return isNew;
    }

    return { idOf, knownId, newest: () => base + settled + newest.length, startAfter, byId, settle };
  }
}
