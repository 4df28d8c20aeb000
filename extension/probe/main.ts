/** Answers the overlay's requests. The probe decides nothing; it reports and it paints. */
namespace Probe {
  /** Injecting the files again redefines them. This survives that, so there is one probe. */
  export let isStarted: true | undefined;

  /** In milliseconds. By then the overlay has its answer, and no longer needs the processor. */
  const TIDYING_DELAY = 150;

  function notify(notice: Wire.ProbeNotice): void {
    // It fails only when the extension has gone, and then there is nobody to tell.
    if (chrome.runtime.id) chrome.runtime.sendMessage(notice).catch(() => undefined);
  }

  function start(): void {
    const documentId = crypto.getRandomValues(new Uint32Array(1)).at(0) ?? 0;
    const registry = Elements.createRegistry();
    const layers = Stage.createLayers();
    const readings = Readings.create(documentId, registry, layers.isOurs, () => {
      notify("changed");
    });
    const moments = Moments.create(documentId, registry, readings, notify);
    const gestures = Gestures.create(registry, moments, layers.isOurs);
    const stage = Stage.create(layers, registry, Picker.create(registry, moments, layers.isOurs), notify);

    let tidying = 0;

    function inspect(elements: Wire.ElementId[]): Wire.Screen {
      const regions = elements.flatMap((element): Wire.Region[] => {
        const target = registry.byId(element);
        const box = target && Measure.extent(target);
        return box ? [{ element, edges: [box.left, box.top, box.right, box.bottom] }] : [];
      });
      // Pinch zoom shows a part of the page larger, and the regions would miss.
      const changed = readings.hasChanged() || visualViewport?.scale !== 1;
      return { document: documentId, changed, size: [innerWidth, innerHeight], regions };
    }

    async function answer(request: Wire.ProbeRequest): Promise<Wire.ProbeReply> {
      switch (request.type) {
        case "greet":
          return { type: "done" };
        case "read":
          return { type: "tree", json: await readings.read() };
        case "reread": {
          const json = await readings.reread(request.document === documentId ? request.serial : undefined);
          return json === undefined ? { type: "unchanged" } : { type: "tree", json };
        }
        case "inspect":
          return { type: "inspected", screen: inspect(request.elements) };
        case "examine": {
          const element = registry.byId(request.element);
          return { type: "examined", layout: element ? Layout.of(element) : null };
        }
        case "paint":
          if ((request.scene.document ?? documentId) !== documentId) return { type: "stale" };
          return { type: "painted", pressable: stage.show(request.scene), spots: stage.spots() };
        case "reveal":
          stage.reveal(request.rank);
          return { type: "done" };
      }
    }

    chrome.runtime.onMessage.addListener(
      (
        request: Wire.ProbeRequest & { origin?: string | null; firstId?: Wire.ElementId },
        sender,
        reply: (reply: Wire.ProbeReply | null) => void,
      ) => {
        if (sender.id !== chrome.runtime.id || sender.tab) return false;
        // The tab has come back to this page from the one that was checked, and this one may be blocked by now.
        if ((request.origin ?? location.origin) !== location.origin) {
          reply(null);
          return false;
        }
        if (registry.startAfter(request.firstId ?? 0)) readings.forget();
        void answer(request)
          .then(reply, (error: unknown) => {
            console.error("Browser Guide could not work with this page:", error);
            reply(null);
          })
          .finally(() => {
            readings.settle();
            clearTimeout(tidying);
            tidying = setTimeout(() => {
              registry.settle();
              readings.prepare();
            }, TIDYING_DELAY);
            if (stage.listens()) gestures.listen(readings.roots());
            else gestures.stop();
          });
        return true;
      },
    );
  }

  if (!isStarted) {
    isStarted = true;
    start();
  }
}
