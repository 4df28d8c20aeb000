/** What has been heard to change since a reading began. */
namespace Journal {
  /** On a page that keeps changing the journal gives up, so that none of our code runs while nobody asks. */
  const MOST_BATCHES = 100;
  const MOST_RECORDS = 2000;

  export interface Entries {
    readonly records: MutationRecord[];
    /** Pictures that have loaded, and slots that were given other nodes. */
    readonly targets: Element[];
  }

  export interface Journal {
    include(roots: Dom.Root[]): void;
    /** The walk is over. What was heard before this may have been read in part. */
    walked(): void;
    /** Nothing if it does not know all that has changed. */
    entries(): Entries | undefined;
    hasChanged(): boolean;
    hasScrolled(): boolean;
    stop(): void;
  }

  /** `changed` is called once, at the first sign of a change. */
  export function begin(isOurs: (node: Node) => boolean, changed: () => void): Journal {
    let entries: Entries | undefined = { records: [], targets: [] };
    let batches = 0;
    let [isWalked, hasChanged, hasScrolled] = [false, false, false];

    const mutations = Watch.mutations(isOurs, (records) => {
      entries?.records.push(...records.slice(0, MOST_RECORDS));
      heard();
    });
    const loads = Watch.events([], ["load", "error", "slotchange"], (event) => {
      const target = Dom.targetOf(event);
      if (target) entries?.targets.push(target);
      heard();
    });
    const signs = Watch.events([window], Watch.CHANGES, heard);
    // Boxes are reported as if nothing were scrolled, so a scroll spoils only a walk that is under way.
    const scrolls = Watch.events([window], ["scroll"], () => {
      hasScrolled = true;
      scrolls.stop();
      if (!isWalked) heard();
    });

    function heard(): void {
      batches += 1;
      signs.stop();
      if (!isWalked || batches > MOST_BATCHES || (entries?.records.length ?? 0) >= MOST_RECORDS) stop();
      if (hasChanged) return;
      hasChanged = true;
      changed();
    }

    function include(roots: Dom.Root[]): void {
      for (const watcher of entries ? [mutations, loads, signs, scrolls] : []) watcher.include(roots);
    }

    function stop(): void {
      for (const watcher of [mutations, loads, signs, scrolls]) watcher.stop();
      entries = undefined;
    }

    function current(): Entries | undefined {
      // At a gesture, the page may have changed in this very task.
      mutations.flush();
      return entries;
    }

    return {
      include,
      walked: () => (isWalked = true),
      entries: current,
      hasChanged: () => hasChanged,
      hasScrolled: () => hasScrolled,
      stop,
    };
  }
}
