/** Where an element is on screen just now. It only calls getters, and gives only numbers. */
namespace Measure {
  /** In the top document's viewport, in CSS pixels. */
  export type Box = Wire.Edges;
  export type Direction = Wire.Direction;

  /** Less than this of a target, in pixels, does not count as in view. */
  const SLIVER = 4;

  export function viewport(): Box {
    // Unlike the window's inner size, this leaves out the scroll bars.
    const view = visualViewport;
    return {
      left: 0,
      top: 0,
      right: view ? view.width * view.scale : innerWidth,
      bottom: view ? view.height * view.scale : innerHeight,
    };
  }

  export function area(box: Box): number {
    return Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
  }

  export function intersect(a: Box, b: Box): Box {
    return {
      left: Math.max(a.left, b.left),
      top: Math.max(a.top, b.top),
      right: Math.min(a.right, b.right),
      bottom: Math.min(a.bottom, b.bottom),
    };
  }

  /**
   * Gives null for an element that has left the page or is no longer drawn. With `within`, the element is a frame of
   * another origin, and what is wanted is the thing that its own probe has measured there.
   */
  export function locate(element: Element, within?: Wire.Spot): Wire.Spot | null {
    const own = Dom.isConnected(element) && Dom.windowOf(element) ? ownBox(element) : null;
    if (!own) return null;
    const fromFrame = (inner: Box): Box => outOfFrame(inner, element as HTMLIFrameElement);
    let whole = within ? fromFrame(within.whole) : own;
    let box = within?.shown ? intersect(fromFrame(within.shown), own) : own;
    const sides: Direction[] = [];

    function clipTo(frame: Box): void {
      const side = sideOf(box, frame);
      // What is scrolled out of a pane lies, for the panes around it, where that pane is.
      box = side ? frame : intersect(box, frame);
      if (side) sides.push(side);
    }

    let inner = element;
    for (let frame = Dom.frameOf(inner); frame; frame = Dom.frameOf(inner)) {
      clippers(inner).forEach(clipTo);
      box = outOfFrame(box, frame);
      whole = outOfFrame(whole, frame);
      clipTo(Dom.bounds(frame));
      inner = frame;
    }
    clippers(inner).forEach(clipTo);
    clipTo(viewport());
    const away = sides.at(-1) ?? (within?.shown === null ? within.direction : null);
    const direction = away ?? underBar(inner, box) ?? within?.direction ?? null;
    return { whole: plain(whole), shown: away ? null : plain(box), direction };
  }

  const plain = ({ left, top, right, bottom }: Box): Box => ({ left, top, right, bottom });

  /** The page's own element at a point of the viewport, inside shadow roots and frames too. */
  export function elementUnder(x: number, y: number, isOurs: (node: Node) => boolean, page = document): Element | null {
    const hit = Dom.elementIn(page, x, y, isOurs);
    const inner = hit && Dom.tag(hit) === "iframe" ? (hit as HTMLIFrameElement).contentDocument : null;
    if (!inner) return hit;
    const unit = outOfFrame({ left: 0, top: 0, right: 1, bottom: 1 }, hit as HTMLIFrameElement);
    const across = (x - unit.left) / (unit.right - unit.left);
    return elementUnder(across, (y - unit.top) / (unit.bottom - unit.top), isOurs, inner) ?? hit;
  }

  /** All of the viewport that the element or what overflows it could be drawn on, if any. */
  export function extent(element: Element): Box | null {
    if (!Dom.isConnected(element) || !Dom.windowOf(element)) return null;
    const contents = new Range();
    contents.selectNodeContents(element);
    const boxes = [Dom.bounds(element), contents.getBoundingClientRect()].filter((box) => area(box) > 0);
    if (boxes.length === 0) return null;
    let box: Box = {
      left: Math.min(...boxes.map(({ left }) => left)),
      top: Math.min(...boxes.map(({ top }) => top)),
      right: Math.max(...boxes.map(({ right }) => right)),
      bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
    };
    for (let frame = Dom.frameOf(element); frame; frame = Dom.frameOf(frame)) {
      box = intersect(outOfFrame(box, frame), Dom.bounds(frame));
    }
    return area(intersect(box, viewport())) > 0 ? box : null;
  }

  /** A link that wraps has a box on each line, and the gap between them is not the link. */
  function ownBox(element: Element): Box | null {
    const drawn = Dom.tag(element) === "area" ? Areas.boxOf(element) : undefined;
    if (drawn) return { ...drawn, right: drawn.left + drawn.width, bottom: drawn.top + drawn.height };
    if (!Dom.isVisible(element) && getComputedStyle(element).display !== "contents") return null;
    const largest = (boxes: Box[]): Box | undefined =>
      boxes
        .filter((box) => area(box) > 0)
        .toSorted((a, b) => area(b) - area(a))
        .at(0);
    const box = largest(Dom.lineBoxes(element));
    if (box) return box;
    const contents = new Range();
    contents.selectNodeContents(element);
    return largest(Array.from(contents.getClientRects())) ?? null;
  }

  function sideOf(box: Box, frame: Box): Direction | null {
    if (box.bottom < frame.top + SLIVER) return "up";
    if (box.top > frame.bottom - SLIVER) return "down";
    if (box.right < frame.left + SLIVER) return "left";
    if (box.left > frame.right - SLIVER) return "right";
    return null;
  }

  /** The boxes that cut the element off. A dropdown escapes those it is not positioned from. */
  function clippers(element: Element): Box[] {
    const boxes: Box[] = [];
    let position = "static";
    for (const link of Dom.lineage(element)) {
      const style = getComputedStyle(link);
      const isSkipped = position === "absolute" && style.position === "static" && style.transform === "none";
      if (isSkipped) continue;
      const clips = style.overflow !== "visible" && style.display !== "inline" && style.display !== "contents";
      if (link !== element && clips && !scrollsAsViewport(link)) boxes.push(Dom.bounds(link));
      position = style.position;
      if (position === "fixed" || Dom.matches(link, ":popover-open")) break;
    }
    return boxes;
  }

  function scrollsAsViewport(element: Element): boolean {
    const parent = Dom.drawnParent(element);
    return !parent || (Dom.tag(element) === "body" && getComputedStyle(parent).overflow === "visible");
  }

  function outOfFrame(box: Box, frame: HTMLIFrameElement): Box {
    const outer = Dom.bounds(frame);
    const style = getComputedStyle(frame);
    const scaleX = outer.width / (frame.offsetWidth || 1);
    const scaleY = outer.height / (frame.offsetHeight || 1);
    const left = outer.left + scaleX * (frame.clientLeft + parseFloat(style.paddingLeft));
    const top = outer.top + scaleY * (frame.clientTop + parseFloat(style.paddingTop));
    return {
      left: left + scaleX * box.left,
      top: top + scaleY * box.top,
      right: left + scaleX * box.right,
      bottom: top + scaleY * box.bottom,
    };
  }

  /** A target under a sticky header or footer is on screen, and yet the user must scroll to it. */
  function underBar(element: Element, box: Box): Direction | null {
    const y = (box.top + box.bottom) / 2;
    const hit = Dom.elementAt((box.left + box.right) / 2, y);
    const own = Dom.lineage(element);
    if (!hit || Dom.lineage(hit).includes(element)) return null;
    const view = viewport();
    const isBar = (link: Element): boolean =>
      /fixed|sticky/.test(getComputedStyle(link).position) &&
      Dom.bounds(link).height < view.bottom / 2 &&
      !own.includes(link);
    if (!Dom.lineage(hit).some(isBar)) return null;
    return y < view.bottom / 2 ? "up" : "down";
  }
}
