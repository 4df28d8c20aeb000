/** What a walk makes of one element or one run of text. A node never changes, so readings can share it. */
namespace Nodes {
  /** There is one object for each list of facts, so two are compared by identity. */
  export interface FactSet {
    readonly list: Wire.Fact[];
    /** Absolutely or fixed. These two are asked of every node. */
    readonly isPlaced: boolean;
    readonly isRelative: boolean;
    has(fact: Wire.Fact): boolean;
    plus(fact: Wire.Fact): FactSet;
  }

  function factSet(list: Wire.Fact[]): FactSet {
    const members = new Set(list);
    const larger = new Map<Wire.Fact, FactSet>();
    function grow(fact: Wire.Fact): FactSet {
      const grown = members.has(fact) ? own : factSet([...list, fact]);
      larger.set(fact, grown);
      return grown;
    }
    const own: FactSet = {
      list,
      isPlaced: members.has("absolute") || members.has("fixed"),
      isRelative: members.has("relative"),
      has: (fact) => members.has(fact),
      plus: (fact) => larger.get(fact) ?? grow(fact),
    };
    return own;
  }

  export const NO_FACTS = factSet([]);

  export type Attributes = Partial<Record<Wire.Attribute, string>>;

  /** A box whose overflow does not show, or the root of a document, and how far it is scrolled. */
  export interface Pane {
    readonly x: number;
    readonly y: number;
    readonly overflowX: string;
    readonly overflowY: string;
  }

  /** What a later reading must know of an element to tell whether it still holds. */
  export interface Basis {
    /** What is in a block keeps its place there while the block keeps its size. In a line or a row it may not. */
    readonly flow: "block" | "line" | "row";
    readonly isFloat: boolean;
    /** What can change with no sign: its size, also its place in its parent, or anything. */
    readonly drift: "size" | "place" | "any" | undefined;
    /** Which kind of shadow root to look for, since attaching one makes no mutation record. */
    readonly awaitsShadow: "open" | "any" | undefined;
    /** Absent for an element that can have none. */
    readonly hasEditContext: boolean | undefined;
    readonly isMasked: boolean;
    /** The shadow root or the frame's document that the walk entered here. */
    readonly root: Dom.Root | undefined;
    readonly pane: Pane | undefined;
  }

  export interface Node {
    readonly depth: number;
    readonly text: string | undefined;
    readonly tag: string | undefined;
    readonly id: Wire.ElementId;
    /** The id of the host or the frame whose tree it is in, or 0. */
    readonly scope: number;
    readonly attributes: Attributes | undefined;
    readonly facts: FactSet;
    /** It may be a part of a field, or a key of a keypad. */
    readonly isNotable: boolean;
    readonly characters: number;
    readonly element: Element | undefined;
    readonly basis: Basis | undefined;
  }

  export function ofText(depth: number, text: string, isNotable: boolean): Node {
    return {
      depth,
      text,
      tag: undefined,
      id: 0,
      scope: 0,
      attributes: undefined,
      facts: NO_FACTS,
      isNotable,
      characters: text.length,
      element: undefined,
      basis: undefined,
    };
  }

  /** Boxes are whole numbers of the browser's layout unit, so that one that has moved is the same box shifted. */
  export interface Walk {
    readonly unitsPerPixel: number;
    readonly nodes: Node[];
    /** As if nothing were scrolled. */
    readonly boxes: (Dom.Box | undefined)[];
    /** A root's is -1. */
    readonly parents: number[];
  }

  export interface Shift {
    readonly x: number;
    readonly y: number;
  }

  export function emptyWalk(): Walk {
    return { unitsPerPixel: 64 * devicePixelRatio, nodes: [], boxes: [], parents: [] };
  }

  export function inUnits({ unitsPerPixel }: Walk, box: Dom.Box, scrollX: number, scrollY: number): Dom.Box {
    return {
      left: Math.round((box.left + scrollX) * unitsPerPixel),
      top: Math.round((box.top + scrollY) * unitsPerPixel),
      width: Math.round(box.width * unitsPerPixel),
      height: Math.round(box.height * unitsPerPixel),
    };
  }

  /** Adds a branch of another walk, moved by `x` and `y`. */
  export function append(walk: Walk, old: Walk, from: number, end: number, { x, y }: Shift, parent: number): void {
    const { nodes, boxes, parents } = walk;
    const offset = nodes.length - from;
    for (let at = from; at < end; at += 1) {
      const node = old.nodes[+at];
      const box = old.boxes[+at];
      if (node) nodes.push(node);
      boxes.push(box && (x !== 0 || y !== 0) ? shifted(box, x, y) : box);
      parents.push(at === from ? parent : (old.parents[+at] ?? 0) + offset);
    }
  }

  export function shifted({ left, top, width, height }: Dom.Box, x: number, y: number): Dom.Box {
    return { left: left + x, top: top + y, width, height };
  }
}
