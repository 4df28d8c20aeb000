/**
 * Marks the groups that a person chooses from: lists, radio buttons, segments, calendars and keypads. What they offer
 * is page text. Which one was pressed is a value, so a recording keeps only the group.
 */
namespace Choices {
  const KEY = /^\s*(\d{1,2}|\p{L})\s*$/u;
  const MOST_LEVELS = 7;
  /** A month has more days than this and a column more hours, and a row of page numbers has fewer. */
  const FEWEST_NUMBERS = 12;
  const FEWEST_LETTERS = 20;
  /** The share of a group's words that are keys or days. The rest are weekdays, or the letters under a digit. */
  const MOSTLY = 0.45;
  /** In pixels: the room that a heading and a display take around a calendar or a keypad. */
  const SURROUND = 200;

  /** Of a list that a field has opened. Its own buttons and links, such as "Clear", are no choices. */
  export function markList(tree: Tree.Tree, list: number): void {
    tree.mark(list, "choices");
    for (const text of Tree.texts(tree, list)) {
      const isAction = (at: number): boolean => at >= list && (Tree.isButton(tree, at) || Tree.isLink(tree, at));
      const around = tree.ancestors(text, MOST_LEVELS).filter((at) => at > list);
      // The row is pressed anywhere along it, and not only on its words.
      const row = around.findLast((at) => tree.box(at).height <= Shells.ONE_LINE);
      if (!around.some(isAction)) tree.mark(row ?? Tree.parent(tree, text), "choice");
    }
  }

  export function markGroups(tree: Tree.Tree): void {
    const radios = new Map<string, number[]>();
    const keys = new Map<number, number[]>();
    const toggles = new Map<number, number[]>();
    const add = <Key>(groups: Map<Key, number[]>, key: Key, at: number): unknown =>
      groups.get(key)?.push(at) ?? groups.set(key, [at]);
    for (const at of tree.notable) {
      const { tag, attributes, scope } = tree.node(at);
      const role = attributes?.role;
      if (role === "radiogroup" || role === "listbox") tree.mark(at, "choices");
      if (tag === "input" && attributes?.type?.toLowerCase() === "radio") {
        add(radios, `${String(scope)} ${attributes.name ?? String(tree.ancestors(at, 3).at(-1))}`, at);
      } else if (role === "radio" || role === "menuitemradio") {
        add(radios, String(tree.ancestors(at, 2).at(-1)), at);
      } else if (attributes?.["aria-pressed"] !== undefined) {
        add(toggles, Tree.parent(tree, at), at);
      } else if (tag === "table" || role === "grid") {
        months(tree, at);
      }
      if (isKey(tree, at)) for (const group of tree.ancestors(at, MOST_LEVELS)) add(keys, group, at);
    }
    for (const members of radios.values()) tree.mark(groupOf(tree, members), "choices");
    toggles.forEach((members, group) => {
      segments(tree, group, members);
    });
    keysAndDays(tree, keys);
  }

  /** The group that the markup declares, or else the smallest box that holds all of them. */
  function groupOf(tree: Tree.Tree, members: number[]): number {
    const [first = 0, last = first] = [members.at(0), members.at(-1)];
    const shared = tree.ancestors(first).filter((at) => tree.holds(at, last));
    const isDeclared = (at: number): boolean =>
      tree.node(at).tag === "fieldset" ||
      /^(grid|radiogroup)$/.test(Tree.role(tree, at)) ||
      tree.node(at).tag === "table";
    return shared.slice(0, 3).find(isDeclared) ?? shared.at(0) ?? first;
  }

  /** Buttons side by side that stay pressed. In a toolbar, or with only a picture, they are commands such as Bold. */
  function segments(tree: Tree.Tree, group: number, members: number[]): void {
    const isToolbar = [group, ...tree.ancestors(group, 2)].some((at) => Tree.role(tree, at) === "toolbar");
    if (members.length < 2 || isToolbar || members.some((at) => Tree.texts(tree, at).length === 0)) return;
    tree.mark(group, "choices");
    for (const at of members) tree.mark(at, "choice");
  }

  /** A picker's twelve months or years. */
  function months(tree: Tree.Tree, grid: number): void {
    if (tree.end(grid) - grid > 120 || !tree.ancestors(grid, MOST_LEVELS).some((at) => Tree.isPlaced(tree, at))) return;
    const words = Tree.texts(tree, grid);
    if (words.length === 12 && words.every((at) => pressed(tree, at) !== undefined)) calendar(tree, grid, words);
  }

