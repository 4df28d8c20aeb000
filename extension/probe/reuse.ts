/** Takes branches over from the last reading, where nothing has touched them and they have at most moved. */
namespace Reuse {
  /** In pixels. A float pushes lines aside for as far as its margin goes. */
  const FLOAT_MARGIN = 48;

  export interface Reuse {
    readonly earlier: Tree.Tree;
    /** Its place in the last reading, if it has the same parent there and its styles still hold. Otherwise -1. */
    placeOf(element: Element, parentWas: number): number;
    /** How far a whole branch has moved as if nothing were scrolled, in units, if that is all that has happened. */
    shiftOf(at: number, scrollX: number, scrollY: number): Tree.Shift | undefined;
    /** Hears of each float in the new walk. */
    passed(float: Dom.Box): void;
  }

  export function of(earlier: Tree.Tree, { restyled, touched }: Affected.Affected): Reuse {
    const { walk } = earlier;
    const oldFloats = earlier.floats.flatMap((at) => walk.boxes.at(at) ?? []);
    const newFloats: Dom.Box[] = [];
    const columns = new Map<string, true>();

    function placeOf(element: Element, parentWas: number): number {
      const at = restyled.has(element) ? -1 : earlier.indexOf(element);
      return at >= 0 && walk.parents.at(at) === parentWas ? at : -1;
    }

    function intrudes(float: Dom.Box, box: Dom.Box): boolean {
      const margin = FLOAT_MARGIN * walk.unitsPerPixel;
      const [right, bottom] = [box.left + box.width, box.top + box.height];
      const [floatRight, floatBottom] = [float.left + float.width, float.top + float.height];
      if (float.left >= right || floatRight <= box.left || float.top >= bottom) return false;
      const isAround = float.left <= box.left && floatRight >= right && float.top <= box.top && floatBottom >= bottom;
      return floatBottom + margin > box.top && !isAround;
    }

    /** Whether a node has kept its size and moved by `seen` in the viewport, with all that is in it. */
    function holds(at: number, seen: Tree.Shift, shift: Tree.Shift, isMeasured: boolean): boolean {
      const box = walk.boxes.at(at);
      const flow = earlier.node(at).basis?.flow;
      if (flow === undefined || earlier.has(at, "unrendered")) return true;
      if (box && !isMeasured && !hasMovedBy(at, seen)) return false;
      const isBesideFloat = (own: Dom.Box): boolean =>
        oldFloats.some((float) => intrudes(float, own)) ||
        newFloats.some((float) => intrudes(float, Nodes.shifted(own, shift.x, shift.y)));
      if (box && flow === "block" && !isBesideFloat(box)) return endsHaveMovedBy(at, seen);
      const children = earlier.children(at);
      // The rows of a table share their columns, so the first to keep them speaks for the others.
      const edges = flow === "row" && box ? edgesOf(at, box, children) : undefined;
      if (edges !== undefined && columns.has(edges)) return true;
      if (!children.every((child) => holds(child, seen, shift, false))) return false;
      if (edges !== undefined) columns.set(edges, true);
      return true;
    }

    function edgesOf(row: number, { left }: Dom.Box, cells: number[]): string {
      const boxes = cells.flatMap((cell) => walk.boxes.at(cell) ?? []);
      const isSideBySide = new Set(boxes.map((box) => box.left)).size === boxes.length;
      const owner = isSideBySide ? walk.parents.at(row) : `row ${String(row)}`;
      return [owner, ...boxes.flatMap((box) => [box.left - left, box.width])].join();
    }

    function hasMovedBy(at: number, seen: Tree.Shift): boolean {
      const own = Tree.movement(earlier, at);
      return own !== undefined && (own === Tree.NOWHERE || Tree.isSameShift(earlier, own, seen));
    }

    /** They stand for the rest. The first moves when a list's number grows, and the last when columns split a block. */
    function endsHaveMovedBy(at: number, seen: Tree.Shift): boolean {
      let [first, last] = [at + 1, earlier.end(at) - 1];
      while (last > at && !walk.boxes.at(last)?.width) last -= 1;
      while (first < last && !walk.boxes.at(first)?.width) first += 1;
      return last === at || (hasMovedBy(last, seen) && (first === last || hasMovedBy(first, seen)));
    }

    function shiftOf(at: number, scrollX: number, scrollY: number): Tree.Shift | undefined {
      if (touched.has(at)) return undefined;
      const box = walk.boxes.at(at);
      if (!box) return earlier.branch(at).some((inner) => walk.boxes.at(inner)) ? undefined : { x: 0, y: 0 };
      const seen = Tree.movement(earlier, at);
      if (!seen || seen === Tree.NOWHERE) return undefined;
      const now = Nodes.inUnits(walk, earlier.box(at), scrollX + seen.x, scrollY + seen.y);
      const shift = { x: now.left - box.left, y: now.top - box.top };
      // Which way its text runs is read only for what lies beyond the left edge.
      const crossesEdge = shift.x !== 0 && Math.min(now.left, box.left) < 0;
      return !crossesEdge && holds(at, seen, shift, true) ? shift : undefined;
    }

    return { earlier, placeOf, shiftOf, passed: (float) => newFloats.push(float) };
  }
}
