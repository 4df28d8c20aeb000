/** What the probe reports about one element: listed attributes, and facts of style and state. */
namespace Facts {
  // A record, so that the compiler holds this list to the one in Rust.
  const LISTED: Record<Wire.Attribute, true> = {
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
    "aria-placeholder": true,
    "aria-pressed": true,
    "aria-required": true,
    "aria-selected": true,
    class: true,
    colspan: true,
    "data-icon": true,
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
    src: true,
    tabindex: true,
    title: true,
    type: true,
  };
  const ATTRIBUTES = new Set(Object.keys(LISTED));
  const WORDED_ATTRIBUTES = new Set(["alt", "aria-label", "title"]);
  const ATTRIBUTE_LIMIT = 2000;

  const CONTROLS = new Set(["button", "input", "select", "textarea"]);
  const NEVER_DRAWN = new Set(["datalist", "defs", "desc", "metadata", "symbol", "title"]);
  const PRESSABLE_CURSORS = new Set(["grab", "move", "pointer"]);
  // Code editors and terminals that draw what was typed as ordinary text.
  const EDITOR_CLASS = /(^|\s)(CodeMirror|ace_editor|monaco-editor|xterm)(\s|$)/;

  export type Attributes = NonNullable<Wire.RawNode["attributes"]>;

  /** Inside a custom select, a tooltip or label may repeat the choice, so `wordless` drops them. */
  export function attributes(element: Element, wordless: boolean): Attributes {
    const names = Dom.attributeNames(element).filter(
      (name) => ATTRIBUTES.has(name) && !(wordless && WORDED_ATTRIBUTES.has(name)),
    );
    return Object.fromEntries(names.map((name) => [name, attributeValue(element, name)]));
  }

  function attributeValue(element: Element, name: string): string {
    const value = name === "onclick" ? "" : (Dom.attribute(element, name) ?? "");
    return value.startsWith("data:") ? "" : value.slice(0, ATTRIBUTE_LIMIT).toWellFormed();
  }

  /** The one use of `value`: on these three types it is the author's caption, and never typed. */
  export function caption(input: Element): string | undefined {
    const isButton = Dom.matches(input, "[type=button i], [type=reset i], [type=submit i]");
    return isButton ? attributeValue(input, "value") : undefined;
  }

  export function ofStyle(element: Element, tag: string, style: CSSStyleDeclaration, isLaidOut: boolean): Wire.Fact[] {
    const facts: Wire.Fact[] = [];
    const display = style.display;
    if (display === "none" || NEVER_DRAWN.has(tag)) facts.push("unrendered");
    if (display === "inline" || display === "contents") facts.push("inline");
    if (!isLaidOut || display === "none") return facts;

    if (style.visibility !== "visible") facts.push("invisible");
    if (Number(style.opacity) < 0.05) facts.push("transparent");
    if (PRESSABLE_CURSORS.has(style.cursor)) facts.push("pointer");
    if (display !== "inline" && display !== "contents") {
      if (style.overflow !== "visible") facts.push("clips");
      if (style.contentVisibility === "hidden") facts.push("folded");
    }
    const position = style.position;
    if (position === "relative" || position === "sticky") {
      facts.push("relative");
    } else if (position !== "static") {
      facts.push(position === "fixed" && Dom.isFixedToViewport(element) ? "fixed" : "absolute");
      if (style.direction === "rtl") facts.push("rightToLeft");
      if (isClippedAway(style)) facts.push("clippedAway");
    }
    return facts;
  }

  function isClippedAway(style: CSSStyleDeclaration): boolean {
    return (
      /^rect\(([01]px,? ?){4}\)$/.test(style.getPropertyValue("clip")) ||
      /^inset\(([5-9]\d|100)%\)$/.test(style.clipPath)
    );
  }

  export function isIllegible(style: CSSStyleDeclaration): boolean {
    return parseFloat(style.fontSize) < 4 || parseFloat(style.textIndent) < -500;
  }

  export function ofControl(element: Element, tag: string): Wire.Fact[] {
    const facts: Wire.Fact[] = [];
    if (CONTROLS.has(tag) && Dom.matches(element, ":disabled")) facts.push("disabled");
    if (tag === "input" && Dom.matches(element, ":checked")) facts.push("checked");
    return facts;
  }

  /** `user-modify` covers `contenteditable` and design mode, unless the page's CSS overrides it. */
  export function isEditor(element: Element, tag: string, style: CSSStyleDeclaration, listed: Attributes): boolean {
    if (CONTROLS.has(tag)) return false;
    const editable = Dom.attribute(element, "contenteditable");
    return (
      style.getPropertyValue("-webkit-user-modify").startsWith("read-write") ||
      (editable !== null && !/^(false|inherit)$/i.test(editable)) ||
      /\b(textbox|searchbox)\b/i.test(listed.role ?? "") ||
      EDITOR_CLASS.test(listed.class ?? "") ||
      Dom.hasEditContext(element)
    );
  }
}
