/** The facts of one element's style and state. */
namespace Facts {
  const PRESSABLE_CURSORS = new Set(["grab", "move", "pointer"]);

  /** An opacity below this shows nothing. */
  export const FAINT = 0.05;
  /** In CSS pixels. */
  const ILLEGIBLE_BLUR = 2;
  const THIN = 4;

  /** A cut takes the last word or number with it, since half of a secret cannot be recognised. */
  export function shortened(text: string, limit: number): string {
    if (text.length <= limit) return text.toWellFormed();
    const end = text.slice(limit - 100, limit).replace(/\S*[\d\s-]*$/, "");
    return `${text.slice(0, limit - 100)}${end}…`.toWellFormed();
  }

  /** For an element that is laid out. */
  export function ofStyle(style: CSSStyleDeclaration, isInline: boolean, known: Nodes.FactSet): Nodes.FactSet {
    let facts = known;
    if (style.visibility !== "visible") facts = facts.plus("invisible");
    if (PRESSABLE_CURSORS.has(style.cursor)) facts = facts.plus("pointer");
    if (!isInline) {
      if (style.overflow !== "visible") facts = facts.plus("clips");
      const contents = style.contentVisibility;
      if (contents !== "visible") facts = facts.plus(contents === "hidden" ? "folded" : "lazy");
    }
    const position = style.position;
    if (position === "static") return facts;
    if (position === "relative") return facts.plus("relative");
    if (position === "sticky") return facts.plus("relative").plus("sticky");
    // Whether it is truly fixed depends on the element's ancestors.
    facts = position === "fixed" ? facts.plus("sticky") : facts.plus("absolute");
    if (style.direction === "rtl") facts = facts.plus("rightToLeft");
    return isEmptyRect(style.getPropertyValue("clip")) ? facts.plus("clippedAway") : facts;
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
  export function isShrunk({ transform, scale, zoom }: CSSStyleDeclaration): boolean {
    if (transform === "none" && scale === "none" && zoom === "1") return false;
    const matrix = numbersIn(transform);
    const [a = 1, b = 0] = matrix;
    const [c = 0, d = 1] = matrix.slice(matrix.length > 6 ? 4 : 2);
    const [x = 1, y = x] = numbersIn(scale);
    return Math.abs((a * d - b * c) * x * y) * Number(zoom) ** 2 < 0.02;
  }

  /** Reading a style is the cost of the walk, so the box says first which ones could matter. */
  export function ofBox(
    { style, clipPath: path }: { style: CSSStyleDeclaration; clipPath: string },
    box: Dom.Box,
    scrollX: number,
    known: Nodes.FactSet,
  ): Nodes.FactSet {
    let facts = known;
    const isThin = Math.min(box.width, box.height) <= THIN;
    if ((path !== "none" && isEmptyPath(path, box)) || (isThin && isShrunk(style))) facts = facts.plus("clippedAway");
    if (isThin && /paint|strict|content/.test(style.contain)) facts = facts.plus("clips");
    return box.left + scrollX + box.width < 0 && style.direction === "rtl" ? facts.plus("rightToLeft") : facts;
  }

  /** A rule under a heading, or between rows, is no frame. */
  export function isFramed(style: CSSStyleDeclaration): boolean {
    return style.borderRightWidth !== "0px" && style.borderLeftWidth !== "0px" && style.borderBottomWidth !== "0px";
  }

  export function ofCase({ textTransform }: CSSStyleDeclaration): Wire.Fact | undefined {
    const isKnown = textTransform === "uppercase" || textTransform === "lowercase" || textTransform === "capitalize";
    return isKnown ? textTransform : undefined;
  }

  export function ofControl(element: Element, tag: string, known: Nodes.FactSet): Nodes.FactSet {
    const facts = Dom.matches(element, ":disabled") ? known.plus("disabled") : known;
    return tag === "input" && Dom.matches(element, ":checked") ? facts.plus("checked") : facts;
  }

  export function saysEditable(element: Element, names: string[]): boolean {
    const editable = names.includes("contenteditable") ? Dom.attribute(element, "contenteditable") : null;
    return editable !== null && !/^(false|inherit)$/i.test(editable);
  }
}
