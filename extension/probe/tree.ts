/** The nodes of one walk with their links worked out, for the passes that run before anything is reported. */
namespace Tree {
  export const NO_NODE = Nodes.ofText(0, "", false);

  /** A node is known by its place in reading order. */
  export interface Tree extends Lists {
    /** As it was read. It still has the words of values. */
    readonly walk: Nodes.Walk;
    readonly cut: Wire.Cut | null;
    /** As they are reported. */
    readonly nodes: Nodes.Node[];
    readonly size: number;
    node(at: number): Nodes.Node;
    /** For text, the element that holds it. */
    element(at: number): Element | undefined;
    /** -1 for an element that it lacks. */
    indexOf(element: Element): number;
    /** Makes `indexOf` quick, at a time when nobody waits. */
    prepare(): void;
    /** Nearest first. */
    ancestors(at: number, most?: number): number[];
    children(at: number): number[];
    /** The node and everything inside it. */
    branch(at: number): number[];
    /** The place after its branch. */
    end(at: number): number;
    /** In its branch. */
    characters(at: number): number;
    holds(outer: number, inner: number): boolean;
    /** The elements that one of its attributes names by their ids. */
    referenced(at: number, attribute: string): number[];
    /** The `<label>` elements whose `for` names it. */
    labelsOf(at: number): number[];
    /** In the viewport of its document, in pixels. Absent for text, and for an element that is not laid out. */
    bounds(at: number): Dom.Box | undefined;
    /** As `bounds`, and for text that of its element. */
    box(at: number): Dom.Box;
    has(at: number, fact: Wire.Fact): boolean;
    mark(at: number, fact: Wire.Fact): void;
    rewrite(at: number, change: Partial<Nodes.Node>): void;
  }

  /** The few nodes that each later pass looks at, in reading order. */
  interface Lists {
    readonly notable: number[];
    /** Positioned absolutely or fixed. */
    readonly placed: number[];
    readonly panes: number[];
    readonly floats: number[];
    /** Something about them can change with no sign. */
    readonly unsteady: number[];
    /** A script can give them a shadow root or an edit context. */
    readonly hosts: number[];
    readonly identified: number[];
    /** For each place, and for the end. */
    readonly charactersBefore: number[];
    /** The documents and shadow roots. */
    readonly roots: Dom.Root[];
  }

  function listsOf(nodes: Nodes.Node[]): Lists {
    const lists: Lists = {
      notable: [],
      placed: [],
      panes: [],
      floats: [],
      unsteady: [],
      hosts: [],
      identified: [],
      charactersBefore: [0],
      roots: [document],
    };
    for (let at = 0; at < nodes.length; at += 1) {
      const { isNotable, facts, attributes, basis, characters } = nodes[+at] ?? NO_NODE;
      lists.charactersBefore.push((lists.charactersBefore[+at] ?? 0) + characters);
      if (isNotable) lists.notable.push(at);
      if (!basis) continue;
      if (facts.isPlaced) lists.placed.push(at);
      if (basis.pane) lists.panes.push(at);
      if (basis.isFloat) lists.floats.push(at);
      if (basis.root) lists.roots.push(basis.root);
      if (basis.drift ?? basis.pane ?? basis.awaitsShadow === "any") lists.unsteady.push(at);
      if (basis.hasEditContext !== undefined) lists.hosts.push(at);
      if (attributes?.id ?? attributes?.for) lists.identified.push(at);
    }
    return lists;
  }

  /** For each node from the last to the first, the place after its branch. */
  function endsOf(nodes: Nodes.Node[]): number[] {
    const ends: number[] = [];
    const last = nodes.length - 1;
    for (let at = last; at >= 0; at -= 1) {
      const depth = nodes[+at]?.depth ?? 0;
      let end = at + 1;
      while (end <= last && (nodes[+end]?.depth ?? 0) > depth) end = ends[last - end] ?? nodes.length;
      ends.push(end);
    }
    return ends;
  }

  function placesOf(nodes: Nodes.Node[]): Map<Element, number> {
    const places = new Map<Element, number>();
    for (let at = 0; at < nodes.length; at += 1) {
      const element = nodes[+at]?.element;
      if (element) places.set(element, at);
    }
    return places;
  }

