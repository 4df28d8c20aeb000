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
  const WORDED_ATTRIBUTES = new Set(["alt", "aria-label", "aria-placeholder", "placeholder", "src", "title"]);
  const ATTRIBUTE_LIMIT = 2000;

  const CONTROLS = new Set(["button", "input", "select", "textarea"]);
  const NEVER_DRAWN = new Set(["datalist", "defs", "desc", "metadata", "symbol", "title"]);
  const PRESSABLE_CURSORS = new Set(["grab", "move", "pointer"]);
  // Code editors and terminals that draw what was typed as ordinary text.
  const EDITOR_CLASS = /(^|\s)(CodeMirror|ace_editor|monaco-editor|xterm)(\s|$)/;

  /** An opacity below this shows nothing. */
  export const FAINT = 0.05;
  /** In CSS pixels. */
  const ILLEGIBLE_BLUR = 4;
  const THIN = 4;
  export type Attributes = NonNullable<Wire.RawNode["attributes"]>;

  /** In a custom select or a private region, a tooltip or label may repeat the text, so `wordless` drops them. */
  export function attributes(element: Element, wordless: boolean): Attributes {
    const names = Dom.attributeNames(element).filter(
      (name) => ATTRIBUTES.has(name) && !(wordless && WORDED_ATTRIBUTES.has(name)),
    );
    return Object.fromEntries(names.map((name) => [name, attributeValue(element, name)]));
  }

  function attributeValue(element: Element, name: string): string {
    const value = name === "onclick" ? "" : (Dom.attribute(element, name) ?? "");
    return value.startsWith("data:") ? "" : shortened(value, ATTRIBUTE_LIMIT);
  }

  /** A cut takes the last word or number with it, since half of a secret cannot be recognised. */
  export function shortened(text: string, limit: number): string {
    if (text.length <= limit) return text.toWellFormed();
    const end = text.slice(limit - 100, limit).replace(/\S*[\d\s-]*$/, "");
    return `${text.slice(0, limit - 100)}${end}…`.toWellFormed();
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
      if (isEmptyRect(style.getPropertyValue("clip"))) facts.push("clippedAway");
    }
    return facts;
  }

  export function numbersIn(value: string): number[] {
    return (value.match(/(?<![a-z\d])-?[\d.]+(e[-+]?\d+)?/g) ?? []).map(Number);
  }

  /** How much of the element shows through `opacity` and `filter`, from 0 to 1. */
  export function strength(style: CSSStyleDeclaration): number {
    const filter = style.filter;
    if (filter === "none") return Number(style.opacity);
    if (Number(/blur\(([\d.]+)px/.exec(filter)?.at(1)) >= ILLEGIBLE_BLUR) return 0;
    return Number(style.opacity) * Number(/opacity\(([^)]+)\)/.exec(filter)?.at(1) ?? 1);
  }

  function isEmptyRect(clip: string): boolean {
    const [top = 0, right = 0, bottom = 0, left = 0] = numbersIn(clip);
    return clip.startsWith("rect") && !clip.includes("auto") && (bottom - top <= 1 || right - left <= 1);
  }

  function isEmptyPath(path: string, box: DOMRect): boolean {
    if (path.startsWith("inset(") && !path.includes("calc")) {
      const [top = "0", right = top, bottom = top, left = right] =
        path
          .split("round")
          .at(0)
          ?.match(/-?[\d.]+%?/g) ?? [];
      const share = (side: string, size: number): number => parseFloat(side) / (side.endsWith("%") ? 100 : size);
      const down = share(top, box.height) + share(bottom, box.height);
      return down >= 0.99 || share(left, box.width) + share(right, box.width) >= 0.99;
    }
    if (path.startsWith("polygon(")) {
      const isFlat = (axis: number): boolean => new Set(numbersIn(path).filter((_, at) => at % 2 === axis)).size === 1;
      return isFlat(0) || isFlat(1);
    }
    return /^(circle\(|ellipse\((\S+ )?)0(px|%)/.test(path);
  }

  /** Scaled, zoomed or turned edge-on until nothing can be read. */
  function isShrunk(style: CSSStyleDeclaration): boolean {
    const matrix = numbersIn(style.transform);
    const [a = 1, b = 0] = matrix;
    const [c = 0, d = 1] = matrix.slice(matrix.length > 6 ? 4 : 2);
    const [x = 1, y = x] = numbersIn(style.scale);
    return Math.abs((a * d - b * c) * x * y) * Number(style.zoom) ** 2 < 0.02;
  }

  /** Reading a style is the cost of the walk, so the box says first which ones could matter. */
  export function ofBox(style: CSSStyleDeclaration, box: DOMRect): Wire.Fact[] {
    const facts: Wire.Fact[] = [];
    const isThin = Math.min(box.width, box.height) <= THIN;
    const path = style.clipPath;
    if ((path !== "none" && isEmptyPath(path, box)) || (isThin && isShrunk(style))) facts.push("clippedAway");
    if (isThin && /paint|strict|content/.test(style.contain)) facts.push("clips");
    if (box.right < 0 && style.direction === "rtl") facts.push("rightToLeft");
    return facts;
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
