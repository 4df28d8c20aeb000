/** Marks what cannot be seen however a person scrolls: a carousel's other slides, or what a fold cuts off. */
namespace Crop {
  /** In pixels. Less than this of an element is not enough to press. */
  const SLIVER = 2;

  interface Span {
    readonly from: number;
    readonly to: number;
  }

  /** In units, and moved by any scrolling since, so that it is compared with boxes as the walk has them. */
  interface Crop {
    readonly across: Span;
    readonly down: Span;
  }

  const ENDLESS: Span = { from: -Infinity, to: Infinity };
  const NONE: Crop = { across: ENDLESS, down: ENDLESS };

  const cutsOff = (overflow: string): boolean => overflow === "hidden" || overflow === "clip";

  export function mark(tree: Tree.Tree): void {
    const { nodes, boxes, unitsPerPixel } = tree.walk;
    const sliver = SLIVER * unitsPerPixel;
    const misses = (span: Span, start: number, length: number): boolean =>
      length > sliver && (start + length < span.from + sliver || start > span.to - sliver);

    function moved(span: Span, scroll: number): Span {
      return scroll === 0 ? span : { from: span.from + scroll * unitsPerPixel, to: span.to + scroll * unitsPerPixel };
    }

    function narrowed(span: Span, overflow: string, start: number, length: number): Span {
      if (overflow === "visible" || misses(span, start, length)) return span;
      // Whatever is in a pane that scrolls can be brought into view.
      if (!cutsOff(overflow)) return ENDLESS;
      return { from: Math.max(span.from, start), to: Math.min(span.to, start + length) };
    }

    const scrolled = ({ across, down }: Crop, { x, y }: Nodes.Pane): Crop => ({
      across: moved(across, x),
      down: moved(down, y),
    });

    const hides = ({ across, down }: Crop, { left, top, width, height }: Dom.Box): boolean =>
      misses(across, left, width) || misses(down, top, height);

    /** Most nodes pass on what they are given. */
    function visitAll(from: number, end: number, inFlow: Crop, ifAbsolute: Crop): void {
      for (let at = from; at < end; at += 1) {
        const box = boxes[+at];
        const node = box && nodes[+at];
        if (!box || !node) continue;
        if (node.facts.isPlaced || node.facts.isRelative || node.basis?.pane)
          at = visit(at, box, inFlow, ifAbsolute) - 1;
        else if (hides(inFlow, box)) tree.mark(at, "cropped");
      }
    }

    /** A child that is positioned absolutely escapes the boxes that are not positioned. Gives the branch's end. */
    function visit(at: number, box: Dom.Box, inFlow: Crop, ifAbsolute: Crop): number {
      const { tag, facts, basis } = tree.node(at);
      const pane = basis?.pane;
      const isFree = facts.has("fixed") || tag === "html";
      const crop = isFree ? NONE : facts.isPlaced ? ifAbsolute : inFlow;
      if (hides(crop, box)) tree.mark(at, "cropped");
      let inside = crop;
      // Overflow on the body applies to the viewport, and is how a page stops scrolling behind a dialog.
      if (pane && tag !== "html" && tag !== "body") {
        const across = narrowed(crop.across, pane.overflowX, box.left, box.width);
        inside = { across, down: narrowed(crop.down, pane.overflowY, box.top, box.height) };
      }
      if (pane) inside = scrolled(inside, pane);
      const isPositioned = isFree || facts.isPlaced || facts.isRelative;
      visitAll(at + 1, tree.end(at), inside, isPositioned ? inside : pane ? scrolled(ifAbsolute, pane) : ifAbsolute);
      return tree.end(at);
    }

    let done = 0;
    for (const at of tree.panes) {
      const { tag, basis } = tree.node(at);
      const cuts = cutsOff(basis?.pane?.overflowX ?? "") || cutsOff(basis?.pane?.overflowY ?? "");
      if (at < done || !cuts || tag === "html" || tag === "body") continue;
      done = visit(at, boxes.at(at) ?? Dom.NO_BOX, NONE, NONE);
    }
  }
}