  function face(tree: Tree.Tree, at: number): string {
    const { text, attributes } = tree.node(at);
    return text ?? attributes?.caption ?? attributes?.alt ?? attributes?.["aria-label"] ?? "";
  }

  function isKey(tree: Tree.Tree, at: number): boolean {
    const words = face(tree, at);
    return words !== "" && words.trim().length <= 2 && pressed(tree, at) !== undefined && KEY.test(words);
  }

  /** What takes a press on these words. */
  function pressed(tree: Tree.Tree, at: number): number | undefined {
    const around = [at, ...tree.ancestors(at, 3)];
    if (around.some((up) => Tree.isLink(tree, up))) return undefined;
    const isControl = (up: number): boolean =>
      Tree.isButton(tree, up) || Tree.role(tree, up) === "gridcell" || tree.node(up).attributes?.caption !== undefined;
    const isOwn = (up: number): boolean => tree.end(up) - up <= 12 && Tree.texts(tree, up).length <= 2;
    return around.findLast((up) => isOwn(up) && (isControl(up) || tree.has(up, "pointer")));
  }

  function keysAndDays(tree: Tree.Tree, keys: Map<number, number[]>): void {
    let covered = 0;
    // Outermost first, so that a keyboard is one group and not one for each row.
    for (const [outer, members] of Array.from(keys).toSorted(([one], [other]) => one - other)) {
      if (outer < covered || members.length < 3 || tree.end(outer) - outer > 20 * members.length) continue;
      const group = groupOf(tree, members);
      if (members.length < MOSTLY * Tree.texts(tree, group).length) continue;
      const faces = Array.from(new Set(members.map((at) => face(tree, at).trim())));
      const count = (kind: RegExp): number => faces.filter((words) => kind.test(words)).length;
      const isKeypad = (count(/^\d$/) === 10 && count(/^\d\d$/) <= 1) || count(/^\D$/) >= FEWEST_LETTERS;
      const isGrid = Tree.role(tree, group) === "grid" && count(/^\d/) === Tree.texts(tree, group).length;
      if (isKeypad) keypad(tree, group, members);
      else if (count(/^\d/) >= FEWEST_NUMBERS || isGrid) calendar(tree, group, members);
      else continue;
      covered = tree.end(group);
    }
  }

  /** The widget that a calendar or a keypad is the main part of. */
  function surround(tree: Tree.Tree, group: number): number {
    const own = tree.box(group);
    const fits = (at: number): boolean =>
      tree.box(at).height <= own.height + SURROUND && tree.end(at) - tree.end(group) + group - at <= 150;
    const around = tree.ancestors(group, MOST_LEVELS);
    const tooLarge = around.findIndex((at) => !fits(at) || /^(body|form|main)$/.test(tree.node(at).tag ?? ""));
    return around.slice(0, tooLarge < 0 ? undefined : tooLarge).at(-1) ?? group;
  }

  function keypad(tree: Tree.Tree, group: number, members: number[]): void {
    tree.mark(group, "keypad");
    for (const at of members) tree.mark(pressed(tree, at) ?? at, "choice");
    const widget = surround(tree, group);
    const isDisplay = (at: number): boolean =>
      !/\p{L}/u.test(tree.node(at).text ?? "") && pressed(tree, at) === undefined;
    Values.withhold(tree, Tree.texts(tree, widget).filter(isDisplay), widget);
  }

  /** A calendar opens on the chosen month, and says "selected" in the label of the chosen day. */
  function calendar(tree: Tree.Tree, group: number, members: number[]): void {
    tree.mark(group, "choices");
    for (const at of members) tree.mark(pressed(tree, at) ?? at, "choice");
    for (const at of tree.branch(group)) {
      if (Tree.texts(tree, at).length > 0) Values.reword(tree, at, () => "");
    }
    const widget = surround(tree, group);
    const showsDate = (at: number): boolean =>
      at < group && (/\d/.test(tree.node(at).text ?? "") || pressed(tree, at) !== undefined);
    const isPicker = tree.box(group).width <= 2.5 * SURROUND;
    if (isPicker) Values.withhold(tree, Tree.texts(tree, widget).filter(showsDate), widget);
  }
}
