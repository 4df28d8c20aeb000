/**
 * Getters that a page cannot shadow. A form field named `children` or `getAttribute` hides the
 * form's own member, so every read of a page's node goes through its prototype.
 */
namespace Dom {
  export type Root = Document | ShadowRoot;

  /** Plain numbers: each read of a `DOMRect`'s is a call into the browser. */
  export interface Box {
    readonly left: number;
    readonly top: number;
    readonly width: number;
    readonly height: number;
  }

  /** What the browser gives for an element that it draws no box for. */
  export const NO_BOX: Box = { left: 0, top: 0, width: 0, height: 0 };

  export function nodeType(node: Node): number {
    return Reflect.get(Node.prototype, "nodeType", node);
  }

  export function isElement(node: Node): node is Element {
    return nodeType(node) === Node.ELEMENT_NODE;
  }

  export function isConnected(node: Node): boolean {
    return Reflect.get(Node.prototype, "isConnected", node);
  }

  export function documentOf(element: Element): Document {
    return Reflect.get(Node.prototype, "ownerDocument", element) ?? document;
  }

  export function rootOf(node: Node): Node {
    return Node.prototype.getRootNode.call(node);
  }

  function isDocument(root: Root): root is Document {
    return nodeType(root) === Node.DOCUMENT_NODE;
  }

  export function select(root: Root, selector: string): Element[] {
    if (!isDocument(root)) return Array.from(root.querySelectorAll(selector));
    return Array.from(Document.prototype.querySelectorAll.call(root, selector));
  }

  export function selectIn(element: Element, selector: string): Element[] {
    return Array.from(Element.prototype.querySelectorAll.call(element, selector));
  }

  export function hostOf(root: Root): Element | null {
    return isDocument(root) ? null : root.host;
  }

  /** Whether it is still a part of the page. */
  export function isLive(root: Root): boolean {
    return isDocument(root) ? viewOf(root) !== null : isConnected(root);
  }

  export function fonts(page: Document): FontFace[] {
    return Array.from(Reflect.get(Document.prototype, "fonts", page));
  }

  export function head(page: Document): Element | null {
    return Reflect.get(Document.prototype, "head", page);
  }

  export function isInQuirksMode(page: Document): boolean {
    return Reflect.get(Document.prototype, "compatMode", page) === "BackCompat";
  }

  export function animations(root: Root): Animation[] {
    return isDocument(root) ? Document.prototype.getAnimations.call(root) : root.getAnimations();
  }

  export function styleSheets(root: Root): CSSStyleSheet[] {
    if (!isDocument(root)) return [...root.styleSheets, ...root.adoptedStyleSheets];
    return [
      ...Reflect.get(Document.prototype, "styleSheets", root),
      ...Reflect.get(Document.prototype, "adoptedStyleSheets", root),
    ];
  }

  export function isInDesignMode(root: Root): boolean {
    return isDocument(root) && Reflect.get(Document.prototype, "designMode", root) === "on";
  }

  /** In the top document, outside shadow roots. */
  export function elementCount(): number {
    return Document.prototype.getElementsByTagName.call(document, "*").length;
  }

  export function rootElement(page: Document): Element | null {
    return Reflect.get(Document.prototype, "documentElement", page);
  }

  export function title(): string {
    return Reflect.get(Document.prototype, "title", document);
  }

  export function tag(element: Element): string {
    return Reflect.get(Element.prototype, "localName", element);
  }

  export function attributeNames(element: Element): string[] {
    return Element.prototype.getAttributeNames.call(element);
  }

  export function attribute(element: Element, name: string): string | null {
    return Element.prototype.getAttribute.call(element, name);
  }

  export function labelledBy(element: Element): readonly Element[] {
    return Reflect.get(Element.prototype, "ariaLabelledByElements", element) ?? [];
  }

  export function matches(element: Element, selector: string): boolean {
    return Element.prototype.matches.call(element, selector);
  }

  export function bounds(element: Element): DOMRect {
    return Element.prototype.getBoundingClientRect.call(element);
  }

  export function box(element: Element): Box {
    const { x, y, width, height } = bounds(element);
    const isNowhere = width === 0 && height === 0 && x === 0 && y === 0 && lineBoxes(element).length === 0;
    return isNowhere ? NO_BOX : { left: x, top: y, width, height };
  }

