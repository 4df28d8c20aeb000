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
    tracked: [],
    insets: [],
    listens: false,
    lettering: null,
  };

  export interface Stage {
    /** Says whether what is drawn can be pressed. */
    show(scene: Wire.Scene): boolean;
    reveal(rank: number): void;
    listens(): boolean;
    /** In a frame of another origin, where nothing is drawn: the places of what the top frame draws on. */
    spots(): Wire.Tracked[];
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
    let spots: (Wire.Spot | null)[] = [];
    let reported: Wire.Tracked[] = [];
    let lostSince: number | null = null;
    let movingUntil = 0;
    let timer = 0;
    let frame = 0;

    const isBlank = (): boolean => !scene.card && !scene.shield && scene.marks.length + scene.tracked.length === 0;

    const insetOf = (id: Wire.ElementId): Wire.Inset | undefined => scene.insets.find(({ element }) => element === id);

    /** For an element in a frame of another origin, the frame. */
    const elementFor = (id: Wire.ElementId): Element | undefined => registry.byId(insetOf(id)?.frame ?? id);

    function locate(id: Wire.ElementId): Wire.Spot | null {
      const [target, within] = [elementFor(id), insetOf(id)?.spot];
      return target && within !== null ? Measure.locate(target, within) : null;
    }

    function reveal(rank: number): void {
      const beacon = scene.beacons.find((candidate) => candidate.rank === rank);
      const element = beacon && registry.byId(beacon.element);
      if (element) Reveal.scrollTo(element);
      else if (beacon) notify({ sought: rank });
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
        const visible = locate(element);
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
    function measureMarks(modal: Element | null): (Wire.Spot | null)[] {
      return scene.marks.map(({ element }) => {
        const target = element === null ? undefined : elementFor(element);
        return element !== null && target && (!modal || Dom.lineage(target).includes(modal)) ? locate(element) : null;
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

    function track(): void {
      const now = scene.tracked.map((element) => ({ element, spot: locate(element) }));
      if (!differ(now, reported)) return;
      movingUntil = performance.now() + SETTLE_TIME;
      if (reported.length > 0) notify({ moved: now });
      reported = now;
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
      if (scene.tracked.length > 0) track();
      else draw();
      // Notes stay for as long as the page does, so at rest they wait for an event and cost nothing.
      if (performance.now() < movingUntil) wake();
      else if (scene.card ?? scene.beacons.length > 0)
        timer = setTimeout(() => {
          tick();
        }, RESTING_INTERVAL);
    }

    function wake(): void {
      frame ||= requestAnimationFrame(tick);
    }

    function watch(): Watch.Watcher[] {
      const ids = [...scene.beacons, ...scene.marks].flatMap(({ element }) => element ?? []);
      const targets = [...ids, ...scene.tracked].flatMap((element) => elementFor(element) ?? []);
      const roots = Array.from(new Set([document, ...targets.flatMap(Watch.rootsAround)]));
      const mutations = Watch.mutations(isOurs, wake);
      mutations.include(roots);
      return [
        mutations,
        Watch.events([window, ...roots], ["scroll", ...Watch.CHANGES], wake),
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
      reported = [];
      watchers = isBlank() ? [] : watch();
      if (isBlank()) {
        beaconLayer.unmount();
        cardLayer.unmount();
      }
      tick();
      return (card?.pressable ?? true) && (shield?.pressable ?? true);
    }

    return { show, reveal, listens: () => scene.listens, spots: () => reported };
  }
}
