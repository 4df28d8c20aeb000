/** Works out which parts of the last reading the changes since then can have affected. */
namespace Affected {
  /** These style nothing unless a sheet names them. */
  const INERT_ATTRIBUTE = /^(aria-|data-)|^(alt|name|tabindex|title)$/;
  /** A rule such as `:first-child + p` looks this far. */
  const NEAR = 2;

  export interface Affected {
    /** Any style may differ, of these elements and of all that is in them. */
    readonly restyled: Map<Element, true>;
    /** The nodes of the last reading that must be read again, though some of what they hold need not. */
    readonly touched: Map<number, true>;
  }

  /** Gives nothing if anything may have changed. */
  export function since(
    tree: Tree.Tree,
    before: Survey.Survey,
    now: Survey.Survey,
    { records, targets }: Journal.Entries,
  ): Affected | undefined {
    const flipped = Survey.differences(before, now);
    const roots = Array.from(now.values());
    if (!flipped || (records.length + flipped.length > 0 && roots.some(({ reach }) => reach.isUnknown))) return;
    const countsOutside = roots.some(({ reach }) => reach.countsOutside);
    const reaches = Array.from(new Set(roots.map((root) => root.reach)));
    const restyled = new Map<Element, true>();
    const touched = new Map<number, true>();
    const searched = new Map<string, Map<Element, true>>();

    function touch(start: number): void {
      for (let at = start; at >= 0 && !touched.has(at); at = tree.walk.parents.at(at) ?? -1) touched.set(at, true);
    }

    /** What a reading does not report, such as a part of an icon, belongs to the nearest element that it does. */
    function touchAround(element: Element | null): void {
      let link = element;
      while (link && tree.indexOf(link) < 0) link = Dom.drawnParent(link);
      if (link) touch(tree.indexOf(link));
    }

    /** A table's row shares its borders with the rows next to it. */
    function touchRowsAround(node: Node): void {
      const near = [Dom.sibling(node, true), Dom.isElement(node) ? node : null, Dom.sibling(node, false)];
      for (const row of near) if (row && Dom.tag(row) === "tr") touchAround(row);
    }

    function restyle(element: Element): void {
      restyled.set(element, true);
      touchAround(element);
    }

    /** From `start` on, `start` included. A long row of siblings is searched only once for each selector. */
    function restyleSiblings(start: Node | null, isBack: boolean, selector: string | undefined, most = Infinity): void {
      if (selector === undefined) return;
      const key = `${String(isBack)} ${selector}`;
      const seen = (most === Infinity ? searched.get(key) : undefined) ?? new Map<Element, true>();
      if (most === Infinity) searched.set(key, seen);
      let sibling = start && (Dom.isElement(start) ? start : Dom.sibling(start, isBack));
      for (; sibling && seen.size < most && !seen.has(sibling); sibling = Dom.sibling(sibling, isBack)) {
        seen.set(sibling, true);
        if (Dom.matches(sibling, selector)) restyle(sibling);
      }
    }

    const reachAt = (node: Node): Reach.Reach | undefined => now.get(Dom.rootOf(node) as Dom.Root)?.reach;

    function restyleWithFollowers(element: Element): void {
      restyle(element);
      const reach = reachAt(element);
      restyleSiblings(Dom.sibling(element, false), false, reach?.near, NEAR);
      restyleSiblings(Dom.sibling(element, false), false, reach?.chained);
    }

    const isMentioned = (name: string): boolean => reaches.some(({ named }) => named.has(name));

    function mayStyle(element: Element, name: string, old: string | null): boolean {
      if (name !== "class") return !INERT_ATTRIBUTE.test(name) || isMentioned(`[${name}`);
      const [was, is] = [old, Dom.attribute(element, name)].map((classes) => classes?.split(/\s+/) ?? []);
      const changed = [was, is].flatMap((own = []) => own.filter((one) => !was?.includes(one) || !is?.includes(one)));
      // Without a doctype, a class matches in any case.
      const isLoose = isMentioned("[class") || Dom.isInQuirksMode(Dom.documentOf(element));
      return isLoose || changed.some((one) => one !== "" && isMentioned(`.${CSS.escape(one)}`));
    }

    function childrenChanged({ target, addedNodes, previousSibling, nextSibling }: MutationRecord): void {
      touchAround(Dom.isElement(target) ? target : Dom.hostOf(target as Dom.Root));
      // Only the first legend escapes a fieldset that is disabled.
      if (Dom.isElement(target) && Dom.matches(target, "fieldset:disabled")) restyle(target);
      for (const added of Array.from(addedNodes).filter(Dom.isElement)) restyled.set(added, true);
      for (const beside of [previousSibling, nextSibling]) if (beside) touchRowsAround(beside);
      const reach = reachAt(target);
      const orAll = (selector?: string): string | undefined => (countsOutside ? "*" : selector);
      restyleSiblings(previousSibling, true, reach?.near, NEAR);
      restyleSiblings(previousSibling, true, orAll(reach?.countedBack));
      restyleSiblings(nextSibling, false, reach?.near, NEAR);
      restyleSiblings(nextSibling, false, reach?.chained);
      restyleSiblings(nextSibling, false, orAll(reach?.counted));
    }

    function textChanged(text: Node): void {
      const parent = Dom.parentOf(text);
      if (!parent) return;
      // A host's own text is drawn wherever its shadow tree has a slot for it.
      if (Dom.shadowRoot(parent)) restyle(parent);
      else touchAround(parent);
    }

    for (const record of records) {
      const { type, target, attributeName, oldValue } = record;
      if (type === "childList") childrenChanged(record);
      else if (type === "characterData") textChanged(target);
      else if (mayStyle(target as Element, attributeName ?? "", oldValue)) restyleWithFollowers(target as Element);
      else touchAround(target as Element);
    }
    flipped.forEach(restyleWithFollowers);
    targets.forEach(touchAround);
    for (const { tag, element } of Array.from(touched.keys(), (at) => tree.node(at))) {
      if (element && tag === "tr") touchRowsAround(element);
    }
    for (const at of tree.unsteady) if (hasDrifted(tree, at)) touch(at);
    gainedHosts(tree).forEach(touch);
    if (tree.cut) touch(tree.size - 1);
    return { restyled, touched };
  }

  function gainedHosts({ hosts, nodes }: Tree.Tree): number[] {
    return hosts.filter((at) => {
      const { element, basis } = nodes[+at] ?? Tree.NO_NODE;
      if (!element || !basis) return false;
      return (
        basis.hasEditContext !== Dom.hasEditContext(element) || (basis.awaitsShadow && Dom.openShadowRoot(element))
      );
    });
  }

  function hasDrifted(tree: Tree.Tree, at: number): boolean {
    const { element, basis } = tree.node(at);
    if (!element || !basis) return false;
    const { drift, awaitsShadow, pane } = basis;
    if (drift === "any" || (awaitsShadow === "any" && Dom.shadowRoot(element))) return true;
    if (pane && (pane.x !== Dom.scrollLeft(element) || pane.y !== Dom.scrollTop(element))) return true;
    if (drift === undefined) return false;
    const own = Tree.movement(tree, at);
    if (!own || drift === "size") return !own;
    const outer = tree.ancestors(at).find((up) => tree.bounds(up));
    const around = outer === undefined ? undefined : Tree.movement(tree, outer);
    return !around || !Tree.isSameShift(tree, own, around);
  }
}
