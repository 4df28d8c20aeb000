/** One walk over the page as it is drawn, giving the raw tree. It only calls getters. */
namespace Read {
  const RAW_VERSION: Wire.RawVersion = 1;
  const MOST_NODES = 150_000;
  /** Comments, scripts and shapes are not reported, and still take time. */
  const MOST_STEPS = 400_000;
  const MOST_CHARACTERS = 8_000_000;
  const MAX_DEPTH = 512;
  const TEXT_LIMIT = 20_000;
  /** A page that keeps changing is laid out again after every slice. This is well within the overlay's patience. */
  const MOST_TIME = 6000;
  const ELEMENT_NODE = Node.ELEMENT_NODE;
  const TEXT_NODE = Node.TEXT_NODE;

  /** What a node takes from its parent. */
  interface Place {
    readonly depth: number;
    /** The place of the parent among the nodes. */
    readonly parent: number;
    readonly scope: number;
    readonly scrollX: number;
    readonly scrollY: number;
    readonly isLaidOut: boolean;
    readonly isBlurred: boolean;
    readonly crop: Crop.Crop;
    /** For a child that is positioned absolutely, which escapes the boxes that are not positioned. */
    readonly cropIfAbsolute: Crop.Crop;
    /** Inside a region whose text the site asks us not to capture. */
    readonly isMasked: boolean;
    /** The opacities of the ancestors, multiplied. */
    readonly strength: number;
    readonly ground: Ink.Ground;
  }

  const UNCROPPED = { crop: Crop.NONE, cropIfAbsolute: Crop.NONE };

  /** An element, the words of a text node, or null for a node that says nothing. */
  type Child = Element | string | null;

  /** The children of one element, and how many of them have been visited. */
  interface Level {
    readonly children: Child[];
    readonly place: Place;
    visited: number;
  }

  /** Hears what the reading rests on, so as to tell later whether it still holds. */
  export interface Witness {
    entered(root: Dom.Root): void;
    passed(visit: Fingerprint.Visit): void;
    /** The page is about to run. */
    pausing(): void;
    /** Another reading of the same page could get further. */
    fellShort(): void;
  }

