/** The listed attributes of an element. */
namespace Attributes {
  /** These are worked out, and are no attribute of the page's. */
  type Derived = "caption" | "drawing" | "frame-path" | "labelled-by-elements";

  // A record, so that the compiler holds this list to the one in Rust.
  const LISTED: Record<Exclude<Wire.Attribute, Derived>, true> = {
    alt: true,
    "aria-checked": true,
    "aria-controls": true,
    "aria-current": true,
    "aria-disabled": true,
    "aria-expanded": true,
    "aria-haspopup": true,
    "aria-hidden": true,
    "aria-invalid": true,
    "aria-label": true,
    "aria-labelledby": true,
    "aria-level": true,
    "aria-modal": true,
    "aria-owns": true,
    "aria-placeholder": true,
    "aria-pressed": true,
    "aria-required": true,
    "aria-rowcount": true,
    "aria-selected": true,
    "aria-setsize": true,
    class: true,
    colspan: true,
    "data-agent-id": true,
    "data-cy": true,
    "data-icon": true,
    "data-method": true,
    "data-qa": true,
    "data-target": true,
    "data-test": true,
    "data-test-id": true,
    "data-testid": true,
    download: true,
    for: true,
    href: true,
    id: true,
    inert: true,
    list: true,
    multiple: true,
    name: true,
    onclick: true,
    open: true,
    placeholder: true,
    popovertarget: true,
    readonly: true,
    required: true,
    role: true,
    scope: true,
    size: true,
    src: true,
    tabindex: true,
    target: true,
    title: true,
    type: true,
  };

  /** What libraries write in place of a listed attribute. */
  const ALIASES: [Wire.Attribute, string][] = [
    ["href", "xlink:href"],
    ["data-method", "data-turbo-method hx-post hx-put hx-patch hx-delete"],
    ["aria-placeholder", "data-placeholder"],
    ["data-icon", "icon data-lucide data-feather data-mat-icon-name data-icon-name fonticon svgicon"],
    [
      "data-target",
      `data-bs-target data-drawer-target data-collapse-toggle data-dropdown-toggle data-tab data-tab-target
      data-tabs-target data-panel commandfor`,
    ],
    [
      "title",
      `data-original-title data-bs-original-title data-bs-title data-tooltip data-tooltip-content data-tip
      data-tippy-content data-balloon data-hint mattooltip tooltip`,
    ],
    [
      "onclick",
      `onmousedown onmouseup onpointerdown onpointerup ondblclick ng-click data-ng-click @click v-on:click x-on:click
      wire:click phx-click data-dismiss data-bs-dismiss`,
    ],
  ];
  /** These bind any event, and count when they name a press or none. */
  const BINDINGS = new Set(["data-action", "data-bind", "jsaction"]);
  const NAMES = new Map<string, Wire.Attribute>([
    ...Object.keys(LISTED).map((name): [string, Wire.Attribute] => [name, name as Wire.Attribute]),
    ...ALIASES.flatMap(([name, list]) => list.split(/\s+/).map((alias): [string, Wire.Attribute] => [alias, name])),
  ]);
  const ATTRIBUTE_LIMIT = 2000;
  /** Enough of an icon's outline to tell it from every other. */
  const DRAWING_LIMIT = 1000;
  const MOST_PATHS = 12;
  const PRESSED_ROLE = /^(button|gridcell|link|menuitem|option|switch|tab$|treeitem)/i;
  // Code editors and terminals that draw what was typed as ordinary text.
  const EDITOR_CLASS = /(^|\s)(CodeMirror|ace_editor|monaco-editor|xterm)(\s|$)/;

  export interface Listed {
    readonly attributes: Nodes.Attributes | undefined;
    readonly characters: number;
    readonly isEditor: boolean;
    readonly isNotable: boolean;
    readonly isPressable: boolean;
  }

  /** Many elements have the same attributes, and share one object for them. */
  export type Known = Map<string, Listed>;

  export type Entry = [Wire.Attribute, string];

  const NONE: Listed = { attributes: undefined, characters: 0, isEditor: false, isNotable: false, isPressable: false };

