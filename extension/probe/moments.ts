/** The page as it is at a gesture. It is read before the page can react, since it may then change or leave. */
namespace Moments {
  export interface Moment {
    readonly element: Wire.ElementId | null;
    readonly tree: string | null;
  }

  export interface Moments {
    /** With no element, nothing is read. */
    take(element: Element | null): Promise<Moment>;
    report(kind: Wire.GestureKind, moment: Promise<Moment>, scrolled?: Wire.Scrolled): void;
  }

  export function create(
    documentId: Wire.DocumentId,
    registry: Elements.Registry,
    readings: Readings.Readings,
    notify: (notice: Wire.ProbeNotice) => void,
  ): Moments {
    /** What is inside a field, an editor or a drawing is not reported, so a gesture there is on the whole. */
    function nearestId(element: Element): Wire.ElementId | null {
      const known = Dom.lineage(element).flatMap((link) => registry.knownId(link) ?? []);
      return known.at(0) ?? null;
    }

    async function take(element: Element | null): Promise<Moment> {
      if (!element) return { element: null, tree: null };
      // An earlier reading may have the element hidden in its menu, or with another row's words.
      const tree = await readings.atOnce();
      return { element: nearestId(element), tree };
    }

    function report(kind: Wire.GestureKind, moment: Promise<Moment>, scrolled?: Wire.Scrolled): void {
      void moment.then(({ element, tree }) => {
        notify({ gestured: { kind, document: documentId, element, tree, scrolled: scrolled ?? null } });
        registry.settle();
      });
    }

    return { take, report };
  }
}
