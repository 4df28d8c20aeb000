/** Marks what a press cannot reach because something lies over it. Only a hit test knows the order of painting. */
namespace Cover {
  const TESTED = /^(a|button|h[1-6]|iframe|input|select|summary|textarea)$/;
  const MOST_TESTS = 200;
  /** A box that takes less of the viewport is a menu or a toast, which is soon gone. */
  const LEAST_SHARE = 0.1;
  const MOST_SHEETS = 8;
  /** What is in one positioned box is painted together. Once this many of its controls agree, the rest are not tested. */
  const AGREEMENT = 2;

  interface Sheet {
    readonly at: number;
    readonly box: Dom.Box;
  }

  export function mark(tree: Tree.Tree, isOurs: (node: Node) => boolean): void {
    const inTop = tree.placed.filter((at) => isInTopDocument(tree, at));
    const view = { left: 0, top: 0, width: innerWidth, height: innerHeight };
    const veil = inTop.some((at) => mayBeBackdrop(tree, at)) ? backdrop(tree, inTop, isOurs) : undefined;
    const sheets = veil === undefined ? sheetsAmong(tree, inTop) : [{ at: veil, box: view }];
    const behind: number[] = [];
    const inFront: number[] = [];
    const verdicts = new Map<string, boolean[]>();
    function isInFront(at: number, sheet: number, box: Dom.Box): boolean {
      const around = [at, ...tree.ancestors(at)].filter((up) => !tree.holds(up, sheet));
      const layer = around.find((up) => Tree.isPlaced(tree, up) || tree.has(up, "relative")) ?? around.at(-1);
      const key = [layer, sheet].join();
      const earlier = verdicts.get(key) ?? [];
      const [first = false] = earlier;
      if (earlier.length >= AGREEMENT && earlier.every((verdict) => verdict === first)) return first;
      const verdict = isAbove(tree, at, sheet, box);
      verdicts.set(key, [...earlier, verdict]);
      return verdict;
    }
    for (let at = 0; sheets.length > 0 && at < tree.size; at += 1) {
      if (!isTested(tree, at)) continue;
      const apart = sheets.filter((sheet) => !tree.holds(sheet.at, at) && !tree.holds(at, sheet.at));
      const box = apart.length > 0 ? tree.box(at) : undefined;
      const sheet = box && Tree.centreIsIn(box, view) ? apart.find((it) => Tree.centreIsIn(box, it.box)) : undefined;
      // A dialog often comes last in the markup, so it is tested however much came before.
      const isSpared = behind.length + inFront.length >= MOST_TESTS && !isInLayer(tree, at);
      if (!box || !sheet || isSpared || !isInTopDocument(tree, at) || !Tree.isShown(tree, at)) continue;
      (isInFront(at, sheet.at, box) ? inFront : behind).push(at);
    }
    const covered = veil === undefined || behind.length === 0 ? behind : allBehind(tree, veil, behind, inFront);
    for (const at of covered) tree.mark(at, "covered");
  }

  function isTested(tree: Tree.Tree, at: number): boolean {
    const { tag = "", attributes } = tree.node(at);
    return (
      tree.walk.boxes.at(at) !== undefined &&
      (TESTED.test(tag) || attributes?.role !== undefined || tree.has(at, "pointer"))
    );
  }

  /** A hit test is slow on a crowded page, so the boxes say first whether one could find anything. */
  function mayBeBackdrop(tree: Tree.Tree, at: number): boolean {
    const element = tree.element(at);
    const { width, height } = tree.box(at);
    const isFixed = (pseudo: string): boolean =>
      element !== undefined && getComputedStyle(element, pseudo).position === "fixed";
    if (width < 0.85 * innerWidth || height < 0.6 * innerHeight) {
      return tree.has(at, "fixed") && width > 0 && (isFixed("::before") || isFixed("::after"));
    }
    // Many apps are laid out in one such box, which then covers nothing.
    for (let other = 0; other < tree.size; other = other === at ? tree.end(at) : other + 1) {
      if (other !== at && isTested(tree, other) && !tree.holds(other, at) && Tree.isShown(tree, other)) return true;
    }
    return false;
  }

  function isInTopDocument(tree: Tree.Tree, at: number): boolean {
    const element = tree.element(at);
    return element !== undefined && Dom.documentOf(element) === document;
  }

  const isInLayer = (tree: Tree.Tree, at: number): boolean => tree.ancestors(at).some((up) => tree.has(up, "fixed"));

  /** The topmost element that takes a press all over the viewport. A hit on a pseudo-element counts as its owner's. */
  function backdrop(tree: Tree.Tree, placed: number[], isOurs: (node: Node) => boolean): number | undefined {
    // Clear of scroll bars, and of a header that stays above the backdrop.
    const points = [0.05, 0.95].flatMap((x) => [0.3, 0.95].map((y) => [x * innerWidth, y * innerHeight] as const));
    const [first = [], ...others] = points.map(([x, y]) => Dom.elementsAt(x, y));
    const everywhere = first.filter((hit) => !isOurs(hit) && others.every((stack) => stack.includes(hit)));
    return everywhere.flatMap((hit) => placed.find((at) => tree.element(at) === hit) ?? []).at(0);
  }

  /** Such as the mask over a table that is loading. The page scrolls out from under what is fixed, so that is none. */
  function sheetsAmong(tree: Tree.Tree, placed: number[]): Sheet[] {
    const isSheet = (at: number): boolean => {
      const { width, height } = tree.box(at);
      const isLarge = width * height >= LEAST_SHARE * innerWidth * innerHeight;
      return isLarge && tree.has(at, "painted") && (tree.has(at, "absolute") || /dialog/.test(Tree.role(tree, at)));
    };
    return placed
      .filter(isSheet)
      .slice(-MOST_SHEETS)
      .map((at) => ({ at, box: tree.box(at) }));
  }

  /** What takes no press itself, or has scrolled out of its pane, is as high as the nearest box around it that does. */
  function isAbove(tree: Tree.Tree, at: number, sheet: number, box: Dom.Box): boolean {
    // Looking for shadow roots is slow, and neither can be in one unless it has a scope.
    const isInShadow = tree.node(at).scope !== 0 || tree.node(sheet).scope !== 0;
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const stack = isInShadow ? Dom.elementsAt(x, y) : Dom.stackAt(document, x, y);
    const depthOf = (link: number): number => stack.findIndex((hit) => hit === tree.element(link));
    const own = [at, ...tree.ancestors(at)].filter((link) => !tree.holds(link, sheet));
    const depth = own.map(depthOf).find((found) => found >= 0);
    if (depthOf(sheet) < 0) return true;
    return depth === undefined ? own.some((link) => Tree.isPlaced(tree, link)) : depth < depthOf(sheet);
  }

  /** Under a backdrop, so is all that is out of view: every branch that has nothing in front of it. */
  function allBehind(tree: Tree.Tree, veil: number, behind: number[], inFront: number[]): number[] {
    const lineages = (nodes: number[]): Set<number> => new Set(nodes.flatMap((at) => [at, ...tree.ancestors(at)]));
    const [low, high] = [lineages(behind), lineages([veil, ...inFront])];
    const within = (at: number): number[] => {
      if (!high.has(at)) return tree.node(at).tag === undefined ? [] : [at];
      const isMixed = at !== veil && (low.has(at) || tree.holds(at, veil));
      return isMixed ? tree.children(at).flatMap(within) : [];
    };
    return within(0);
  }
}