  /** Gives the JSON of the raw tree. */
  export async function page(
    documentId: Wire.DocumentId,
    registry: Elements.Registry,
    isOurs: (node: Node) => boolean,
    witness: Witness,
    slices: Slices.Slices,
  ): Promise<string> {
    const nodes: Wire.RawNode[] = [];
    const elements: (Element | undefined)[] = [];
    const parents: number[] = [];
    const placed: number[] = [];
    const scopes = new Map<Node, number>();
    const levels: Level[] = [];
    let characters = 0;
    let steps = 0;
    let hasPaused = false;
    let cut: Wire.Cut | null = null;

    function scopeOf(root: Node): number {
      if (!scopes.has(root)) {
        scopes.set(root, scopes.size);
        witness.entered(root as Dom.Root);
      }
      return scopes.get(root) ?? 0;
    }

    function push(children: Child[], place: Place): void {
      if (place.depth > MAX_DEPTH) cut ??= "depth";
      else levels.push({ children, place, visited: 0 });
    }

    function enter(page: Document, place: Place): void {
      const scope = scopeOf(page);
      const root = Dom.rootElement(page);
      const view = root && Dom.windowOf(root);
      if (view) push([root], { ...place, ...UNCROPPED, scope, scrollX: view.scrollX, scrollY: view.scrollY });
    }

    function visitText(words: string, { depth, parent }: Place): void {
      const text = words === " " ? words : Facts.shortened(words, TEXT_LIMIT);
      characters += text.length;
      nodes.push({ depth, text });
      elements.push(undefined);
      parents.push(parent);
    }

    function visitElement(element: Element, place: Place): void {
      const tag = Dom.tag(element);
      const kind = Tags.kindOf(tag);
      if (kind.isSkipped || isOurs(element)) return;
      const names = Dom.attributeNames(element);
      if (kind.isShape && !names.includes("role") && !names.includes("tabindex")) return;
      const classes = names.includes("class") ? (Dom.attribute(element, "class") ?? "") : "";
      const marker = Markers.privacy(element, names, classes);
      const isMasked = marker === undefined ? place.isMasked : marker !== "unmask";
      const isWordless = kind.isField ? isMasked && place.isMasked : isMasked;
      const listed = Facts.attributes(element, names, classes, isWordless);
      const { attributes } = listed;
      characters += listed.characters;

      const style = getComputedStyle(element);
      const facts = Facts.ofStyle(element, kind, style, place.isLaidOut);
      if (kind.isControl) Facts.ofControl(element, tag, facts);
      const isLaidOut = place.isLaidOut && !facts.includes("unrendered");
      const hasEditContext = kind.mayHaveEditContext ? Dom.hasEditContext(element) : undefined;
      const isEditor =
        !kind.isControl && (hasEditContext === true || Facts.isEditor(element, names, style, attributes));
      const frame = kind.isFrame ? ((element as Partial<HTMLIFrameElement>).contentDocument ?? null) : undefined;
      const isSealed = marker === "block" || isEditor || kind.isSealed || kind.isFrame;
      if (isEditor) facts.push("editable");
      if (frame === null) facts.push("unreadable");
      if (tag === "dialog" && Dom.matches(element, ":modal") && element === Dom.topModal()) facts.push("modal");
      if (marker === "block" || (isMasked && !place.isMasked)) facts.push("private");

      const shadow = kind.mayHostShadow && !isSealed ? Dom.shadowRoot(element) : undefined;
      const slotted = tag === "slot" && !isSealed ? (element as Partial<HTMLSlotElement>).assignedNodes?.() : undefined;
      const firstSlotted = slotted?.at(0);
      const home = shadow ?? (firstSlotted && Dom.rootOf(firstSlotted));
      const scope = home ? scopeOf(home) : place.scope;
      const drawn = isSealed ? [] : slotted && firstSlotted ? slotted : Dom.childNodes(shadow ?? element, MOST_STEPS);
      let children = childrenAmong(drawn, !isMasked, facts.includes("inline"));

      const box = isLaidOut ? boxOf(element, style) : undefined;
      const strength = isLaidOut ? place.strength * Facts.strength(style) : 1;
      const ground = box ? Ink.ground(element, style, place.ground) : place.ground;
      if (strength < Facts.FAINT && place.strength >= Facts.FAINT) facts.push("transparent");
      if (box) Facts.ofBox(style, box, facts);
      if (box && ground.isOwn) facts.push("painted");
      if (box && ground.isPicture) facts.push("pictured");
      const isBlurred = place.isBlurred || (strength === 0 && Facts.isBlurred(style));
      if (isLaidOut && children.some(isWorded)) {
        // Other hidden words may name a control. These are hidden from whoever looks over a shoulder.
        if (isBlurred || Ink.isObscured(style)) children = children.filter((child) => !isWorded(child));
        const flaw = Ink.ofText(tag, style, ground);
        const letterCase = Facts.ofCase(style);
        if (flaw) facts.push(flaw);
        if (letterCase) facts.push(letterCase);
      }

      const isFixed = facts.includes("fixed");
      const isAbsolute = !isFixed && facts.includes("absolute");
      const crop = isFixed ? Crop.NONE : isAbsolute ? place.cropIfAbsolute : place.crop;
      if (box && Crop.hides(crop, box)) facts.push("cropped");
      if (isFixed || isAbsolute) placed.push(nodes.length);
      const scrollX = isFixed ? 0 : place.scrollX;
      const scrollY = isFixed ? 0 : place.scrollY;
      witness.passed({ element, box, hasEditContext, lacksShadowRoot: shadow === null });
      nodes.push({
        depth: place.depth,
        tag,
        id: registry.idOf(element),
        scope: place.scope || undefined,
        attributes,
        facts: facts.length > 0 ? facts : undefined,
        bounds: box && unscrolled(box, scrollX, scrollY),
        caption: tag === "input" && !isMasked ? Facts.caption(element) : undefined,
      });
      elements.push(element);
      parents.push(place.parent);

      const isEntered = frame && isLaidOut && marker !== "block";
      if (!isEntered && children.length === 0) return;
      const scrolls = facts.includes("clips") && tag !== "html";
      // Overflow on the body applies to the viewport, and is how a page stops scrolling behind a dialog.
      const cropInside = scrolls && box && tag !== "body" ? Crop.inside(crop, style, box) : crop;
      const inside: Place = {
        depth: place.depth + 1,
        parent: nodes.length - 1,
        scope,
        scrollX: scrollX + (scrolls ? Dom.scrollLeft(element) : 0),
        scrollY: scrollY + (scrolls ? Dom.scrollTop(element) : 0),
        isLaidOut: isLaidOut && !facts.includes("folded"),
        isBlurred,
        crop: cropInside,
        cropIfAbsolute: isFixed || isAbsolute || facts.includes("relative") ? cropInside : place.cropIfAbsolute,
        isMasked,
        strength,
        ground,
      };
      if (isEntered) enter(frame, inside);
      else push(children, inside);
    }

    /** Walks until the page's turn comes, and says whether there is more to walk. */
    function walkSlice(): boolean {
      for (let level = levels.at(-1); level; level = levels.at(-1)) {
        const child = level.children.at(level.visited);
        level.visited += 1;
        if (child === undefined) {
          levels.pop();
          continue;
        }
        steps += 1;
        if (nodes.length >= MOST_NODES || characters >= MOST_CHARACTERS || steps >= MOST_STEPS) {
          cut = "size";
          return false;
        }
        if (typeof child === "string") visitText(child, level.place);
        else if (child && hasPaused && !Dom.isConnected(child)) cut ??= "change";
        else if (child) visitElement(child, level.place);
        if (slices.isOver()) return true;
      }
      return false;
    }

    const started = performance.now();
    enter(document, topPlace());
    while (walkSlice()) {
      if (performance.now() - started > MOST_TIME) {
        cut = "time";
        witness.fellShort();
        break;
      }
      witness.pausing();
      hasPaused = true;
      await slices.letPageRun();
    }

    const tree = Tree.of(nodes, elements, parents);
    Fields.withholdValues(tree);
    Choices.markGroups(tree);
    Cover.mark(tree, placed, isOurs);

    const raw: Wire.RawPage = {
      version: RAW_VERSION,
      document: documentId,
      url: location.href,
      title: Facts.shortened(Dom.title(), TEXT_LIMIT),
      viewport: [innerWidth, innerHeight],
      nodes,
      cut,
    };
    return JSON.stringify(raw);
  }