  /** In a private region, a tooltip or label may repeat the text, so `isWordless` drops them. */
  export function entries(element: Element, names: string[], classes: string, isWordless: boolean): Entry[] {
    const found: Entry[] = [];
    for (let at = 0; at < names.length; at += 1) {
      const own = names[+at] ?? "";
      const name = NAMES.get(own) ?? (bindsPress(element, own) ? "onclick" : undefined);
      if (name === undefined || (isWordless && Values.isWorded(name))) continue;
      const value = name === "onclick" ? "" : reported(name === "class" ? classes : Dom.attribute(element, own));
      // Bootstrap empties the title that it has taken over.
      if (name === own ? value !== "" || name !== "title" : name === "onclick" || isSpare(element, name, value)) {
        found.push([name, value]);
      }
    }
    return found;
  }

  const isSpare = (element: Element, name: string, value: string): boolean =>
    // A script may keep a field's tooltip in step with its value.
    value !== "" && !Dom.attribute(element, name) && !(name === "title" && Dom.matches(element, "input, textarea"));

  function bindsPress(element: Element, name: string): boolean {
    if (name === "data-toggle" || name === "data-bs-toggle") return Dom.attribute(element, name) !== "tooltip";
    if (!BINDINGS.has(name)) return /^(@|v-on:|x-on:|wire:)click\./.test(name);
    return /^[\w.#-]+$|\bclick\b/.test(Dom.attribute(element, name) ?? "") && !Dom.matches(element, "form");
  }

  export function shared(found: Entry[], known: Known): Listed {
    if (found.length === 0) return NONE;
    let key = "";
    for (const entry of found) key += `${entry[0]}\0${entry[1]}\0`;
    return known.get(key) ?? learn(found, key, known);
  }

  function learn(found: Entry[], key: string, known: Known): Listed {
    const attributes: Nodes.Attributes = Object.fromEntries(found);
    const { role, class: classes } = attributes;
    const listed = {
      attributes,
      characters: key.length,
      isEditor:
        (role !== undefined && /\b(textbox|searchbox)\b/i.test(role)) ||
        (classes !== undefined && EDITOR_CLASS.test(classes)),
      isNotable: /(^|\0)(role\0|alt\0|aria-(?!hidden))/.test(key),
      isPressable: attributes.onclick !== undefined || (role !== undefined && PRESSED_ROLE.test(role)),
    };
    known.set(key, listed);
    return listed;
  }

  function reported(value: string | null): string {
    return value === null || value.startsWith("data:") ? "" : Facts.shortened(value, ATTRIBUTE_LIMIT);
  }

  /** The one use of `value`: on these three types it is the author's caption, and never typed. */
  export function caption(input: Element): Entry[] {
    const isButton = Dom.matches(input, "[type=button i], [type=reset i], [type=submit i]");
    return isButton ? [["caption", reported(Dom.attribute(input, "value"))]] : [];
  }

  /** Many libraries leave no name in an icon's markup, and their icons are known by their outlines. */
  export function drawing(svg: Element): Entry[] {
    const paths = Dom.selectIn(svg, "path").slice(0, MOST_PATHS);
    const outline = paths.map((path) => Dom.attribute(path, "d")).join("");
    return outline === "" ? [] : [["drawing", outline.slice(0, DRAWING_LIMIT).toWellFormed()]];
  }

  /** An editor draws its placeholder on its first, empty paragraph. */
  export function innerPlaceholder(editor: Element): Entry[] {
    const [first] = Dom.selectIn(editor, ":scope > [data-placeholder]:first-child");
    return first ? [["aria-placeholder", reported(Dom.attribute(first, "data-placeholder"))]] : [];
  }

  /** A script can name an element's labels with no ids, which leaves the attribute empty. */
  export function scriptedLabels(element: Element, registry: Elements.Registry): Entry[] {
    const labels = Dom.attribute(element, "aria-labelledby") === "" ? Dom.labelledBy(element) : [];
    return labels.length > 0 ? [["labelled-by-elements", labels.map((label) => registry.idOf(label)).join(" ")]] : [];
  }

  export function framePath(frame: Element): Entry[] {
    const view = Dom.windowIn(frame);
    return view ? [["frame-path", Nesting.pathOf(view)]] : [];
  }

  export const isListed = (name: string): boolean => NAMES.get(name) === name;

  /** A shape is read only if its markup says that it is more than a part of a picture. */
  export function marksShape(names: string[]): boolean {
    return names.some((name) => /^(role|tabindex|aria-label|title|onclick)$/.test(NAMES.get(name) ?? ""));
  }
}