  export function lineBoxes(element: Element): DOMRect[] {
    return Array.from(Element.prototype.getClientRects.call(element));
  }

  export function isVisible(element: Element): boolean {
    return Element.prototype.checkVisibility.call(element, { visibilityProperty: true });
  }

  const EVERY_WAY_TO_HIDE = { visibilityProperty: true, opacityProperty: true };

  /** Visible, and not wholly transparent either. */
  export function isShown(element: Element): boolean {
    return Element.prototype.checkVisibility.call(element, EVERY_WAY_TO_HIDE);
  }

  export function scrollLeft(element: Element): number {
    return Reflect.get(Element.prototype, "scrollLeft", element);
  }

  export function scrollTop(element: Element): number {
    return Reflect.get(Element.prototype, "scrollTop", element);
  }

  function isHtml(element: Element): element is HTMLElement {
    return Reflect.get(Element.prototype, "namespaceURI", element) === "http://www.w3.org/1999/xhtml";
  }

  /** A transformed ancestor makes `position: fixed` scroll like `absolute`. */
  export function isFixedToViewport(element: Element): boolean {
    return !isHtml(element) || Reflect.get(HTMLElement.prototype, "offsetParent", element) === null;
  }

  export function hasEditContext(element: Element): boolean {
    return isHtml(element) && Boolean(Reflect.get(HTMLElement.prototype, "editContext", element));
  }

  export function shadowRoot(element: Element): ShadowRoot | null {
    return isHtml(element) ? chrome.dom.openOrClosedShadowRoot(element) : null;
  }

  export function openShadowRoot(element: Element): ShadowRoot | null {
    return Reflect.get(Element.prototype, "shadowRoot", element);
  }

  export function hasChildren(node: Node): boolean {
    return Node.prototype.hasChildNodes.call(node);
  }

  export function hasElements(element: Element): boolean {
    return Reflect.get(Element.prototype, "childElementCount", element) > 0;
  }

  /** The words of an element that holds no other element. */
  export function onlyText(element: Element): string | undefined {
    return hasElements(element) ? undefined : (Reflect.get(Node.prototype, "textContent", element) ?? "");
  }

  /** The nearest element beside a node. */
  export function sibling(node: Node, isBack: boolean): Element | null {
    let next: Node | null = node;
    do {
      next = isBack
        ? Reflect.get(Node.prototype, "previousSibling", next)
        : Reflect.get(Node.prototype, "nextSibling", next);
    } while (next && !isElement(next));
    return next;
  }

  /** The element that a text node is in, or the host of its shadow root. */
  export function parentOf(text: Node): Element | null {
    const parent: Node | null = Reflect.get(Node.prototype, "parentNode", text);
    return parent && (isElement(parent) ? parent : hostOf(parent as Root));
  }

  /** Null for a frame of another origin. So is one that only `document.domain` has opened, since it may be blocked. */
  export function documentIn(frame: Element): Document | null {
    const page = (frame as Partial<HTMLIFrameElement>).contentDocument ?? null;
    return page && viewOf(page)?.origin === origin ? page : null;
  }

  export function windowIn(frame: Element): Window | null {
    return (frame as Partial<HTMLIFrameElement>).contentWindow ?? null;
  }

  export function childNodes(parent: Node, most = Infinity): Node[] {
    const children: Node[] = [];
    let child: Node | null = Reflect.get(Node.prototype, "firstChild", parent);
    while (child && children.length < most) {
      children.push(child);
      child = Reflect.get(Node.prototype, "nextSibling", child);
    }
    return children;
  }

  /** The parent in the tree as it is drawn: through slots and out of shadow roots. */
  export function drawnParent(element: Element): Element | null {
    const slot: Element | null = Reflect.get(Element.prototype, "assignedSlot", element);
    const parent: Node | null = slot ?? Reflect.get(Node.prototype, "parentNode", element);
    if (!parent || nodeType(parent) === Node.DOCUMENT_NODE) return null;
    return isElement(parent) ? parent : ((parent as Partial<ShadowRoot>).host ?? null);
  }

  /** The element and its ancestors within one document, nearest first. */
  export function lineage(element: Element): Element[] {
    const chain: Element[] = [];
    for (let link: Element | null = element; link; link = drawnParent(link)) chain.push(link);
    return chain;
  }

