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
  const SVG_TEXT = new Set(["text", "textPath", "tspan"]);

  /** An opacity below this shows nothing. */
  export const FAINT = 0.05;
  /** In CSS pixels. */
  const ILLEGIBLE_BLUR = 4;
  const THIN = 4;
  /** The most that a channel differs, out of 255, between colours that look the same. */
  const SAME_COLOUR = 10;
  const NO_COLOUR = "rgba(0, 0, 0, 0)";

  // The do-not-capture markers of session-replay tools: `.class`, `attribute` or `attribute=value`.
  // docs/privacy.md says whose each is.
  const BLOCK = setOf(`data-browser-guide-private .fs-exclude .fs-exclude-without-consent .fs-block .fs-hide .rr-block
    .sentry-block data-sentry-block .dd-privacy-hidden data-dd-privacy=hidden .ph-no-capture data-private .amp-block
    .mp-block .nr-block data-nr-block .highlight-block data-openreplay-hidden .mf-excluded .smartlook-hide
    data-sl=exclude`);
  const MASK = setOf(`.fs-mask .fs-mask-without-consent .data-hj-suppress data-hj-suppress data-hj-masked .rr-mask
    .sentry-mask data-sentry-mask .dd-privacy-mask data-dd-privacy=mask .ph-mask data-clarity-mask=true .amp-mask
    .mp-mask .nr-mask data-nr-mask .highlight-mask data-openreplay-obscured .mf-masked data-sl=mask data-cs-mask
    data-heap-redact-text data-matomo-mask .inspectlet-sensitive`);
  const UNMASK = setOf(`.fs-unmask .sentry-unmask data-sentry-unmask .dd-privacy-allow data-dd-privacy=allow
    data-clarity-unmask=true .amp-unmask .nr-unmask data-nr-unmask data-sl=unmask`);

  function setOf(words: string): Set<string> {
    return new Set(words.split(/\s+/));
  }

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

  function numbersIn(value: string): number[] {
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

  /** Red, green and blue from 0 to 255, and alpha. A channel that is not known is NaN. */
  type Colour = readonly [number, number, number, number];
  const UNKNOWN: Colour = [NaN, NaN, NaN, 1];

  /** What lies behind an element's text, going by its ancestors alone. */
  export interface Ground {
    readonly colour: Colour;
    /** The nearest background colour as CSS gives it, to compare colours that are not sRGB. */
    readonly css: string;
    readonly isOwn: boolean;
    readonly element?: Element;
    readonly outer?: Ground;
    isDecorated?: boolean;
  }

  export function pageGround(): Ground {
    const root = Dom.rootElement(document);
    const mayBeDark = root && getComputedStyle(root).colorScheme.includes("dark");
    const isAskedDark = root && Dom.matches(root, ":has(meta[name=color-scheme][content*=dark])");
    return { colour: mayBeDark || isAskedDark ? UNKNOWN : [255, 255, 255, 1], css: "", isOwn: false };
  }

  /** A page has few colours and uses each many times. */
  const parsedColours = new Map<string, Colour>();

  function colourOf(css: string): Colour {
    const colour = parsedColours.get(css) ?? parseColour(css);
    if (parsedColours.size < 1000) parsedColours.set(css, colour);
    return colour;
  }

  function parseColour(css: string): Colour {
    const [red = NaN, green = NaN, blue = NaN, alpha = 1] = numbersIn(css);
    return css.startsWith("rgb") ? [red, green, blue, alpha] : [NaN, NaN, NaN, alpha];
  }

  function over([red, green, blue, alpha]: Colour, [underRed, underGreen, underBlue]: Colour): Colour {
    const mix = (top: number, under: number): number => (alpha === 1 ? top : top * alpha + under * (1 - alpha));
    return [mix(red, underRed), mix(green, underGreen), mix(blue, underBlue), 1];
  }

  export function ground(element: Element, style: CSSStyleDeclaration, outer: Ground): Ground {
    if (style.backgroundImage !== "none") return { colour: UNKNOWN, css: "", isOwn: true, element, outer };
    const css = style.backgroundColor;
    if (css === NO_COLOUR) return { colour: outer.colour, css: outer.css, isOwn: false, element, outer };
    return { colour: over(colourOf(css), outer.colour), css, isOwn: true, element, outer };
  }

  /** A pseudo-element, an inner shadow or a blend mode may put another colour behind the text. */
  function isDecorated(ground: Ground): boolean {
    const { element, outer } = ground;
    if (!element || !outer) return false;
    const paints = (pseudo: string): boolean => {
      const { content, position, backgroundColor, backgroundImage } = getComputedStyle(element, pseudo);
      return (
        content !== "none" && position !== "static" && (backgroundColor !== NO_COLOUR || backgroundImage !== "none")
      );
    };
    if (ground.isDecorated === undefined) {
      const { boxShadow, mixBlendMode, backdropFilter } = getComputedStyle(element);
      const isMixed = boxShadow.includes("inset") || mixBlendMode !== "normal" || backdropFilter !== "none";
      const [, , , alpha] = colourOf(ground.css);
      const showsOuter = !ground.isOwn || alpha < 1;
      ground.isDecorated = isMixed || paints("::before") || paints("::after") || (showsOuter && isDecorated(outer));
    }
    return ground.isDecorated;
  }

  /** `background-clip: text` draws letters that have no colour of their own. */
  function fillsLetters({ element, isOwn, outer }: Ground): boolean {
    if (!element || !outer) return false;
    return (isOwn && getComputedStyle(element).backgroundClip.includes("text")) || fillsLetters(outer);
  }

  function isOutlined(style: CSSStyleDeclaration): boolean {
    return style.textShadow !== "none" || parseFloat(style.getPropertyValue("-webkit-text-stroke-width")) > 0;
  }

  /** What keeps a person from reading the element's own text, if anything does. */
  export function ofText(tag: string, style: CSSStyleDeclaration, ground: Ground): Wire.Fact[] {
    const isDotted = style.getPropertyValue("-webkit-text-security") !== "none";
    if (isDotted || parseFloat(style.fontSize) < 4 || parseFloat(style.textIndent) < -500) return ["illegible"];
    // SVG text has a fill in place of a colour, and lies over shapes that the walk skips.
    if (SVG_TEXT.has(tag)) return [];
    const css = style.getPropertyValue("-webkit-text-fill-color");
    const ink = colourOf(css);
    const [, , , alpha] = ink;
    if (alpha < FAINT) return isOutlined(style) || fillsLetters(ground) ? [] : ["illegible"];
    const [red, green, blue] = over(ink, ground.colour);
    const [underRed, underGreen, underBlue] = ground.colour;
    const distance = Math.max(Math.abs(red - underRed), Math.abs(green - underGreen), Math.abs(blue - underBlue));
    const blends = distance <= SAME_COLOUR || (alpha === 1 && css === ground.css);
    return blends && !isOutlined(style) && !isDecorated(ground) ? ["blends"] : [];
  }

  /** Its classes and data attributes, written as in the lists of markers. One long selector would be slower. */
  function marksOf(element: Element): string[] {
    const marks: string[] = [];
    for (const name of Dom.attributeNames(element)) {
      if (name === "class") {
        for (const word of (Dom.attribute(element, name) ?? "").split(/\s+/)) marks.push(`.${word}`);
      } else if (name.startsWith("data-")) {
        marks.push(name, `${name}=${(Dom.attribute(element, name) ?? "").slice(0, 10).toLowerCase()}`);
      }
    }
    return marks;
  }

  /** What the site's own marker on this element asks for. The strictest one wins. */
  export function privacy(element: Element): "block" | "mask" | "unmask" | undefined {
    const marks = marksOf(element);
    if (marks.some((mark) => BLOCK.has(mark))) return "block";
    if (marks.some((mark) => MASK.has(mark))) return "mask";
    return marks.some((mark) => UNMASK.has(mark)) ? "unmask" : undefined;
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
