/** Keeps a scene on the page: measures the targets, and hands the numbers to the painters. */
namespace Stage {
  /** Something can move with no event to say so, so a still scene is measured this often. */
  const RESTING_INTERVAL = 250;
  /** After a movement, every frame is measured for this long. */
  const SETTLE_TIME = 300;
  /** A ring waits this long for the overlay to find the element that replaced its target. */
  const GRACE = 300;

  export interface Stage {
    readonly isOurs: (node: Node) => boolean;
    /** Says whether the card can be pressed. */
    show(scene: Wire.Scene): boolean;
    reveal(rank: number): void;
  }

  export function create(registry: Elements.Registry, notify: (notice: Wire.ProbeNotice) => void): Stage {
    const beaconLayer = Layer.create("data-browser-guide", Styles.BEACON);
    const cardLayer = Layer.create("data-browser-guide-controls", Styles.CARD_FRAME + Styles.CARD);
    const beacons = Beacons.create(beaconLayer.surface);
    const isOurs = (node: Node): boolean => node === beaconLayer.host || node === cardLayer.host;

    let scene: Wire.Scene = { document: null, beacons: [], card: null };
    let card: Card.Card | null = null;
    let watchers: Watch.Watcher[] = [];
    let rings: Beacons.Ring[] = [];
    let lostSince: number | null = null;
    let movingUntil = 0;
    let timer = 0;
    let frame = 0;

    function reveal(rank: number): void {
      const beacon = scene.beacons.find((candidate) => candidate.rank === rank);
      const element = beacon && registry.byId(beacon.element);
      if (element) Reveal.scrollTo(element);
    }

    function dismiss(): void {
      clear();
      notify("dismissed");
    }

    function clear(): void {
      show({ document: null, beacons: [], card: null });
    }

    function measure(): Beacons.Ring[] {
      const found = scene.beacons.flatMap(({ element, rank, numbered }) => {
        const target = registry.byId(element);
        const sighting = target && Measure.sight(target);
        return sighting ? { rank, numbered, sighting } : [];
      });
      if (found.length === scene.beacons.length) {
        lostSince = null;
      } else if (lostSince === null) {
        lostSince = performance.now();
        notify("targetLost");
      }
      return lostSince !== null && performance.now() < lostSince + GRACE ? rings : found;
    }

    function draw(): void {
      const root = Dom.rootElement(document);
      if (!root || !scene.card) return;
      const before = JSON.stringify(rings);
      rings = measure();
      if (JSON.stringify(rings) !== before) movingUntil = performance.now() + SETTLE_TIME;

      beaconLayer.mount(root);
      // Everything outside a modal dialog is inert, and moving a frame empties it.
      if (cardLayer.mount(Dom.topModal() ?? root)) {
        card = null;
        raise();
      }
      card ??= Card.create(cardLayer.surface, scene.card, { reveal, dismiss });
      beacons.draw(rings);
      card.draw(rings, Measure.viewport());
    }

    function raise(): void {
      beaconLayer.raise();
      cardLayer.raise();
    }

    function tick(): void {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      frame = 0;
      // The extension was updated or removed, and nobody is left to clear the page.
      if (!chrome.runtime.id) clear();
      if (!scene.card) return;
      draw();
      if (performance.now() < movingUntil) wake();
      else
        timer = setTimeout(() => {
          tick();
        }, RESTING_INTERVAL);
    }

    function wake(): void {
      frame ||= requestAnimationFrame(tick);
    }

    function watch(): Watch.Watcher[] {
      const targets = scene.beacons.flatMap((beacon) => registry.byId(beacon.element) ?? []);
      const roots = Array.from(new Set([document, ...targets.flatMap(Watch.rootsAround)]));
      return [
        Watch.changes(roots, ["scroll", ...Watch.CHANGES], isOurs, wake),
        Watch.events(roots, ["toggle", "fullscreenchange"], raise),
        Watch.events([window], ["keydown"], (event) => {
          if (event.isTrusted && (event as KeyboardEvent).key === "Escape") dismiss();
        }),
        // The back/forward cache would bring the page back with a scene that nobody owns.
        Watch.events([window], ["pagehide"], clear),
      ];
    }

    function show(next: Wire.Scene): boolean {
      for (const watcher of watchers) watcher.stop();
      // The same words mean the same answer, whose target was only replaced.
      if (JSON.stringify(next.card) !== JSON.stringify(scene.card)) {
        beacons.clear();
        card = null;
        rings = [];
      }
      scene = next;
      lostSince = null;
      watchers = next.card ? watch() : [];
      if (next.card) {
        raise();
      } else {
        beaconLayer.unmount();
        cardLayer.unmount();
      }
      if (chrome.runtime.id) tick();
      return card?.pressable ?? true;
    }

    return { isOurs, show, reveal };
  }
}
