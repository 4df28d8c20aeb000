/** Finds the fields that a page draws itself, and withholds what they show. */
namespace Fields {
  const HOLDS_VALUE = /\b(combobox|slider|spinbutton)\b/;
  const LIST = /^(dialog|grid|listbox|menu|tree)$/;
  const DATE = /\d[/.-]\d{1,2}[/.-]\d|\d ?[年년] ?\d|\b\d{1,2}\D{1,16}\b(19|20)\d\d\b/;
  const FILE_NAME = /[^\s*,(/]\.\p{L}[\p{L}\p{N}]{1,4}(?![\p{L}\p{N}.])/u;
  /** In pixels. An input that is narrower has no room for its own value. */
  const NARROW = 40;
  /** In pixels: how far from its field a list or a tooltip opens. */
  const BESIDE = 24;

  export function withholdValues(tree: Tree.Tree): void {
    for (const at of tree.notable) {
      const { tag, attributes } = tree.node(at);
      if (tag === undefined) continue;
      const type = tag === "input" ? attributes?.type?.toLowerCase() : undefined;
      if (type === "range" || attributes?.role === "slider") slider(tree, at);
      if (type === "file") chosenFiles(tree, at);
      else if (tag === "select" || type === "hidden") replaced(tree, at);
      else if (tag === "label" && tree.bounds(at)) orphanLabel(tree, at);
      else if (Shells.isEntry(tree, at)) entry(tree, at);
      else if (attributes?.role === "tooltip") sliderTooltip(tree, at);
      else if (tag === "output") Values.withhold(tree, Tree.texts(tree, at), at);
      else if (attributes && tag !== "input" && showsValue(tree, at)) drawn(tree, at);
    }
  }

  const isExpanded = (tree: Tree.Tree, at: number): boolean => tree.node(at).attributes?.["aria-expanded"] === "true";

  /** Those outside it. A select is often named by its own value as well. */
  function labels(tree: Tree.Tree, field: number): number[] {
    const wrapping = tree.ancestors(field, 4).filter((at) => tree.node(at).tag === "label");
    const named = [...tree.labelsOf(field), ...tree.referenced(field, "aria-labelledby"), ...wrapping];
    return named.filter((at) => !tree.holds(field, at));
  }

  /** A button that opens something, and has its name from a label, says on its face what was chosen. */
  function showsValue(tree: Tree.Tree, at: number): boolean {
    const { attributes = {} } = tree.node(at);
    const opens = attributes["aria-haspopup"] ?? attributes["aria-expanded"];
    if (attributes.role === undefined && opens === undefined) return false;
    const role = Tree.role(tree, at);
    if (HOLDS_VALUE.test(role) || opens === "listbox") return true;
    if (role === "listbox") return attributes["aria-expanded"] !== undefined;
    if (opens === undefined || !Tree.isButton(tree, at) || tree.end(at) - at > 40) return false;
    const words = Tree.texts(tree, at).map((text) => tree.node(text).text);
    const isDate = words.join("").length <= 48 && DATE.test(words.join(""));
    return tree.labelsOf(at).length > 0 || ("aria-haspopup" in attributes && (isDate || labels(tree, at).length > 0));
  }

  /** A select, a slider or a part of a date that is no input. Chips may stand beside it, in a shell. */
  function drawn(tree: Tree.Tree, field: number): void {
    // Some selects call themselves a list box, and hold the real one.
    const lists = tree.branch(field).filter((at) => Tree.role(tree, at) === "listbox");
    if (lists.length === 1 && lists.includes(field) && isExpanded(tree, field)) return;
    const input = tree.branch(field).find((at) => Shells.isEntry(tree, at) && Tree.isShown(tree, at));
    const isInline = input !== undefined && Tree.centreIsIn(tree.box(input), tree.box(field));
    seal(tree, field, isInline ? input : field);
    if (!tree.bounds(field)) return;
    if (Tree.role(tree, field) !== "slider") chipsNear(tree, Shells.around(tree, field));
    if (isExpanded(tree, field)) for (const list of listsOf(tree, field)) Choices.markList(tree, list);
  }

  function entry(tree: Tree.Tree, field: number): void {
    const element = tree.element(field);
    const { attributes = {} } = tree.node(field);
    const bounds = tree.bounds(field);
    if (!element || !bounds) return;
    const isCombobox =
      Tree.role(tree, field) === "combobox" ||
      Dom.matches(
        element,
        "[aria-expanded], [aria-haspopup=listbox], [aria-autocomplete=list], [aria-autocomplete=both]",
      );
    const isUnseen = !Tree.isShown(tree, field) || Ink.isClear(Ink.fillOf(getComputedStyle(element)));
    const widgets = Shells.around(tree, field);
    const shell = Shells.of(tree, field, widgets);
    // Such an input does not show its value itself, so whatever else is in its shell does.
    const defers = isCombobox || isUnseen || "readonly" in attributes || bounds.width < NARROW;
    const isBare = isUnseen || !Shells.hasFrame(tree, field);
    if (shell !== undefined && defers && (isBare || isCombobox)) seal(tree, shell, field);
    else if (shell !== undefined && isBare) boxedWords(tree, shell, field);
    else if (isCombobox && isBare) unframed(tree, field, widgets);
    if (isUnseen || isCombobox) beneath(tree, field, widgets, isUnseen);
    chipsNear(tree, widgets);
    dateButtons(tree, widgets);

    const hasLabel = widgets.some((at) => tree.branch(at).some((inner) => tree.node(inner).tag === "label"));
    if (isCombobox && (hasLabel || "aria-label" in attributes || labels(tree, field).length > 0)) {
      // Some selects keep the chosen value in the placeholder, so that typing starts afresh.
      Values.reword(tree, field, (words, name) => (name.endsWith("placeholder") ? "" : words));
    }
    const isTypedIn = Dom.isActive(element) && (Dom.hasTypedText(element) ?? isExpanded(tree, field));
    if (isTypedIn || isExpanded(tree, field)) suggestions(tree, field, shell ?? field, isCombobox, isTypedIn);
  }

  /** Withholds all that a shell shows but its label, its buttons and the list that it has opened. */
  function seal(tree: Tree.Tree, shell: number, field: number): void {
    const [own, line] = [tree.box(shell), tree.box(field)];
    const named = labels(tree, field);
    const values: number[] = [];
    for (let at = shell + 1; at < tree.end(shell); at += 1) {
      const { tag, text } = tree.node(at);
      // A tooltip has the whole of a value that is drawn cut short.
      if (at < tree.end(field) && tag !== "input")
        Values.reword(tree, at, (words, name) => (name === "title" ? "" : words));
      if (text !== undefined) {
        if (text.trim() !== "") values.push(at);
      } else if (!tree.holds(at, field)) {
        const isLabel = tag === "label" || tag === "legend" || named.includes(at);
        const isAction = at >= tree.end(field) && Tree.isButton(tree, at) && !Shells.isChip(tree, at);
        const isList = opensOutside(tree, at, own, field === shell ? own : line);
        if (isList) Choices.markList(tree, at);
        // A select may draw its value in a `label`, but not in one that is for something.
        const isTrueLabel = tag === "label" && tree.referenced(at, "for").length > 0;
        if (isList || isTrueLabel || (field !== shell && (isLabel || isAction))) at = tree.end(at) - 1;
      }
    }
    Values.withhold(tree, values, shell);
    tree.mark(shell, "field");
  }

  function opensOutside(tree: Tree.Tree, at: number, shell: Dom.Box, line: Dom.Box): boolean {
    const isList = LIST.test(Tree.role(tree, at));
    if (!isList && !Tree.isPlaced(tree, at)) return false;
    const box = tree.box(at);
    // A slider's tooltip opens outside it too, and is far smaller than a list.
    const isOutside = !Tree.centreIsIn(box, shell) && (isList || box.width >= Math.max(shell.width / 2, 2 * NARROW));
    return Tree.isShown(tree, at) && (isOutside || (isList && box.top >= line.top + line.height - 2));
  }

  /** Plain words in the shell of an ordinary input are its label or its unit. Those in a box of their own were entered. */
  function boxedWords(tree: Tree.Tree, shell: number, field: number): void {
    const named = labels(tree, field);
    const isToken = (at: number): boolean =>
      !tree.holds(at, field) &&
      !named.includes(at) &&
      !/^(label|legend|fieldset|kbd)$/.test(tree.node(at).tag ?? "") &&
      !(at > field && Tree.isButton(tree, at)) &&
      (Shells.isDrawn(tree, at) || /^(button|option|listitem|row)$/.test(Tree.role(tree, at)) || hasButton(tree, at));
    const tokens = tree.branch(shell).filter((at) => tree.node(at).tag !== undefined && at < field && isToken(at));
    const values = new Set(tokens.flatMap((at) => Tree.texts(tree, at)));
    Values.withhold(tree, Array.from(values), shell);
    if (values.size > 0) tree.mark(shell, "field");
  }

  const hasButton = (tree: Tree.Tree, at: number): boolean =>
    tree.branch(at).some((inner) => Tree.isButton(tree, inner));

  /** A select with no frame at all still has its value on the input's line. */
  function unframed(tree: Tree.Tree, field: number, widgets: number[]): void {
    const named = labels(tree, field);
    const isOwn = (at: number): boolean =>
      tree.box(at).height <= Shells.ONE_LINE && !named.some((label) => tree.holds(at, label));
    const shell = widgets.slice(0, 4).findLast(isOwn);
    if (shell !== undefined && named.length > 0) seal(tree, shell, field);
  }

  /** A code box or a highlighted editor lays a clear input over a drawing of what was typed. */
  function beneath(tree: Tree.Tree, field: number, widgets: number[], isUnseen: boolean): void {
    const widget = widgets.slice(0, 4).find((at) => Tree.texts(tree, at).length > 0) ?? Tree.parent(tree, field);
    const own = tree.box(field);
    const named = labels(tree, field).filter((label) => !tree.holds(label, field));
    const isLabel = (at: number): boolean =>
      named.includes(at) || (/^(label|legend|button)$/.test(tree.node(at).tag ?? "") && !tree.holds(at, field));
    const isMany = tree.end(widget) - widget > Shells.MOST_NODES;
    // A long text has a node for each token, in one box as large as the input.
    const parts = isMany ? tree.children(widget) : Tree.texts(tree, widget);
    const isBeneath = (at: number): boolean => {
      const box = tree.box(at);
      const isSlot = isUnseen && !isMany && tree.node(at).text?.trim().length === 1;
      const isSameBox = Math.abs(box.left - own.left) + Math.abs(box.width - own.width) < BESIDE;
      const isUnder = Tree.centreIsIn(box, own) && box.height <= own.height + BESIDE && box.width <= own.width + BESIDE;
      return isSlot || isUnder || (isUnseen && isSameBox && Math.abs(box.top - own.top) < 4 && !tree.holds(at, field));
    };
    const isScrolled = (at: number): boolean =>
      tree.ancestors(at).some((up) => up > widget && !tree.holds(up, field) && isBeneath(up));
    const values = parts
      .filter((at) => (isBeneath(at) || isScrolled(at)) && ![at, ...tree.ancestors(at, 3)].some(isLabel))
      .flatMap((at) => Tree.texts(tree, at));
    Values.withhold(tree, values, widget);
  }

  /** Some widgets list what was entered above or below the input. */
  function chipsNear(tree: Tree.Tree, widgets: number[]): void {
    const widget = widgets.slice(0, 5).at(-1);
    if (widget === undefined) return;
    for (const at of tree.branch(widget)) {
      if (Shells.isChip(tree, at)) Values.withhold(tree, Tree.texts(tree, at), at);
    }
  }

  /** "Choose date, selected date is Jan 23" keeps its first clause. */
  function dateButtons(tree: Tree.Tree, widgets: number[]): void {
    const widget = widgets.findLast((at) => tree.box(at).height <= Shells.ONE_LINE);
    const firstClause = (words: string): string => {
      const first = words.split(/[,.:(，、。：（]/).at(0) ?? "";
      return DATE.test(words) ? (/\d/.test(first) ? "" : first) : words;
    };
    for (const at of widget === undefined ? [] : tree.branch(widget)) {
      if (Tree.isButton(tree, at)) Values.reword(tree, at, firstClause);
    }
  }

  /** A virtual list keeps an empty one for screen readers, inside the one that is drawn. */
  function listsOf(tree: Tree.Tree, field: number): number[] {
    const named = [...tree.referenced(field, "aria-controls"), ...tree.referenced(field, "aria-owns")];
    const drawnList = (list: number): number[] =>
      Tree.isShown(tree, list) ? [list] : tree.ancestors(list, 4).filter((at) => Tree.isPlaced(tree, at));
    return named.flatMap((list) => drawnList(list).slice(0, 1)).filter((list) => !tree.holds(list, field));
  }

  /** What a list offers for typed words repeats them, as in `Add "Northwick"`, or gives them away. */
  function suggestions(tree: Tree.Tree, field: number, shell: number, isCombobox: boolean, isTypedIn: boolean): void {
    const own = tree.box(shell);
    const hangsBelow = (at: number): boolean => {
      const { tag, scope } = tree.node(at);
      const mayBeList = Tree.isPlaced(tree, at) || (isCombobox && at > field && at < field + 10);
      if (!mayBeList || !tree.bounds(at) || scope !== tree.node(field).scope || tree.holds(at, field)) return false;
      const box = tree.box(at);
      const gap = box.top - own.top - own.height;
      const isAligned = box.left < own.left + own.width && box.left + box.width > own.left + own.width / 2;
      const isOffer = (text: number): boolean =>
        tree.has(Tree.parent(tree, text), "pointer") || /^(listbox|menu)$/.test(Tree.role(tree, at)) || tag === "ul";
      const words = gap > -BESIDE / 4 && gap < BESIDE && isAligned ? Tree.texts(tree, at) : [];
      return (
        words.length > 0 &&
        (Tree.isPlaced(tree, at) ? words.some(isOffer) : words.every(isOffer) && !hasButton(tree, at))
      );
    };
    const named = listsOf(tree, field).filter(
      (at) => Tree.role(tree, at) !== "" || Tree.isPlaced(tree, at) || isCombobox,
    );
    const lists =
      named.length > 0
        ? named
        : Array.from({ length: tree.size }, (_, at) => at)
            .filter(hangsBelow)
            .slice(0, 1);
    // A search box may control the page's own table of results, which stays page text.
    for (const list of lists.filter((at) => Tree.role(tree, at) === "listbox" || !holdsTable(tree, at))) {
      Choices.markList(tree, list);
      if (isTypedIn) Values.withhold(tree, Tree.texts(tree, list), list);
    }
  }

  const holdsTable = (tree: Tree.Tree, at: number): boolean =>
    tree.branch(at).some((inner) => tree.node(inner).tag === "table" || /^(table|grid)$/.test(Tree.role(tree, inner)));

  /** Older widgets hide a real select or input, and draw their own next to it or around it. */
  function replaced(tree: Tree.Tree, field: number): void {
    const outer = Tree.parent(tree, field);
    const isSelect = tree.node(field).tag === "select";
    if (!isSelect && isButtonOverList(tree, outer)) {
      seal(tree, outer, outer);
      return;
    }
    if (!tree.bounds(outer) || (isSelect && Tree.isShown(tree, field))) return;
    const next = tree.end(field) + Number(tree.node(tree.end(field)).text !== undefined);
    const beside = isSelect && tree.holds(outer, next) ? [next] : [];
    const hasButtonRole = (at: number): boolean =>
      Tree.isButton(tree, at) && !tree.node(at).attributes?.["aria-expanded"];
    const isDrawnSelect = (at: number): boolean => {
      const height = tree.bounds(at)?.height ?? Infinity;
      if (height > 2 * Shells.ONE_LINE || !Shells.isWidget(tree, at) || hasButtonRole(at)) return false;
      if (at === outer) return tree.has(at, "pointer") && tree.node(at).tag !== "label" && Shells.hasFrame(tree, at);
      const opens = (inner: number): boolean =>
        Shells.isEntry(tree, inner) || (tree.has(inner, "pointer") && !hasButtonRole(inner));
      const isOtherControl = (inner: number): boolean =>
        /^(label|select)$/.test(tree.node(inner).tag ?? "") ||
        (hasButtonRole(inner) && Tree.texts(tree, inner).length > 0);
      return tree.branch(at).some(opens) && !tree.branch(at).some(isOtherControl);
    };
    const shell = [outer, ...beside].find(isDrawnSelect);
    if (shell !== undefined) seal(tree, shell, shell);
    else if (isSelect && tree.box(field).width > NARROW) beneath(tree, field, [outer], false);
  }

  /** One button beside the hidden input, and a list of plain words or a name that says what it is. */
  function isButtonOverList(tree: Tree.Tree, widget: number): boolean {
    const { tag = "", attributes } = tree.node(widget);
    if (!Shells.isWidget(tree, widget)) return false;
    const parts = tree.children(widget).filter((at) => Tree.texts(tree, at).length > 0);
    const isList = (at: number): boolean =>
      /^[ou]l$/.test(tree.node(at).tag ?? "") && !Tree.isShown(tree, at) && !hasButton(tree, at);
    const [face, ...lists] = parts;
    if (face === undefined || !Tree.isButton(tree, face) || !lists.every(isList)) return false;
    return lists.length > 0 || /(select|picker)( |$)/i.test(`${tag} ${attributes?.class ?? ""}`);
  }

  /** The names of the files that were chosen are drawn in place of the input, or listed beside it. */
  function chosenFiles(tree: Tree.Tree, field: number): void {
    const widget = Shells.around(tree, field).slice(0, 4).at(-1);
    if (widget === undefined) return;
    const names = Tree.texts(tree, widget).filter((at) => FILE_NAME.test(tree.node(at).text ?? ""));
    Values.withhold(tree, names, widget);
  }

  /** A label with no input to name, and then one line with an arrow to press: a select with no markup that says so. */
  function orphanLabel(tree: Tree.Tree, label: number): void {
    const next = tree.end(label) + Number(tree.node(tree.end(label)).text !== undefined);
    if (tree.node(next).depth !== tree.node(label).depth || (tree.bounds(next)?.height ?? Infinity) > Shells.ONE_LINE)
      return;
    const isNative = (at: number): boolean => /^(input|label|select|textarea)$/.test(tree.node(at).tag ?? "");
    if (!Shells.isWidget(tree, next) || [...tree.branch(label).slice(1), ...tree.branch(next)].some(isNative)) return;
    if (tree.referenced(label, "for").some((at) => !tree.holds(next, at))) return;
    const face = tree.branch(next).find((at) => tree.has(at, "pointer") || Tree.isButton(tree, at));
    const words = face === undefined ? undefined : Tree.texts(tree, face).at(0);
    if (face === undefined || words === undefined) return;
    const isArrow = (at: number): boolean =>
      /[▾▼⌄˅∨]/.test(tree.node(at).text ?? "") || (at > words && /^(i|svg)$/.test(tree.node(at).tag ?? ""));
    if (tree.branch(face).some(isArrow)) seal(tree, face, face);
  }

  /** It is drawn far from its slider in the markup, and is known by saying only a number and its unit. */
  function sliderTooltip(tree: Tree.Tree, tooltip: number): void {
    const texts = Tree.texts(tree, tooltip);
    const words = texts.map((at) => tree.node(at).text).join("");
    if (/^\P{L}*\p{N}\P{L}*\p{L}{0,8}\s*$/u.test(words)) Values.withholdNumbers(tree, texts);
  }

  /** Its number is drawn on it, beside it or in its label. */
  function slider(tree: Tree.Tree, field: number): void {
    const isOtherControl = (at: number): boolean => Tree.isButton(tree, at) || tree.node(at).tag === "select";
    const isOwn = (at: number): boolean =>
      tree.box(at).height <= 2 * Shells.ONE_LINE && !tree.branch(at).some(isOtherControl);
    const widget = Shells.around(tree, field).findLast(isOwn) ?? field;
    Values.withholdNumbers(
      tree,
      [widget, ...labels(tree, field)].flatMap((at) => Tree.texts(tree, at)),
    );
    Values.reword(tree, field, (words, name) => (name === "title" && /\p{N}/u.test(words) ? "" : words));
    tree.mark(tree.ancestors(field, 2).findLast((at) => tree.holds(widget, at)) ?? field, "value");
  }
}
