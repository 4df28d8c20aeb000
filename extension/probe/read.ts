/** One walk over the page as it is drawn. It only calls getters. */
namespace Read {
  const MOST_NODES = 150_000;
  /** Comments, scripts and shapes are not reported, and still take time. */
  const MOST_STEPS = 400_000;
  const MOST_CHARACTERS = 8_000_000;
  const MAX_DEPTH = 512;
  const TEXT_LIMIT = 20_000;
  /** A page that keeps changing is laid out again after every slice. This is well within the overlay's patience. */
  const MOST_TIME = 6000;

  /** The children of one element, and how many of them have been visited. */
  interface Level {
    readonly children: Describe.Child[];
    readonly place: Describe.Place;
    readonly parent: number;
    /** The parent's place in the last reading, while what it holds may be taken from there. */
    readonly parentWas: number | undefined;
    visited: number;
  }

  /** Hears what the reading rests on, so as to tell later whether it still holds. */
  export interface Witness {
    entered(root: Dom.Root): void;
    sheetsOf: Sheets.Library;
    /** The page is about to run. */
    pausing(): void;
    resumed(): void;
  }

  /** With neither, every style of every element is read. */
  export interface Shortcuts {
    readonly reuse?: Reuse.Reuse | undefined;
    readonly keyOf?: Cousins.KeyOf | undefined;
  }

  export async function page(
    registry: Elements.Registry,
    isOurs: (node: Node) => boolean,
    witness: Witness,
    slices: Slices.Slices,
    { reuse, keyOf }: Shortcuts,
  ): Promise<Tree.Tree> {
    const walk = Nodes.emptyWalk();
    const { nodes, boxes, parents } = walk;
    const levels: Level[] = [];
    const scopes = new Map<Node, Describe.Scope>();
    const context: Describe.Context = { registry, known: new Map(), keyOf, scopeOf };
    let characters = 0;
    let steps = 0;
    let hasPaused = false;
    let cut: Wire.Cut | null = null;

    function scopeOf(root: Dom.Root, owner: Wire.ElementId): Describe.Scope {
      const known = scopes.get(root);
      if (known) return known;
      const scope = { id: owner, hints: Hints.of(witness.sheetsOf(root)) };
      scopes.set(root, scope);
      witness.entered(root);
      return scope;
    }

    function add(node: Nodes.Node, box: Dom.Box | undefined, parent: number): void {
      characters += node.characters;
      nodes.push(node);
      boxes.push(box);
      parents.push(parent);
      if (box && node.basis?.isFloat) reuse?.passed(box);
    }

    /** Says whether the branch was taken over whole. One that would pass a limit is read, so as to stop at it. */
    function takeOver(from: Reuse.Reuse, was: number, { place, parent }: Level): boolean {
      const { earlier } = from;
      const end = earlier.end(was);
      const isTooLarge =
        nodes.length + end - was >= MOST_NODES || characters + earlier.characters(was) >= MOST_CHARACTERS;
      const shift = isTooLarge ? undefined : from.shiftOf(was, place.scrollX, place.scrollY);
      if (!shift) return false;
      const offset = nodes.length - was;
      Nodes.append(walk, earlier.walk, was, end, shift, parent);
      characters += earlier.characters(was);
      for (const at of earlier.floats) {
        const box = at >= was && at < end ? boxes.at(at + offset) : undefined;
        if (box) from.passed(box);
      }
      steps += end - was - 1;
      return true;
    }

    function visitElement(element: Element, level: Level): void {
      const { place, parent, parentWas } = level;
      const was = reuse && parentWas !== undefined ? reuse.placeOf(element, parentWas) : -1;
      if ((reuse && was >= 0 && takeOver(reuse, was, level)) || isOurs(element)) return;
      const found = Describe.element(element, place, context);
      if (!found) return;
      const { node, box, children, inside } = found;
      const own = box && Nodes.inUnits(walk, box, found.scrollX, found.scrollY);
      add(node, box === Dom.NO_BOX ? cornerOf(parent) : own, parent);
      if (!inside) return;
      if (inside.depth > MAX_DEPTH) cut ??= "depth";
      const isAsBefore = reuse && was >= 0 && passesOnTheSame(reuse.earlier, was, node, own);
      const next = {
        children,
        place: inside,
        parent: nodes.length - 1,
        parentWas: isAsBefore ? was : undefined,
        visited: 0,
      };
      if (inside.depth <= MAX_DEPTH) levels.push(next);
    }

    /** The browser puts what has no box at the corner of the viewport, where it would not move with its parent. */
    function cornerOf(parent: number): Dom.Box {
      let at = parent;
      while (at >= 0 && !boxes.at(at)) at = parents.at(at) ?? -1;
      const { left, top } = (at >= 0 && boxes.at(at)) || Dom.NO_BOX;
      return { left, top, width: 0, height: 0 };
    }

    /** Walks until the page's turn comes, and says whether there is more to walk. */
    function walkSlice(): boolean {
      for (let level = levels[levels.length - 1]; level; level = levels[levels.length - 1]) {
        const child = level.children[+level.visited];
        level.visited += 1;
        if (child === undefined) {
          levels.pop();
          continue;
        }
        steps += 1;
        if (nodes.length >= MOST_NODES || characters >= MOST_CHARACTERS || steps >= MOST_STEPS) {
          cut = "size";
          return false;
        }
        if (typeof child === "string") {
          const { depth, isPressable, isInLink } = level.place;
          const text = child === " " ? child : Facts.shortened(child, TEXT_LIMIT);
          add(
            Nodes.ofText(depth, text, isPressable && !isInLink && child !== " " && text.trim().length <= 2),
            undefined,
            level.parent,
          );
        } else if (child && hasPaused && !Dom.isConnected(child)) cut ??= "change";
        else if (child) visitElement(child, level);
        if (slices.isOver()) return true;
      }
      return false;
    }

    const started = performance.now();
    const [root, scope] = [Dom.rootElement(document), scopeOf(document, 0)];
    if (root)
      levels.push({ children: [root], place: Describe.topPlace(root, scope), parent: -1, parentWas: -1, visited: 0 });
    while (walkSlice()) {
      if (performance.now() - started > MOST_TIME) {
        cut = "time";
        break;
      }
      witness.pausing();
      hasPaused = true;
      await slices.letPageRun();
      witness.resumed();
    }

    const tree = Tree.of(walk, cut);
    Crop.mark(tree);
    Fields.withholdValues(tree);
    Choices.markGroups(tree);
    Cover.mark(tree, isOurs);
    return tree;
  }

  /** Whether an element that was read again gives its children what it gave them before. */
  function passesOnTheSame(earlier: Tree.Tree, was: number, node: Nodes.Node, box: Dom.Box | undefined): boolean {
    const old = earlier.walk.nodes.at(was) ?? Tree.NO_NODE;
    const oldBox = earlier.walk.boxes.at(was);
    const isResized = box?.width !== oldBox?.width || box?.height !== oldBox?.height;
    return (
      old.basis?.isMasked === node.basis?.isMasked &&
      old.attributes?.onclick === node.attributes?.onclick &&
      old.basis?.root === node.basis?.root &&
      !(isResized && node.element && getComputedStyle(node.element).containerType !== "normal")
    );
  }
}
