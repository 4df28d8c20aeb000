/** The nodes of one walk with their links worked out, for the passes that run before anything is reported. */
namespace Tree {
  const NO_BOX: Dom.Box = { left: 0, top: 0, width: 0, height: 0 };

  /** A node is known by its place in reading order. */
  export interface Tree {
    readonly size: number;
    node(at: number): Wire.RawNode;
    /** For text, the element that holds it. */
    element(at: number): Element | undefined;
    /** Nearest first. */
    ancestors(at: number, most?: number): number[];
    children(at: number): number[];
    /** The node and everything inside it. */
    branch(at: number): number[];
    /** The place after its branch. */
    end(at: number): number;
    holds(outer: number, inner: number): boolean;
    /** The elements that one of its attributes names by their ids. */
    referenced(at: number, attribute: string): number[];
    /** The `<label>` elements whose `for` names it. */
    labelsOf(at: number): number[];
    /** In the viewport of its document, as it is now. */
    box(at: number): Dom.Box;
    has(at: number, fact: Wire.Fact): boolean;
    mark(at: number, fact: Wire.Fact): void;
    rewrite(at: number, change: Partial<Wire.RawNode>): void;
  }

  /** `elements` and `parents` have an entry for each node. A root's parent is -1. */
  export function of(nodes: Wire.RawNode[], elements: (Element | undefined)[], parents: number[]): Tree {
    const node = (at: number): Wire.RawNode => nodes.at(at) ?? { depth: 0 };
    const element = (at: number): Element | undefined => elements.at(at) ?? elements.at(parents.at(at) ?? 0);
    const ends = new Map<number, number>();
    let ids: Map<string, number[]> | undefined;

    function end(at: number): number {
      const known = ends.get(at);
      if (known !== undefined) return known;
      let after = at + 1;
      while (after < nodes.length && node(after).depth > node(at).depth) after = ends.get(after) ?? after + 1;
      ends.set(at, after);
      return after;
    }

    function ancestors(at: number, most = Infinity): number[] {
      const chain: number[] = [];
      for (let up = parents.at(at) ?? -1; up >= 0 && chain.length < most; up = parents.at(up) ?? -1) chain.push(up);
      return chain;
    }

    function children(at: number): number[] {
      const found: number[] = [];
      for (let child = at + 1; child < end(at); child = end(child)) found.push(child);
      return found;
    }

    /** An id holds only within one document or shadow root. */
    const key = (at: number, kind: string, id: string): string => `${String(node(at).scope)} ${kind} ${id}`;

    function indexIds(): Map<string, number[]> {
      const index = new Map<string, number[]>();
      const add = (name: string, at: number): unknown => index.get(name)?.push(at) ?? index.set(name, [at]);
      nodes.forEach(({ attributes }, at) => {
        if (attributes?.id) add(key(at, "id", attributes.id), at);
        if (attributes?.for) add(key(at, "for", attributes.for), at);
      });
      return index;
    }

    const lookUp = (at: number, kind: string, id: string): number[] =>
      (ids ??= indexIds()).get(key(at, kind, id)) ?? [];

    function referenced(at: number, attribute: string): number[] {
      const own = elements.at(at);
      const names = (own && Dom.attribute(own, attribute))?.split(/\s+/, 16) ?? [];
      return names.flatMap((id) => lookUp(at, "id", id).slice(0, 1));
    }

    function box(at: number): Dom.Box {
      const own = element(at);
      return own ? Dom.box(own) : NO_BOX;
    }

    const has = (at: number, fact: Wire.Fact): boolean => node(at).facts?.includes(fact) === true;

    function rewrite(at: number, change: Partial<Wire.RawNode>): void {
      nodes.splice(at, 1, { ...node(at), ...change });
    }

    function mark(at: number, fact: Wire.Fact): void {
      if (!has(at, fact)) rewrite(at, { facts: [...(node(at).facts ?? []), fact] });
    }

    return {
      size: nodes.length,
      node,
      element,
      ancestors,
      children,
      branch: (at) => Array.from({ length: end(at) - at }, (_, step) => at + step),
      end,
      holds: (outer, inner) => outer <= inner && inner < end(outer),
      referenced,
      labelsOf: (at) => lookUp(at, "for", node(at).attributes?.id ?? "").filter((label) => node(label).tag === "label"),
      box,
      has,
      mark,
      rewrite,
    };
  }

  export const parent = (tree: Tree, at: number): number => tree.ancestors(at, 1).at(0) ?? at;

  export const role = (tree: Tree, at: number): string => tree.node(at).attributes?.role?.toLowerCase() ?? "";

  export const isPlaced = (tree: Tree, at: number): boolean => tree.has(at, "absolute") || tree.has(at, "fixed");

  /** The text nodes in a branch that hold a letter or a digit. */
  export function texts(tree: Tree, at: number): number[] {
    return tree.branch(at).filter((inner) => /[\p{L}\p{N}]/u.test(tree.node(inner).text ?? ""));
  }

  export function isShown(tree: Tree, at: number): boolean {
    const own = tree.element(at);
    const { width, height } = tree.box(at);
    return own !== undefined && width > 2 && height > 2 && Dom.isShown(own);
  }

  /** A link that leads somewhere. Widgets use the others as buttons. */
  export function isLink(tree: Tree, at: number): boolean {
    const { tag, attributes } = tree.node(at);
    return tag === "a" && !/^(#?$|javascript:)/.test(attributes?.href ?? "");
  }

  export const isButton = (tree: Tree, at: number): boolean =>
    tree.node(at).tag === "button" || role(tree, at) === "button";

  export function centreIsIn(inner: Dom.Box, outer: Dom.Box): boolean {
    const x = inner.left + inner.width / 2 - outer.left;
    const y = inner.top + inner.height / 2 - outer.top;
    return x >= 0 && x <= outer.width && y >= 0 && y <= outer.height;
  }
}