  export function of(walk: Nodes.Walk, cut: Wire.Cut | null): Tree {
    const { boxes, parents, unitsPerPixel } = walk;
    const nodes = walk.nodes.slice();
    const lists = listsOf(nodes);
    const ends = endsOf(nodes);
    const node = (at: number): Nodes.Node => nodes[+at] ?? NO_NODE;
    const end = (at: number): number => ends[ends.length - 1 - at] ?? at + 1;
    const owner = (at: number): number => (node(at).element ? at : (parents[+at] ?? 0));
    let ids: Map<string, number[]> | undefined;
    let places: Map<Element, number> | undefined;

    function prepare(): Map<Element, number> {
      return (places ??= placesOf(nodes));
    }

    function ancestors(at: number, most = Infinity): number[] {
      const chain: number[] = [];
      for (let up = parents[+at] ?? -1; up >= 0 && chain.length < most; up = parents[+up] ?? -1) chain.push(up);
      return chain;
    }

    function children(at: number): number[] {
      const found: number[] = [];
      for (let child = at + 1; child < end(at); child = end(child)) found.push(child);
      return found;
    }

    function branch(at: number): number[] {
      const found: number[] = [];
      for (let inner = at, last = end(at); inner < last; inner += 1) found.push(inner);
      return found;
    }

    /** An id holds only within one document or shadow root. */
    const key = (at: number, kind: string, id: string): string => `${String(node(at).scope)} ${kind} ${id}`;

    function indexIds(): Map<string, number[]> {
      const index = new Map<string, number[]>();
      const add = (name: string, at: number): unknown => index.get(name)?.push(at) ?? index.set(name, [at]);
      for (const at of lists.identified) {
        const { attributes } = node(at);
        if (attributes?.id) add(key(at, "id", attributes.id), at);
        if (attributes?.for) add(key(at, "for", attributes.for), at);
      }
      return index;
    }

    const lookUp = (at: number, kind: string, id: string | undefined): number[] =>
      id ? ((ids ??= indexIds()).get(key(at, kind, id)) ?? []) : [];

    function referenced(at: number, attribute: string): number[] {
      const own = node(at).element;
      const names = (own && Dom.attribute(own, attribute))?.split(/\s+/, 16) ?? [];
      return names.flatMap((id) => lookUp(at, "id", id).slice(0, 1));
    }

    function bounds(at: number): Dom.Box | undefined {
      const box = boxes[+at];
      if (!box) return undefined;
      let left = box.left / unitsPerPixel;
      let top = box.top / unitsPerPixel;
      for (let up = at; up >= 0; up = parents[+up] ?? -1) {
        const { tag, facts, basis } = node(up);
        if (basis?.pane && (up !== at || tag === "html")) {
          left -= basis.pane.x;
          top -= basis.pane.y;
        }
        if (tag === "html" || (facts.isPlaced && facts.has("fixed"))) break;
      }
      return { left, top, width: box.width / unitsPerPixel, height: box.height / unitsPerPixel };
    }

    const has = (at: number, fact: Wire.Fact): boolean => node(at).facts.has(fact);

    function rewrite(at: number, change: Partial<Nodes.Node>): void {
      nodes.splice(at, 1, { ...node(at), ...change });
    }

    function mark(at: number, fact: Wire.Fact): void {
      if (!has(at, fact)) rewrite(at, { facts: node(at).facts.plus(fact) });
    }

    return {
      ...lists,
      walk,
      cut,
      nodes,
      size: nodes.length,
      node,
      element: (at) => node(owner(at)).element,
      indexOf: (element) => prepare().get(element) ?? -1,
      prepare,
      ancestors,
      children,
      branch,
      end,
      characters: (at) => (lists.charactersBefore[+end(at)] ?? 0) - (lists.charactersBefore[+at] ?? 0),
      holds: (outer, inner) => outer <= inner && inner < end(outer),
      referenced,
      labelsOf: (at) => lookUp(at, "for", node(at).attributes?.id).filter((label) => node(label).tag === "label"),
      bounds,
      box: (at) => bounds(owner(at)) ?? Dom.NO_BOX,
      has,
      mark,
      rewrite,
    };
  }

  export type Shift = Nodes.Shift;

  /** The movement of an element that has no box, and so goes wherever its parent does. */
  export const NOWHERE: Shift = { x: 0, y: 0 };

  /** How far an element has moved in the viewport since it was read, in pixels. Nothing if its size has changed. */
  export function movement(tree: Tree, at: number): Shift | undefined {
    const [was, element] = [tree.box(at), tree.element(at)];
    const now = element ? Dom.box(element) : Dom.NO_BOX;
    if (!isSameShift(tree, { x: was.width, y: was.height }, { x: now.width, y: now.height })) return undefined;
    return now === Dom.NO_BOX ? NOWHERE : { x: now.left - was.left, y: now.top - was.top };
  }

  export function isSameShift({ walk }: Tree, one: Shift, other: Shift): boolean {
    return Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y)) * walk.unitsPerPixel <= 0.5;
  }

  export const parent = (tree: Tree, at: number): number => tree.ancestors(at, 1).at(0) ?? at;

  export const role = (tree: Tree, at: number): string => tree.node(at).attributes?.role?.toLowerCase() ?? "";

  export const isPlaced = (tree: Tree, at: number): boolean => tree.node(at).facts.isPlaced;

  /** Compiling a pattern over all of Unicode takes as long as reading twenty elements, so most pages go without. */
  function hasLetterOrDigit(text = ""): boolean {
    return /[a-z\d]/i.test(text) || (/[^ -~\s]/.test(text) && /[\p{L}\p{N}]/u.test(text));
  }

  /** The text nodes in a branch that hold a letter or a digit. */
  export function texts(tree: Tree, at: number): number[] {
    return tree.branch(at).filter((inner) => hasLetterOrDigit(tree.node(inner).text));
  }

  export function isShown(tree: Tree, at: number): boolean {
    const own = tree.element(at);
    const { width, height } = tree.box(at);
    return own !== undefined && width > 2 && height > 2 && Dom.isShown(own);
  }

  /** A link that leads somewhere. Widgets use the others as buttons. */
  export function isLink(tree: Tree, at: number): boolean {
    const { tag, attributes } = tree.node(at);
    return tag === "a" && leadsAway(attributes?.href);
  }

  export const leadsAway = (href = ""): boolean => !/^(#?$|javascript:)/.test(href);

  export const isButton = (tree: Tree, at: number): boolean =>
    tree.node(at).tag === "button" || role(tree, at) === "button";

  export function centreIsIn(inner: Dom.Box, outer: Dom.Box): boolean {
    const x = inner.left + inner.width / 2 - outer.left;
    const y = inner.top + inner.height / 2 - outer.top;
    return x >= 0 && x <= outer.width && y >= 0 && y <= outer.height;
  }
}
