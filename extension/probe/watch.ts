/** Notices that a page may have changed. Listeners are passive and exist only while asked for. */
namespace Watch {
  /** Ticking a box, opening a popover and revealing a hover menu make no mutation record. */
  export const CHANGES = [
    "change",
    "toggle",
    "slotchange",
    "focusin",
    "pointerover",
    "resize",
    "load",
    "transitionend",
    "animationend",
  ];

  export interface Watcher {
    /** Watches these too. */
    include(more: EventTarget[]): void;
    stop(): void;
  }

  export function events(targets: EventTarget[], types: string[], heard: (event: Event) => void): Watcher {
    const controller = new AbortController();
    function listen(more: EventTarget[]): void {
      for (const target of more) {
        for (const type of types) {
          target.addEventListener(type, heard, { capture: true, passive: true, signal: controller.signal });
        }
      }
    }
    listen(targets);
    return {
      include: listen,
      stop: () => {
        controller.abort();
      },
    };
  }

  export interface MutationWatcher extends Watcher {
    /** Delivers the records that are waiting. */
    flush(): void;
  }

  /** Its targets are documents and shadow roots. Adding or moving our own hosts is not a change. */
  export function mutations(
    isOurs: (node: Node) => boolean,
    heard: (records: MutationRecord[]) => void,
  ): MutationWatcher {
    const isPagesOwn = (record: MutationRecord): boolean =>
      record.type !== "childList" ||
      !Array.from(record.addedNodes).concat(Array.from(record.removedNodes)).every(isOurs);
    function deliver(records: MutationRecord[]): void {
      const own = records.filter(isPagesOwn);
      if (own.length > 0) heard(own);
    }
    const observer = new MutationObserver(deliver);
    function include(more: EventTarget[]): void {
      for (const root of more as Node[]) {
        observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterData: true });
      }
    }
    return {
      include,
      flush: () => {
        deliver(observer.takeRecords());
      },
      stop: () => {
        observer.disconnect();
      },
    };
  }

  /** Every document and shadow root that the element is inside. */
  export function rootsAround(element: Element): Node[] {
    const frame = Dom.frameOf(element);
    return Dom.lineage(element)
      .map(Dom.rootOf)
      .concat(frame ? rootsAround(frame) : []);
  }
}
