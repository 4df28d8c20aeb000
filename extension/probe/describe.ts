/** Reads one element: its markup, its styles, its box and its children. It only calls getters. */
namespace Describe {
  const MOST_CHILDREN = 400_000;
  /** In pixels: the heights that a button drawn with a plain box has. */
  const LOWEST = 16;
  const TALLEST = 96;
  const ELEMENT_NODE = Node.ELEMENT_NODE;
  const TEXT_NODE = Node.TEXT_NODE;

  /** A document or a shadow root. */
  export interface Scope {
    readonly id: number;
    readonly hints: Hints.Hints;
  }

  /** What a node takes from its parent. */
  export interface Place {
    readonly depth: number;
    readonly scope: Scope;
    readonly scrollX: number;
    readonly scrollY: number;
    readonly look: Look.Look;
    readonly facts: Nodes.FactSet;
    /** Inside a region whose text the site asks us not to capture. */
    readonly isMasked: boolean;
    readonly isPressable: boolean;
    readonly isInLink: boolean;
  }

  export interface Context {
    readonly registry: Elements.Registry;
    readonly known: Attributes.Known;
    readonly keyOf: Cousins.KeyOf | undefined;
    /** `owner` is its host or its frame. */
    scopeOf(root: Dom.Root, owner: Wire.ElementId): Scope;
  }

  /** An element, the words of a text node, or null for a node that says nothing. */
  export type Child = Element | string | null;

  export interface Found {
    readonly node: Nodes.Node;
    /** In the viewport, which the two numbers turn into a place as if nothing were scrolled. */
    readonly box: Dom.Box | undefined;
    readonly scrollX: number;
    readonly scrollY: number;
    readonly children: Child[];
    /** Absent when there is nothing inside. */
    readonly inside: Place | undefined;
  }

  export function topPlace(root: Element, scope: Scope): Place {
    const [look, facts] = [Look.ofPage(root), Nodes.NO_FACTS];
    return {
      depth: 0,
      scope,
      scrollX: 0,
      scrollY: 0,
      look,
      facts,
      isMasked: false,
      isPressable: false,
      isInLink: false,
    };
  }

