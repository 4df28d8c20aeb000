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

    async function read(): Promise<string> {
      const started = performance.now();
      const { json, roots } = await Read.page(documentId, registry, stage.isOurs);
      // However slow the page is to read, most of the time stays its own.
      const pause = Math.max(SHORTEST_PAUSE, 5 * (performance.now() - started));
      watcher?.stop();
      watcher = Watch.changes(roots, Watch.CHANGES, stage.isOurs, () => {
        watcher?.stop();
        setTimeout(() => {
          notify("changed");
        }, pause);
      });
      return json;
    }

    async function answer(request: Wire.ProbeRequest): Promise<Wire.ProbeReply> {
      switch (request.type) {
        case "greet":
          return { type: "done" };
        case "read":
          return { type: "tree", json: await read() };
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
