/** Keeps a scene on the page: measures the targets, and hands the numbers to the painters. */
namespace Stage {
  /** Something can move with no event to say so, so still beacons are measured this often. */
  const RESTING_INTERVAL = 250;
  /** After a movement, every frame is measured for this long. */
  const SETTLE_TIME = 300;
  /** A ring waits this long for the overlay to find the element that replaced its target. */
  const GRACE = 300;
  const NOTHING: Wire.Scene = {
    document: null,
    beacons: [],
    card: null,
    marks: [],
    shield: null,
    listens: false,
    lettering: null,
  };

  export interface Stage {
    /** Says whether what is drawn can be pressed. */
    show(scene: Wire.Scene): boolean;
    reveal(rank: number): void;
    listens(): boolean;
  }

  export interface Layers {
    /** Lets every press through. */
    readonly beacons: Layer.Layer;
    readonly controls: Layer.Layer;
    readonly isOurs: (node: Node) => boolean;
  }

  export function createLayers(): Layers {
    const beacons = Layer.create("data-browser-guide", Styles.BEACON + Looks.MARKS);
    const controls = Layer.create(
      "data-browser-guide-controls",
      Styles.CARD_FRAME + Styles.CARD + Looks.WALKTHROUGH + Looks.CUE,
    );
    return { beacons, controls, isOurs: (node) => node === beacons.host || node === controls.host };
  }

  const differ = (one: unknown, other: unknown): boolean => JSON.stringify(one) !== JSON.stringify(other);

  export function create(
    { beacons: beaconLayer, controls: cardLayer, isOurs }: Layers,
    registry: Elements.Registry,
    hand: Shield.Hand,
    notify: (notice: Wire.ProbeNotice) => void,
  ): Stage {
    const beacons = Beacons.create(beaconLayer.surface);

    let scene = NOTHING;
    let card: Card.Card | null = null;
    let marks: Marks.Painter | null = null;
    let shield: Shield.Shield | null = null;
    let watchers: Watch.Watcher[] = [];
    let rings: Beacons.Ring[] = [];
    let spots: (Measure.Spot | null)[] = [];
    let lostSince: number | null = null;
    let movingUntil = 0;
    let timer = 0;
    let frame = 0;

    const isBlank = (): boolean => !scene.card && !scene.shield && scene.marks.length === 0;

    function reveal(rank: number): void {
      const beacon = scene.beacons.find((candidate) => candidate.rank === rank);
      const element = beacon && registry.byId(beacon.element);
      if (element) Reveal.scrollTo(element);
    }

    function dismiss(): void {
      show({ ...scene, beacons: [], card: null, shield: null });
      notify("dismissed");
    }

    function proceed(): void {
      notify("proceeded");
    }

    function cued(note: Wire.ItemId): void {
      notify({ cued: note });
    }

    function clear(): void {
      show(NOTHING);
    }

    function measure(): Beacons.Ring[] {
      const found = scene.beacons.flatMap(({ element, rank, numbered }) => {
        const target = registry.byId(element);
        const visible = target && Measure.visiblePart(target);
        return visible ? { rank, numbered, visible } : [];
      });
      if (found.length === scene.beacons.length) {
        lostSince = null;
      } else if (lostSince === null) {
        lostSince = performance.now();
        notify("targetLost");
      }
      return lostSince !== null && performance.now() < lostSince + GRACE ? rings : found;
    }

    /** Behind a modal dialog, a note would be drawn over what hides its element. */
    function measureMarks(modal: Element | null): (Measure.Spot | null)[] {
      return scene.marks.map(({ element }) => {
        const target = element === null ? undefined : registry.byId(element);
        return target && (!modal || Dom.lineage(target).includes(modal)) ? Measure.spot(target) : null;
      });
    }

    function drop(all: boolean, next: Wire.Scene): void {
      if (all || differ([next.marks, next.lettering], [scene.marks, scene.lettering])) {
        marks?.remove();
        marks = null;
      }
      if (all || differ(next.shield, scene.shield)) {
        shield?.remove();
        shield = null;
      }
      if (all || !next.card) {
        card?.remove();
        card = null;
      }
    }

    function draw(): void {
      const root = Dom.rootElement(document);
      if (!root) return;
      const before = [rings, spots];
      const modal = Dom.topModal();
      rings = measure();
      spots = measureMarks(modal);
      if (differ([rings, spots], before)) movingUntil = performance.now() + SETTLE_TIME;

      beaconLayer.mount(root);
      // Everything outside a modal dialog is inert, and moving a frame empties it.
      if (cardLayer.mount(modal ?? root)) {
        drop(true, scene);
        raise();
      }
      marks ??= Marks.create(beaconLayer.surface, cardLayer.surface, scene, cued);
      if (scene.shield) shield ??= Shield.create(beaconLayer.surface, cardLayer.surface, scene.shield, hand);
      if (scene.card && !card) {
        card = Card.create(cardLayer.surface, { reveal, proceed, dismiss });
        card.write(scene.card, scene.lettering);
      }
      const view = Measure.viewport();
      beacons.draw(rings);
      marks.draw(spots, view);
      shield?.draw(view);
      card?.draw(rings, view);
    }

    function raise(): void {
      beaconLayer.raise();
      cardLayer.raise();
    }

    function tick(): void {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      frame = 0;
      if (isBlank()) return;
      // The extension was updated or removed, and nobody is left to clear the page.
      if (!chrome.runtime.id) {
        clear();
        return;
      }
      draw();
      // Notes stay for as long as the page does, so at rest they wait for an event and cost nothing.
      if (performance.now() < movingUntil) wake();
      else if (scene.card)
        timer = setTimeout(() => {
          tick();
        }, RESTING_INTERVAL);
    }

    function wake(): void {
      frame ||= requestAnimationFrame(tick);
    }

    function watch(): Watch.Watcher[] {
      const ids = [...scene.beacons, ...scene.marks].flatMap(({ element }) => element ?? []);
      const targets = ids.flatMap((element) => registry.byId(element) ?? []);
      const roots = Array.from(new Set([document, ...targets.flatMap(Watch.rootsAround)]));
      return [
        Watch.changes(roots, ["scroll", ...Watch.CHANGES], isOurs, wake),
        Watch.events(roots, ["toggle", "fullscreenchange"], raise),
        Watch.events([window], ["keydown"], (event) => {
          const isEscape = event.isTrusted && (event as KeyboardEvent).key === "Escape";
          if (isEscape && (scene.shield ?? scene.card?.manner === "answer")) dismiss();
        }),
        // The back/forward cache would bring the page back with a scene that nobody owns.
        Watch.events([window], ["pagehide"], clear),
      ];
    }

    function show(next: Wire.Scene): boolean {
      for (const watcher of watchers) watcher.stop();
      const isNewCard = differ([next.card, next.lettering], [scene.card, scene.lettering]);
      drop(false, next);
      // The same words mean the same answer, whose target was only replaced.
      if (isNewCard) {
        beacons.clear();
        rings = [];
        if (next.card) card?.write(next.card, next.lettering);
      }
      // Raising takes the focus from a button of ours, and a card that is already there is on top.
      if (!card) raise();
      scene = next;
      lostSince = null;
      watchers = isBlank() ? [] : watch();
      if (isBlank()) {
        beaconLayer.unmount();
        cardLayer.unmount();
      }
      tick();
      return (card?.pressable ?? true) && (shield?.pressable ?? true);
    }

    return { show, reveal, listens: () => scene.listens };
  }
}