  export function windowOf(element: Element): Window | null {
    return Reflect.get(Document.prototype, "defaultView", documentOf(element));
  }

  /** The frame element that shows this element's document, if it is not the top one. */
  export function frameOf(element: Element): HTMLIFrameElement | null {
    const view = windowOf(element);
    return (view === window ? null : (view?.frameElement ?? null)) as HTMLIFrameElement | null;
  }

  /** What is on top at a point of the top document's viewport, inside shadow roots too. */
  export function elementAt(x: number, y: number): Element | null {
    let hit = Document.prototype.elementFromPoint.call(document, x, y);
    for (;;) {
      const inner = hit && shadowRoot(hit)?.elementFromPoint(x, y);
      if (!inner || inner === hit || Dom.rootOf(inner) === document) return hit;
      hit = inner;
    }
  }

  /** Everything at a point of the top document's viewport, topmost first, inside shadow roots too. */
  export function elementsAt(x: number, y: number, root: Root = document): Element[] {
    const own = stackAt(root, x, y).filter((hit) => rootOf(hit) === root);
    return own.flatMap((hit) => {
      const shadow = shadowRoot(hit);
      return shadow ? [...elementsAt(x, y, shadow), hit] : hit;
    });
  }

  export function stackAt(root: Root, x: number, y: number): Element[] {
    return isDocument(root) ? Document.prototype.elementsFromPoint.call(root, x, y) : root.elementsFromPoint(x, y);
  }

  /** The topmost element at a point of a document or shadow root, other than those that `isSkipped`. */
  export function elementIn(root: Root, x: number, y: number, isSkipped: (node: Node) => boolean): Element | null {
    const hit = stackAt(root, x, y).find((element) => !isSkipped(element)) ?? null;
    const shadow = hit && rootOf(hit) === root ? shadowRoot(hit) : null;
    return (shadow && elementIn(shadow, x, y, isSkipped)) ?? hit;
  }

  export function viewOf(root: Root): Window | null {
    return isDocument(root) ? Reflect.get(Document.prototype, "defaultView", root) : null;
  }

  function activeIn(root: Root): Element | null {
    return isDocument(root) ? Reflect.get(Document.prototype, "activeElement", root) : root.activeElement;
  }

  export function isActive(element: Element): boolean {
    return isConnected(element) && activeIn(rootOf(element) as Root) === element;
  }

  /** The frame of another origin that has the focus, if one has. */
  export function focusedFrame(root: Root = document): Element | null {
    const active = Document.prototype.hasFocus.call(document) ? activeIn(root) : null;
    if (!active) return null;
    const inner = shadowRoot(active) ?? documentIn(active);
    return inner ? focusedFrame(inner) : windowIn(active) && active;
  }

  /** Whether a field has anything in it, by its caret or its placeholder. Nothing for a field that has neither. */
  export function hasTypedText(field: Element): boolean | undefined {
    if (matches(field, "[placeholder]:not([placeholder=''])")) return !matches(field, ":placeholder-shown");
    const caret = tag(field) === "input" ? (field as HTMLInputElement).selectionEnd : null;
    return caret === null ? undefined : caret > 0;
  }

  /** What an event happened to. A closed shadow root hides that, so there it is what is under the pointer or has the focus. */
  export function targetOf(event: Event): Element | null {
    const path = event.composedPath();
    // The window is last in every path, and is no node.
    const first = path.length > 1 ? (path.at(0) as Node) : undefined;
    if (!first || !isElement(first))
      return first && nodeType(first) === Node.DOCUMENT_NODE ? rootElement(first as Document) : null;
    let target = first;
    for (
      let shadow = shadowRoot(target);
      shadow?.mode === "closed" || (shadow && target !== first);
      shadow = shadowRoot(target)
    ) {
      const { clientX, clientY } = event as PointerEvent;
      const inner = event.type.startsWith("pointer") ? shadow.elementFromPoint(clientX, clientY) : activeIn(shadow);
      if (!inner || rootOf(inner) !== shadow) break;
      target = inner;
    }
    return target;
  }

  /** The dialog that makes the rest of the page inert. Only a hit test tells which is topmost. */
  export function topModal(): Element | null {
    const hit = elementAt(0, 0);
    const modal = hit && lineage(hit).find((element) => matches(element, ":modal"));
    return modal ?? Document.prototype.querySelector.call(document, ":modal");
  }
}