  /** White space alone becomes one space, and at either end of a block, where it parts no words, nothing. */
  function childrenAmong(nodes: Node[], hasWords: boolean, isInline: boolean): Child[] {
    return nodes.map((node, at) => {
      const type = Dom.nodeType(node);
      if (type === ELEMENT_NODE) return node as Element;
      if (type !== TEXT_NODE || !hasWords) return null;
      const words = (node as Text).data;
      if (words.trim() !== "") return words;
      return isInline || (at > 0 && at < nodes.length - 1) ? " " : null;
    });
  }

  function isWorded(child: Child): boolean {
    return typeof child === "string" && child !== " ";
  }

  function topPlace(): Place {
    const origin = { depth: 0, parent: -1, scope: 0, scrollX: 0, scrollY: 0, ...UNCROPPED };
    return { ...origin, isLaidOut: true, isBlurred: false, isMasked: false, strength: 1, ground: Ink.pageGround() };
  }

  function boxOf(element: Element, style: CSSStyleDeclaration): Dom.Box | undefined {
    const box = Dom.box(element);
    return box.width === 0 && style.display === "contents" ? undefined : box;
  }

  function unscrolled({ left, top, width, height }: Dom.Box, x: number, y: number): Wire.RawNode["bounds"] {
    return [Math.round(left + x), Math.round(top + y), Math.round(width), Math.round(height)];
  }
}
