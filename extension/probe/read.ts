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

  const SKIPPED = new Set(["head", "link", "meta", "noscript", "script", "style", "template"]);
  /** What is inside these was typed or chosen, or is a fallback that nobody sees. */
  const SEALED = new Set(["audio", "canvas", "datalist", "input", "select", "textarea", "video"]);
  /** A marker on one of these is about its value, so its own label is still read. */
  const FIELDS = new Set(["input", "select", "textarea"]);
  const FRAMES = new Set(["embed", "fencedframe", "frame", "iframe", "object"]);
  const SHAPES = new Set(["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"]);
  const SHADOW_HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

  /** What a node takes from its parent. */
  interface Place {
    readonly depth: number;
    readonly scope: number;
    readonly scrollX: number;
    readonly scrollY: number;
    readonly isLaidOut: boolean;
    /** Inside a custom select or slider, whose text is its value. */
    readonly inChoice: boolean;
    /** Inside a region whose text the site asks us not to capture. */
    readonly isMasked: boolean;
    /** The opacities of the ancestors, multiplied. */
    readonly strength: number;
    readonly ground: Ink.Ground;
  }

  /** Hears what the reading rests on, so as to tell later whether it still holds. */
  export interface Witness {
    entered(root: Dom.Root): void;
    passed(element: Element, box: DOMRect | undefined): void;
    foundNoShadowRoot(element: Element): void;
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
  ): Promise<string> {
    const nodes: Wire.RawNode[] = [];
    const scopes = new Map<Node, number>();
    const stack: [Node, Place][] = [];
    const modal = Dom.topModal();
    let characters = 0;
    let cut: Wire.Cut | null = null;

    function scopeOf(root: Node): number {
      if (!scopes.has(root)) {
        scopes.set(root, scopes.size);
        witness.entered(root as Dom.Root);
      }
      return scopes.get(root) ?? 0;
    }

    function push(children: Node[], place: Place): void {
      if (place.depth > MAX_DEPTH && children.length > 0) cut ??= "depth";
      else for (const child of children.toReversed()) stack.push([child, place]);
    }

    function enter(page: Document, place: Place): void {
      const scope = scopeOf(page);
      const root = Dom.rootElement(page);
      const view = root && Dom.windowOf(root);
      if (view) push([root], { ...place, scope, scrollX: view.scrollX, scrollY: view.scrollY });
    }

    /** The children as they are drawn, and the scope that their ids belong to. */
    function contents(element: Element, tag: string, scope: number): [Node[], number] {
      const shadow = SHADOW_HOSTS.test(tag) ? Dom.shadowRoot(element) : undefined;
      if (shadow === null) witness.foundNoShadowRoot(element);
      if (shadow) return [Dom.childNodes(shadow, MOST_STEPS), scopeOf(shadow)];
      const assigned = tag === "slot" ? ((element as Partial<HTMLSlotElement>).assignedNodes?.() ?? []) : [];
      const first = assigned.at(0);
      return first ? [assigned, scopeOf(Dom.rootOf(first))] : [Dom.childNodes(element, MOST_STEPS), scope];
    }

    function visitText(node: Text, place: Place): void {
      if (place.inChoice || place.isMasked) return;
      const text = Facts.shortened(node.data, TEXT_LIMIT);
      characters += text.length;
      nodes.push({ depth: place.depth, text: text.trim() ? text : " " });
    }

    function visitElement(element: Element, place: Place): void {
      const tag = Dom.tag(element);
      if (SKIPPED.has(tag) || isOurs(element)) return;
      const marker = Markers.privacy(element);
      const isMasked = marker === undefined ? place.isMasked : marker !== "unmask";
      const isWordless = FIELDS.has(tag)
        ? isMasked && place.isMasked
        : isMasked || (place.inChoice && !SEALED.has(tag));
      const attributes = Facts.attributes(element, isWordless);
      characters += Object.values(attributes).reduce((sum, value) => sum + value.length, 0);
      if (SHAPES.has(tag) && !attributes.role && !attributes.tabindex) return;
      const style = getComputedStyle(element);
      const facts = Facts.ofStyle(element, tag, style, place.isLaidOut).concat(Facts.ofControl(element, tag));
      const isLaidOut = place.isLaidOut && !facts.includes("unrendered");
      const isEditor = Facts.isEditor(element, tag, style, attributes);
      const frame = FRAMES.has(tag) ? ((element as Partial<HTMLIFrameElement>).contentDocument ?? null) : undefined;
      const isSealed = marker === "block" || isEditor || SEALED.has(tag) || frame !== undefined;
      const [children, scope] = isSealed ? [[], place.scope] : contents(element, tag, place.scope);

      if (isEditor) facts.push("editable");
      if (frame === null) facts.push("unreadable");
      if (element === modal && tag === "dialog") facts.push("modal");
      if (marker === "block" || (isMasked && !place.isMasked)) facts.push("private");

      const box = isLaidOut ? boxOf(element, style) : undefined;
      witness.passed(element, box);
      const strength = isLaidOut ? place.strength * Facts.strength(style) : 1;
      const ground = box ? Ink.ground(element, style, place.ground) : place.ground;
      if (strength < Facts.FAINT && place.strength >= Facts.FAINT) facts.push("transparent");
      if (box) facts.push(...Facts.ofBox(style, box));
      if (box && ground.isOwn) facts.push("painted");
      if (isLaidOut && !isMasked && children.some(isWorded)) facts.push(...Ink.ofText(tag, style, ground));

      const [scrollX, scrollY] = facts.includes("fixed") ? [0, 0] : [place.scrollX, place.scrollY];
      nodes.push({
        depth: place.depth,
        tag,
        id: registry.idOf(element),
        scope: place.scope || undefined,
        attributes,
        facts,
        bounds: box && unscrolled(box, scrollX, scrollY),
        caption: tag === "input" && !isMasked ? Facts.caption(element) : undefined,
      });

      const [ownX, ownY] = facts.includes("clips") && tag !== "html" ? Dom.scrolledBy(element) : [0, 0];
      const role = attributes.role ?? "";
      const inside: Place = {
        depth: place.depth + 1,
        scope,
        scrollX: scrollX + ownX,
        scrollY: scrollY + ownY,
        isLaidOut: isLaidOut && !facts.includes("folded"),
        inChoice: /\b(combobox|slider|spinbutton)\b/i.test(role) || (place.inChoice && role !== "listbox"),
        isMasked,
        strength,
        ground,
      };
      if (frame && isLaidOut && marker !== "block") enter(frame, inside);
      else push(children, inside);
    }

    enter(document, topPlace());
    const started = performance.now();
    const slices = Slices.begin();
    for (let steps = 1, next = stack.pop(); next; steps += 1, next = stack.pop()) {
      if (nodes.length >= MOST_NODES || characters >= MOST_CHARACTERS || steps >= MOST_STEPS) {
        cut = "size";
        break;
      }
      const [node, place] = next;
      if (!Dom.isConnected(node)) cut ??= "change";
      else if (Dom.isText(node)) visitText(node, place);
      else if (Dom.isElement(node)) visitElement(node, place);
      if (!slices.isOver()) continue;
      if (performance.now() - started > MOST_TIME && stack.length > 0) {
        cut = "time";
        break;
      }
      witness.pausing();
      await slices.letPageRun();
    }
    if (cut === "time") witness.fellShort();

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

  function isWorded(node: Node): boolean {
    return Dom.isText(node) && node.data.trim() !== "";
  }

  function topPlace(): Place {
    const origin = { depth: 0, scope: 0, scrollX: 0, scrollY: 0 };
    return { ...origin, isLaidOut: true, inChoice: false, isMasked: false, strength: 1, ground: Ink.pageGround() };
  }

  function boxOf(element: Element, style: CSSStyleDeclaration): DOMRect | undefined {
    const box = Dom.bounds(element);
    return box.width === 0 && style.display === "contents" ? undefined : box;
  }

  function unscrolled({ left, top, width, height }: DOMRect, x: number, y: number): Wire.RawNode["bounds"] {
    return [Math.round(left + x), Math.round(top + y), Math.round(width), Math.round(height)];
  }
}
