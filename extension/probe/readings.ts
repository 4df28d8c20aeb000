/** Reads the page on request, reports its next change, and knows whether the last reading still holds. */
namespace Readings {
  /** A page that keeps changing is reported no more often than this, in milliseconds. */
  const SHORTEST_PAUSE = 200;

  export interface Readings {
    /** Gives the JSON of the raw tree. */
    read(): Promise<string>;
    /** Gives nothing when the tree would be the same as last time. */
    reread(): Promise<string | undefined>;
    /** Starts to watch what was just read. It can wait until the reply is sent, but not until the page runs. */
    settle(): void;
    /** Whether a change or a scroll has been heard since the last reading began. */
    hasChanged(): boolean;
    /** A reading of its own, which is over before the page runs again and leaves the last one as it is. */
    atOnce(): Promise<string>;
    /** The documents and shadow roots of the last reading. */
    roots(): Dom.Root[];
  }

  export function create(
    documentId: Wire.DocumentId,
    registry: Elements.Registry,
    isOurs: (node: Node) => boolean,
    reportChange: () => void,
  ): Readings {
    let latest: Reading | undefined;
    let roots: Dom.Root[] = [];

    interface Reading {
      walk(): Promise<string>;
      settle(): void;
      stop(): void;
      json(): string | undefined;
      /** Dropped at the first change, and with it every element that it keeps alive. */
      fingerprint(): Fingerprint.Fingerprint | undefined;
      hasScrolled(): boolean;
    }

    function begin(): Reading {
      const started = performance.now();
      let fingerprint: Fingerprint.Fingerprint | undefined = Fingerprint.create();
      let unwatched: Dom.Root[] = [];
      let json: string | undefined;
      let pause = 0;
      let hasScrolled = false;
      const watcher = Watch.changes([], Watch.CHANGES, isOurs, () => {
        stop();
        if (json !== undefined) report();
      });
      // Boxes are reported as if nothing were scrolled, so a scroll spoils only a walk that is under way.
      const scrolls = Watch.events([window], ["scroll"], () => {
        hasScrolled = true;
        scrolls.stop();
        if (json === undefined) stop();
      });

      function stop(): void {
        watcher.stop();
        scrolls.stop();
        fingerprint = undefined;
      }

      function report(): void {
        setTimeout(() => {
          reportChange();
        }, pause);
      }

      function settle(): void {
        if (fingerprint) watcher.include(unwatched);
        if (fingerprint) scrolls.include(unwatched);
        fingerprint?.complete(unwatched);
        unwatched = [];
      }

      async function walk(): Promise<string> {
        roots = [];
        const witness: Read.Witness = {
          entered: (root) => [unwatched.push(root), roots.push(root)],
          passed: (visit) => fingerprint?.passed(visit),
          fellShort: () => fingerprint?.invalidate(),
          pausing: settle,
        };
        json = await Read.page(documentId, registry, isOurs, witness, Slices.begin());
        // However slow the page is to read, most of the time stays its own.
        pause = Math.max(SHORTEST_PAUSE, 5 * (performance.now() - started));
        if (!fingerprint) report();
        return json;
      }

      return { walk, settle, stop, json: () => json, fingerprint: () => fingerprint, hasScrolled: () => hasScrolled };
    }

    function read(): Promise<string> {
      latest?.stop();
      latest = begin();
      return latest.walk();
    }

    async function reread(): Promise<string | undefined> {
      const last = latest;
      const before = last?.json();
      // The page runs while a long fingerprint is checked, so a change may be heard meanwhile.
      if (before !== undefined && (await last?.fingerprint()?.holds()) && last?.fingerprint()) return undefined;
      const json = await read();
      return json === before ? undefined : json;
    }

    function atOnce(): Promise<string> {
      const ignore = (): undefined => undefined;
      const witness = { entered: ignore, passed: ignore, fellShort: ignore, pausing: ignore };
      return Read.page(documentId, registry, isOurs, witness, Slices.unbroken());
    }

    return {
      read,
      reread,
      atOnce,
      settle: () => latest?.settle(),
      hasChanged: () => !latest?.fingerprint() || latest.hasScrolled(),
      roots: () => roots,
    };
  }
}
