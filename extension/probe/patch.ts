/** Writes a reading for the overlay, as its difference from the one before. `raw/patch.rs` gives the format. */
namespace Patch {
  const RAW_VERSION: Wire.RawVersion = 2;
  const KEEP = -1;
  const TEXT = -2;
  const NO_BOX = -1;

  export type Header = Pick<Wire.Patch, "document" | "url" | "title" | "viewport" | "cut">;

  /** Gives each distinct value the next number. */
  function table<Value>(): { values: Value[]; numberOf(value: Value): number } {
    const values: Value[] = [];
    const numbers = new Map<Value, number>();
    function add(value: Value): number {
      numbers.set(value, values.length);
      return values.push(value) - 1;
    }
    return { values, numberOf: (value) => numbers.get(value) ?? add(value) };
  }

  function areAlike(one: Nodes.Node, other: Nodes.Node): boolean {
    if (one.id !== other.id || one.text !== other.text || one.facts !== other.facts) return false;
    if (one.depth !== other.depth || one.scope !== other.scope) return false;
    return one.attributes === other.attributes || JSON.stringify(one.attributes) === JSON.stringify(other.attributes);
  }

  /** How many nodes from `at` on are the very ones from `was` on, moved by `x` and `y`. */
  function sameRun(tree: Tree.Tree, at: number, old: Tree.Tree, was: number, x: number, y: number): number {
    const { nodes, walk } = tree;
    let count = 0;
    for (; at + count < nodes.length && nodes[+(at + count)] === old.nodes[+(was + count)]; count += 1) {
      const box = walk.boxes[+(at + count)];
      const oldBox = old.walk.boxes[+(was + count)];
      if (box && oldBox && (box.left - oldBox.left !== x || box.top - oldBox.top !== y)) break;
    }
    return count;
  }

  /** With no `base`, it holds the whole page. `isEmpty` says that the nodes are those of `base`. */
  export function of(
    header: Header,
    serial: number,
    tree: Tree.Tree,
    base?: Tree.Tree,
  ): { json: string; isEmpty: boolean } {
    const [strings, attributes, facts] = [table<string>(), table<Nodes.Attributes>(), table<Wire.Fact[]>()];
    const nodes: number[] = [];
    const earlier = base?.walk.unitsPerPixel === tree.walk.unitsPerPixel ? base : undefined;
    let [from, count, x, y, hasShift] = [0, 0, 0, 0, false];

    function endRun(next: number): void {
      if (count > 0) nodes.push(KEEP, from, count, x, y);
      [from, count, x, y, hasShift] = [next, 0, 0, 0, false];
    }

    function keep(old: Tree.Tree, node: Nodes.Node, box: Dom.Box | undefined): boolean {
      let was = from + count;
      if (node.element && old.nodes.at(was)?.element !== node.element) was = old.indexOf(node.element);
      const before = was < 0 ? undefined : old.nodes.at(was);
      if (!before || (before !== node && !areAlike(before, node))) return false;
      const oldBox = old.walk.boxes.at(was);
      if (box !== oldBox && (box?.width !== oldBox?.width || box?.height !== oldBox?.height)) return false;
      if (was !== from + count) endRun(was);
      if (box && oldBox) {
        if (hasShift && (box.left - oldBox.left !== x || box.top - oldBox.top !== y)) endRun(was);
        x = box.left - oldBox.left;
        y = box.top - oldBox.top;
        hasShift = true;
      }
      count += 1;
      return true;
    }

    for (let at = 0; at < tree.size; at += 1) {
      const same = earlier && hasShift ? sameRun(tree, at, earlier, from + count, x, y) : 0;
      count += same;
      at += same;
      const node = tree.nodes[+at];
      const box = tree.walk.boxes[+at];
      if (!node || (earlier && keep(earlier, node, box))) continue;
      if (earlier) endRun(from + count + 1);
      if (node.tag === undefined) {
        nodes.push(TEXT, node.depth, strings.numberOf(node.text ?? ""));
        continue;
      }
      const listed = node.attributes ? attributes.numberOf(node.attributes) + 1 : 0;
      nodes.push(strings.numberOf(node.tag), node.depth, node.id, node.scope, listed, facts.numberOf(node.facts.list));
      if (box) nodes.push(box.width, box.height, box.left, box.top);
      else nodes.push(NO_BOX);
    }
    const isEmpty = nodes.length === 0 && from === 0 && count === earlier?.size && x === 0 && y === 0;
    endRun(0);
    const patch: Wire.Patch = {
      version: RAW_VERSION,
      serial,
      size: tree.size,
      ...header,
      unitsPerPixel: tree.walk.unitsPerPixel,
      strings: strings.values,
      attributes: attributes.values,
      facts: facts.values,
      nodes,
    };
    return { json: JSON.stringify(patch), isEmpty };
  }
}
