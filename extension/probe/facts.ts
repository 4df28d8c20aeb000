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
    "data-agent-id": true,
    "data-cy": true,
    "data-icon": true,
    "data-qa": true,
    "data-test": true,
    "data-test-id": true,
    "data-testid": true,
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
  const ATTRIBUTE_LIMIT = 2000;

  const PRESSABLE_CURSORS = new Set(["grab", "move", "pointer"]);
  // Code editors and terminals that draw what was typed as ordinary text.
  const EDITOR_CLASS = /(^|\s)(CodeMirror|ace_editor|monaco-editor|xterm)(\s|$)/;

  /** An opacity below this shows nothing. */
  export const FAINT = 0.05;
  /** In CSS pixels. */
  const ILLEGIBLE_BLUR = 2;
  const THIN = 4;

  export type Attributes = Wire.RawNode["attributes"];

  interface Listed {
    readonly attributes: Attributes;
    readonly characters: number;
  }

  /** In a private region, a tooltip or label may repeat the text, so `wordless` drops them. */
  export function attributes(element: Element, names: string[], classes: string, wordless: boolean): Listed {
    const entries: [string, string][] = [];
    let characters = 0;
    for (const name of names) {
      if (!ATTRIBUTES.has(name) || (wordless && Values.isWorded(name))) continue;
      const value = name === "onclick" ? "" : reported(name === "class" ? classes : Dom.attribute(element, name));
      characters += value.length;
      entries.push([name, value]);
    }
    return { attributes: entries.length > 0 ? Object.fromEntries(entries) : undefined, characters };
  }

  function reported(value: string | null): string {
    return value === null || value.startsWith("data:") ? "" : shortened(value, ATTRIBUTE_LIMIT);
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
    return isButton ? reported(Dom.attribute(input, "value")) : undefined;
  }

  export function ofStyle(
    element: Element,
    kind: Tags.Kind,
    style: CSSStyleDeclaration,
    isLaidOut: boolean,
  ): Wire.Fact[] {
    const facts: Wire.Fact[] = [];
    const display = style.display;
    if (display === "none" || kind.isNeverDrawn) facts.push("unrendered");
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

  export function isBlurred({ filter }: CSSStyleDeclaration): boolean {
    return Number(/blur\(([\d.]+)px/.exec(filter)?.at(1)) >= ILLEGIBLE_BLUR;
  }

  /** How much of the element shows through `opacity` and `filter`, from 0 to 1. */
  export function strength(style: CSSStyleDeclaration): number {
    const filter = style.filter;
    if (filter === "none") return Number(style.opacity);
    if (isBlurred(style)) return 0;
    return Number(style.opacity) * Number(/opacity\(([^)]+)\)/.exec(filter)?.at(1) ?? 1);
  }

  function isEmptyRect(clip: string): boolean {
    if (!clip.startsWith("rect") || clip.includes("auto")) return false;
    const [top = 0, right = 0, bottom = 0, left = 0] = numbersIn(clip);
    return bottom - top <= 1 || right - left <= 1;
  }

  function isEmptyPath(path: string, box: Dom.Box): boolean {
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
  function isShrunk({ transform, scale, zoom }: CSSStyleDeclaration): boolean {
    if (transform === "none" && scale === "none" && zoom === "1") return false;
    const matrix = numbersIn(transform);
    const [a = 1, b = 0] = matrix;
    const [c = 0, d = 1] = matrix.slice(matrix.length > 6 ? 4 : 2);
    const [x = 1, y = x] = numbersIn(scale);
    return Math.abs((a * d - b * c) * x * y) * Number(zoom) ** 2 < 0.02;
  }

  /** Reading a style is the cost of the walk, so the box says first which ones could matter. */
  export function ofBox(style: CSSStyleDeclaration, box: Dom.Box, facts: Wire.Fact[]): void {
    const isThin = Math.min(box.width, box.height) <= THIN;
    const path = style.clipPath;
    if ((path !== "none" && isEmptyPath(path, box)) || (isThin && isShrunk(style))) facts.push("clippedAway");
    if (isThin && /paint|strict|content/.test(style.contain)) facts.push("clips");
    if (box.left + box.width < 0 && style.direction === "rtl") facts.push("rightToLeft");
  }

  export function ofCase({ textTransform }: CSSStyleDeclaration): Wire.Fact | undefined {
    const isKnown = textTransform === "uppercase" || textTransform === "lowercase" || textTransform === "capitalize";
    return isKnown ? textTransform : undefined;
  }

  export function ofControl(element: Element, tag: string, facts: Wire.Fact[]): void {
    if (Dom.matches(element, ":disabled")) facts.push("disabled");
    if (tag === "input" && Dom.matches(element, ":checked")) facts.push("checked");
  }

  /** `user-modify` covers `contenteditable` and design mode, unless the page's CSS overrides it. */
  export function isEditor(element: Element, names: string[], style: CSSStyleDeclaration, listed: Attributes): boolean {
    const editable = names.includes("contenteditable") ? Dom.attribute(element, "contenteditable") : null;
    return (
      style.getPropertyValue("-webkit-user-modify").startsWith("read-write") ||
      (editable !== null && !/^(false|inherit)$/i.test(editable)) ||
      (listed?.role !== undefined && /\b(textbox|searchbox)\b/i.test(listed.role)) ||
      (listed?.class !== undefined && EDITOR_CLASS.test(listed.class))
    );
  }
}