  /** Gives nothing for an element that is left out. */
  export function element(own: Element, place: Place, context: Context): Found | undefined {
    const kind = Tags.kindOf(Dom.tag(own));
    if (kind.isSkipped) return undefined;
    const { tag } = kind;
    const names = Dom.attributeNames(own);
    if (kind.isShape && !Dom.hasElements(own) && !Attributes.marksShape(names)) return undefined;
    const id = context.registry.idOf(own);
    const classes = names.includes("class") ? (Dom.attribute(own, "class") ?? "") : "";
    const marker = names.length > 0 ? Markers.privacy(own, names, classes) : undefined;
    const isMasked = marker === undefined ? place.isMasked : marker !== "unmask";
    // Asking for a closed root is slow, and words that are drawn with one have none of their own.
    const isProse = kind.isProse && Dom.hasChildren(own);
    const attached = isProse ? Dom.openShadowRoot(own) : kind.mayHostShadow ? Dom.shadowRoot(own) : undefined;

    const mayShare = context.keyOf !== undefined && !attached && place.scope.id === 0 && tag !== "slot";
    const key = mayShare && place.look.children ? context.keyOf(own, kind, names, classes) : undefined;
    let look = key === undefined ? undefined : place.look.children?.get(key);
    if (!look) {
      look = Look.of(own, kind, place.look, place.scope.hints, mayShare);
      if (key !== undefined) place.look.children?.set(key, look);
    }
    const { isLaidOut, isInline } = look;
    let facts = look.facts;
    if (facts.has("sticky") && !facts.has("relative"))
      facts = facts.plus(Dom.isFixedToViewport(own) ? "fixed" : "absolute");
    if (kind.isControl) facts = Facts.ofControl(own, tag, facts);

    const frame = kind.isFrame ? Dom.documentIn(own) : undefined;
    const mayBePressed = place.isPressable || kind.isPressable || facts.has("pointer");
    const hasEditContext = kind.mayHaveEditContext ? Dom.hasEditContext(own) : undefined;
    const takesTyping =
      !kind.isControl && (hasEditContext === true || look.isEditable || Facts.saysEditable(own, names));
    const entries = Attributes.entries(own, names, classes, kind.isField ? isMasked && place.isMasked : isMasked);
    if (names.includes("aria-labelledby")) entries.push(...Attributes.scriptedLabels(own, context.registry));
    if (!isMasked) {
      if (tag === "input") entries.push(...Attributes.caption(own));
      else if (tag === "svg" && mayBePressed) entries.push(...Attributes.drawing(own));
      else if (frame === null && isLaidOut) entries.push(...Attributes.framePath(own));
      else if (takesTyping) entries.unshift(...Attributes.innerPlaceholder(own));
    }
    const listed = Attributes.shared(entries, context.known);
    const { attributes } = listed;

    const isEditor = takesTyping || (listed.isEditor && !kind.isControl);
    const isSealed = marker === "block" || isEditor || kind.isSealed || kind.isFrame;
    if (isEditor) facts = facts.plus("editable");
    if (frame === null) facts = facts.plus("unreadable");
    if (tag === "dialog" && Dom.matches(own, ":modal") && own === Dom.topModal()) facts = facts.plus("modal");
    if (marker === "block" || (isMasked && !place.isMasked)) facts = facts.plus("private");

    const shadow = isSealed ? undefined : attached;
    const page = frame && isLaidOut && marker !== "block" ? frame : undefined;
    const root = shadow ?? page;
    let scope = root ? context.scopeOf(root, id) : place.scope;
    let children: Child[] = page ? [Dom.rootElement(page)] : [];
    let drawsWords = false;
    if (!isSealed) {
      const slotted = tag === "slot" ? (own as Partial<HTMLSlotElement>).assignedNodes?.() : undefined;
      const first = slotted?.at(0);
      if (first) scope = context.scopeOf(Dom.rootOf(first) as Dom.Root, 0);
      const drawn = first ? slotted : shadow ? Dom.childNodes(shadow, MOST_CHILDREN) : undefined;
      children = drawn ? childrenAmong(drawn, !isMasked, isInline) : childrenOf(own, !isMasked, isInline);
      if (look.mayDrawWords && !isMasked) {
        const [before, after] = [Hints.drawnWords(own, "::before") ?? null, Hints.drawnWords(own, "::after") ?? null];
        drawsWords = before !== null || after !== null;
        if (drawsWords && !Hints.mayDrawValue(own, place.scope.hints)) children = [before, ...children, after];
      }
    }

    const box = isLaidOut ? boxOf(own, tag, look.display) : undefined;
    const pane = box && (facts.has("clips") || tag === "html") ? paneOf(own, tag, look.style) : undefined;
    const isFixed = facts.isPlaced && facts.has("fixed");
    const scrollX = tag === "html" ? (pane?.x ?? 0) : isFixed ? 0 : place.scrollX;
    const scrollY = tag === "html" ? (pane?.y ?? 0) : isFixed ? 0 : place.scrollY;
    if (box) facts = Facts.ofBox(look, box, scrollX, facts);
    const hasWords = isLaidOut && children.some(isWorded);
    if (hasWords) {
      const { isObscured, flaw, letterCase, hue } = Look.ofText(look, tag);
      if (isObscured) children = children.filter((child) => !isWorded(child));
      if (flaw) facts = facts.plus(flaw);
      if (letterCase) facts = facts.plus(letterCase);
      if (hue) facts = facts.plus(hue);
    } else if (!isLaidOut && children.some(isWorded) && Look.wouldObscure(look)) {
      children = children.filter((child) => !isWorded(child));
    }

    const { hints } = place.scope;
    const reveals = hidingIn(hints, facts, place.facts, box, scrollX, scrollY);
    if (reveals !== undefined && Look.laysOut(place.look) && Dom.matches(own, reveals))
      facts = facts.plus("showsOnHover");
    if (box && !mayBePressed && kind.isPlain && children.length > 0 && box.height >= LOWEST && box.height <= TALLEST) {
      if (classes !== "" && Hints.fit(own, hints.reacts)) facts = facts.plus("reacts");
      if (hasWords && !isInline && Facts.isFramed(look.style)) facts = facts.plus("framed");
    }

    const basis: Nodes.Basis = {
      flow: isInline ? "line" : look.isRow ? "row" : "block",
      isFloat: look.isFloat,
      drift: kind.isRestless || isFixed || drawsWords ? "any" : box && driftOf(kind, facts, place.facts),
      awaitsShadow: shadow !== null ? undefined : kind.isCustom || children.length === 0 ? "any" : "open",
      hasEditContext,
      isMasked,
      root,
      pane,
    };
    const node: Nodes.Node = {
      depth: place.depth,
      text: undefined,
      tag,
      id,
      scope: place.scope.id,
      attributes,
      facts,
      isNotable: kind.isNotable || listed.isNotable || isEditor,
      characters: listed.characters,
      element: own,
      basis,
    };
    if (children.length === 0) return { node, box, scrollX, scrollY, children, inside: undefined };
    const scrolls = tag === "html" ? undefined : pane;
    const inside: Place = {
      depth: place.depth + 1,
      scope,
      scrollX: scrollX + (scrolls?.x ?? 0),
      scrollY: scrollY + (scrolls?.y ?? 0),
      look,
      facts,
      isMasked,
      isPressable: mayBePressed || listed.isPressable,
      isInLink: place.isInLink || (tag === "a" && Tree.leadsAway(attributes?.href)),
    };
    return { node, box, scrollX, scrollY, children, inside };
  }

