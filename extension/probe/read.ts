/** One walk over the page as it is drawn, giving the raw tree. It only calls getters. */
namespace Read {
  const RAW_VERSION: Wire.RawVersion = 1;
  const MOST_NODES = 150_000;
  const MOST_CHARACTERS = 8_000_000;
  const MAX_DEPTH = 512;
  const TEXT_LIMIT = 20_000;
  /** The page gets the processor back this often, in milliseconds. */
  const SLICE = 40;

  const SKIPPED = new Set(["head", "link", "meta", "noscript", "script", "style", "template"]);
  /** What is inside these was typed or chosen, or is a fallback that nobody sees. */
  const SEALED = new Set(["audio", "canvas", "datalist", "input", "select", "textarea", "video"]);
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
  }

  export interface Reading {
    readonly json: string;
    /** Every document and shadow root that was entered. */
    readonly roots: Node[];
  }

  export async function page(
    documentId: Wire.DocumentId,
    registry: Elements.Registry,
    isOurs: (node: Node) => boolean,
  ): Promise<Reading> {
    const nodes: Wire.RawNode[] = [];
    const scopes = new Map<Node, number>();
    const stack: [Node, Place][] = [];
    const modal = Dom.topModal();
    let characters = 0;
    let cut: Wire.Cut | null = null;

    function scopeOf(root: Node): number {
      if (!scopes.has(root)) scopes.set(root, scopes.size);
      return scopes.get(root) ?? 0;
    }

    function push(children: Node[], place: Place): void {
      if (place.depth > MAX_DEPTH && children.length > 0) cut ??= "depth";
      else for (const child of children.toReversed()) stack.push([child, place]);
    }

    function enter(page: Document, place: Place): void {
      const root = Dom.rootElement(page);
      const view = root && Dom.windowOf(root);
      if (view) push([root], { ...place, scope: scopeOf(page), scrollX: view.scrollX, scrollY: view.scrollY });
    }

    /** The children as they are drawn, and the scope that their ids belong to. */
    function contents(element: Element, tag: string, scope: number): [Node[], number] {
      const shadow = SHADOW_HOSTS.test(tag) ? Dom.shadowRoot(element) : null;
      if (shadow) return [Dom.childNodes(shadow), scopeOf(shadow)];
      const assigned = tag === "slot" ? ((element as Partial<HTMLSlotElement>).assignedNodes?.() ?? []) : [];
      const first = assigned.at(0);
      return first ? [assigned, scopeOf(Dom.rootOf(first))] : [Dom.childNodes(element), scope];
    }

    function visitText(node: Text, place: Place): void {
      if (place.inChoice) return;
      const text = node.data.slice(0, TEXT_LIMIT).toWellFormed();
      characters += text.length;
      nodes.push({ depth: place.depth, text: text.trim() ? text : " " });
    }

    function visitElement(element: Element, place: Place): void {
      const tag = Dom.tag(element);
      if (SKIPPED.has(tag) || isOurs(element)) return;
      const attributes = Facts.attributes(element, place.inChoice && !SEALED.has(tag));
      if (SHAPES.has(tag) && !attributes.role && !attributes.tabindex) return;
      const style = getComputedStyle(element);
      const facts = Facts.ofStyle(element, tag, style, place.isLaidOut).concat(Facts.ofControl(element, tag));
      const isLaidOut = place.isLaidOut && !facts.includes("unrendered");
      const isEditor = Facts.isEditor(element, tag, style, attributes);
      const frame = FRAMES.has(tag) ? ((element as Partial<HTMLIFrameElement>).contentDocument ?? null) : undefined;
      const isSealed = isEditor || SEALED.has(tag) || frame !== undefined;
      const [children, scope] = isSealed ? [[], place.scope] : contents(element, tag, place.scope);

      if (isEditor) facts.push("editable");
      if (frame === null) facts.push("unreadable");
      if (element === modal && tag === "dialog") facts.push("modal");
      if (isLaidOut && children.some(isWorded) && Facts.isIllegible(style)) facts.push("illegible");

      const [scrollX, scrollY] = facts.includes("fixed") ? [0, 0] : [place.scrollX, place.scrollY];
      nodes.push({
        depth: place.depth,
        tag,
        id: registry.idOf(element),
        scope: place.scope || undefined,
        attributes,
        facts,
        bounds: isLaidOut ? unscrolledBounds(element, style, scrollX, scrollY) : undefined,
        caption: tag === "input" ? Facts.caption(element) : undefined,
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
      };
      if (frame && isLaidOut) enter(frame, inside);
      else push(children, inside);
    }

    enter(document, { depth: 0, scope: 0, scrollX: 0, scrollY: 0, isLaidOut: true, inChoice: false });
    let sliceEnds = performance.now() + SLICE;
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (nodes.length >= MOST_NODES || characters >= MOST_CHARACTERS) {
        cut = "size";
        break;
      }
      const [node, place] = next;
      if (Dom.isText(node)) visitText(node, place);
      else if (Dom.isElement(node)) visitElement(node, place);
      if (nodes.length % 64 === 0 && performance.now() > sliceEnds) {
        await scheduler.yield();
        sliceEnds = performance.now() + SLICE;
      }
    }

    const raw: Wire.RawPage = {
      version: RAW_VERSION,
      document: documentId,
      url: location.href,
      title: Dom.title().toWellFormed(),
      viewport: [innerWidth, innerHeight],
      nodes,
      cut,
    };
    return { json: JSON.stringify(raw), roots: Array.from(scopes.keys()) };
  }

  function isWorded(node: Node): boolean {
    return Dom.isText(node) && node.data.trim() !== "";
  }

  function unscrolledBounds(
    element: Element,
    style: CSSStyleDeclaration,
    x: number,
    y: number,
  ): Wire.RawNode["bounds"] {
    const { left, top, width, height } = Dom.bounds(element);
    if (width === 0 && style.display === "contents") return undefined;
    return [Math.round(left + x), Math.round(top + y), Math.round(width), Math.round(height)];
  }
}
