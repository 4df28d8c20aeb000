/** Answers the overlay's requests. The probe decides nothing; it reports and it paints. */
namespace Probe {
  /** A page that keeps changing is reported no more often than this, in milliseconds. */
  const SHORTEST_PAUSE = 200;

  /** Injecting the files again redefines them. This survives that, so there is one probe. */
  export let isStarted: true | undefined;

  function notify(notice: Wire.ProbeNotice): void {
    // It fails only when the extension has gone, and then there is nobody to tell.
    if (chrome.runtime.id) chrome.runtime.sendMessage(notice).catch(() => undefined);
  }

  function start(): void {
    const documentId = crypto.getRandomValues(new Uint32Array(1)).at(0) ?? 0;
    const registry = Elements.createRegistry();
    const stage = Stage.create(registry, notify);
    let watcher: Watch.Watcher | undefined;
    let hasChanged = true;

    /** Notes the next change and reports it after `pause`. */
    function watch(roots: Node[], pause: number): void {
      watcher?.stop();
      watcher = Watch.changes(roots, ["scroll", ...Watch.CHANGES], stage.isOurs, () => {
        hasChanged = true;
        watcher?.stop();
        setTimeout(() => {
          notify("changed");
        }, pause);
      });
    }

    async function read(): Promise<string> {
      const started = performance.now();
      hasChanged = false;
      // The page runs between the slices of a long reading.
      watcher?.stop();
      watcher = Watch.changes([document], [], stage.isOurs, () => (hasChanged = true));
      const { json, roots } = await Read.page(documentId, registry, stage.isOurs);
      // However slow the page is to read, most of the time stays its own.
      watch(roots, Math.max(SHORTEST_PAUSE, 5 * (performance.now() - started)));
      return json;
    }

    function inspect(elements: Wire.ElementId[]): Wire.Screen {
      const regions = elements.flatMap((element): Wire.Region[] => {
        const target = registry.byId(element);
        const box = target && Measure.extent(target);
        return box ? [{ element, edges: [box.left, box.top, box.right, box.bottom] }] : [];
      });
      // Pinch zoom shows a part of the page larger, and the regions would miss.
      const changed = hasChanged || visualViewport?.scale !== 1;
      return { document: documentId, changed, size: [innerWidth, innerHeight], regions };
    }

    async function answer(request: Wire.ProbeRequest): Promise<Wire.ProbeReply> {
      switch (request.type) {
        case "greet":
          return { type: "done" };
        case "read":
          return { type: "tree", json: await read() };
        case "inspect":
          return { type: "inspected", screen: inspect(request.elements) };
        case "paint":
          if ((request.scene.document ?? documentId) !== documentId) return { type: "stale" };
          return { type: "painted", pressable: stage.show(request.scene) };
        case "reveal":
          stage.reveal(request.rank);
          return { type: "done" };
      }
    }

    chrome.runtime.onMessage.addListener(
      (request: Wire.ProbeRequest, sender, reply: (reply: Wire.ProbeReply | null) => void) => {
        if (sender.id !== chrome.runtime.id || sender.tab) return false;
        answer(request).then(reply, (error: unknown) => {
          console.error("Browser Guide could not work with this page:", error);
          reply(null);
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