  /** An element with only words in it is read in one call, which spares the browser an object for each text node. */
  function childrenOf(own: Element, hasWords: boolean, isInline: boolean): Child[] {
    const words = hasWords ? Dom.onlyText(own) : undefined;
    if (words === undefined) return childrenAmong(Dom.childNodes(own, MOST_CHILDREN), hasWords, isInline);
    return words.trim() !== "" ? [words] : words !== "" && isInline ? [" "] : [];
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

  function boxOf(own: Element, tag: string, display: string): Dom.Box | undefined {
    if (display === "contents") return undefined;
    return tag === "area" ? (Areas.boxOf(own) ?? Dom.NO_BOX) : Dom.box(own);
  }

  function paneOf(own: Element, tag: string, { overflow }: CSSStyleDeclaration): Nodes.Pane {
    const [overflowX = "", overflowY = overflowX] = overflow.split(" ");
    const view = tag === "html" ? Dom.windowOf(own) : null;
    return { x: view?.scrollX ?? Dom.scrollLeft(own), y: view?.scrollY ?? Dom.scrollTop(own), overflowX, overflowY };
  }

  /** The selector of what a hover reveals, among things that are hidden in the way that this is. */
  function hidingIn(
    hints: Hints.Hints,
    facts: Nodes.FactSet,
    outer: Nodes.FactSet,
    box: Dom.Box | undefined,
    scrollX: number,
    scrollY: number,
  ): string | undefined {
    if (!box) return facts.has("unrendered") ? hints.display : undefined;
    if (facts.has("invisible")) return outer.has("invisible") ? undefined : hints.visibility;
    if (facts.has("transparent")) return hints.opacity;
    const isOffPage =
      facts.has("absolute") && (box.left + scrollX + box.width <= 0 || box.top + scrollY + box.height <= 0);
    const isSqueezed = facts.has("clips") && Math.min(box.width, box.height) <= 2;
    return isOffPage || isSqueezed || facts.has("clippedAway") ? hints.place : undefined;
  }

  function driftOf(kind: Tags.Kind, facts: Nodes.FactSet, outer: Nodes.FactSet): Nodes.Basis["drift"] {
    const isHeld = outer.has("relative") || outer.isPlaced;
    if (facts.has("sticky") || (facts.has("absolute") && (!isHeld || outer.has("inline")))) return "place";
    return kind.isSelfSized || facts.has("lazy") ? "size" : undefined;
  }
}
