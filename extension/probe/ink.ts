/** Whether text stands out from what is behind it. */
namespace Ink {
  const SVG_TEXT = new Set(["text", "textPath", "tspan"]);
  /** The most that a channel differs, out of 255, between colours that look the same. */
  const SAME_COLOUR = 10;
  /** In pixels: the blur of a shadow from which its letters cannot be made out. */
  const SMEAR = 4;
  const NO_COLOUR = "rgba(0, 0, 0, 0)";

  /** Each channel is from 0 to 255, or NaN when it is not known. */
  interface Colour {
    readonly red: number;
    readonly green: number;
    readonly blue: number;
    readonly alpha: number;
  }
  const UNKNOWN: Colour = { red: NaN, green: NaN, blue: NaN, alpha: 1 };
  const WHITE: Colour = { red: 255, green: 255, blue: 255, alpha: 1 };

  /** What lies behind an element's text, going by its ancestors alone. */
  export interface Ground {
    readonly colour: Colour;
    /** The nearest background colour as CSS gives it, to compare colours that are not sRGB. */
    readonly css: string;
    readonly isOwn: boolean;
    /** Its own background is a picture, and not a colour or a gradient. */
    readonly isPicture?: boolean;
    readonly element?: Element;
    readonly outer?: Ground;
    isDecorated?: boolean;
  }

  export function mayBeDark(page: Document): boolean {
    const root = Dom.rootElement(page);
    const head = Dom.head(page);
    const isAsked = head !== null && Dom.selectIn(head, "meta[name=color-scheme][content*=dark]").length > 0;
    return isAsked || (root !== null && getComputedStyle(root).colorScheme.includes("dark"));
  }

  export function pageGround(): Ground {
    return { colour: mayBeDark(document) ? UNKNOWN : WHITE, css: "", isOwn: false };
  }

  /** A page has few colours and uses each many times. */
  const parsedColours = new Map<string, Colour>();

  function colourOf(css: string): Colour {
    const known = parsedColours.get(css);
    if (known) return known;
    const colour = parseColour(css);
    if (parsedColours.size < 1000) parsedColours.set(css, colour);
    return colour;
  }

  function parseColour(css: string): Colour {
    const [red = NaN, green = NaN, blue = NaN, alpha = 1] = Facts.numbersIn(css);
    return css.startsWith("rgb") ? { red, green, blue, alpha } : { ...UNKNOWN, alpha };
  }

  function over(top: Colour, under: Colour): Colour {
    const { alpha } = top;
    if (alpha === 1) return top;
    const mix = (upper: number, lower: number): number => upper * alpha + lower * (1 - alpha);
    return {
      red: mix(top.red, under.red),
      green: mix(top.green, under.green),
      blue: mix(top.blue, under.blue),
      alpha: 1,
    };
  }

  function distance(one: Colour, other: Colour): number {
    return Math.max(Math.abs(one.red - other.red), Math.abs(one.green - other.green), Math.abs(one.blue - other.blue));
  }

  export function ground(element: Element, style: CSSStyleDeclaration, outer: Ground): Ground {
    const image = style.backgroundImage;
    if (image !== "none")
      return { colour: UNKNOWN, css: "", isOwn: true, isPicture: image.includes("url("), element, outer };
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
      const { alpha } = colourOf(ground.css);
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

  export const fillOf = (style: CSSStyleDeclaration): string => style.getPropertyValue("-webkit-text-fill-color");

  /** Letters with this fill have no colour. */
  export const isClear = (fill: string): boolean => colourOf(fill).alpha < Facts.FAINT;

  /** Drawn as dots, or only as a blurred shadow: the page shows that there are words, and not which. */
  export function isObscured(style: CSSStyleDeclaration, fill: string): boolean {
    if (style.getPropertyValue("-webkit-text-security") !== "none") return true;
    if (!isClear(fill)) return false;
    const shadows = style.textShadow.match(/[\d.]+px(?=,|$)/g) ?? [];
    return shadows.length > 0 && shadows.every((blur) => parseFloat(blur) >= SMEAR);
  }

  /** What keeps a person from reading the element's own text, if anything does. */
  export function ofText(tag: string, style: CSSStyleDeclaration, css: string, ground: Ground): Wire.Fact | undefined {
    if (parseFloat(style.fontSize) < 4 || parseFloat(style.textIndent) < -500) return "illegible";
    // SVG text has a fill in place of a colour, and lies over shapes that the walk skips.
    if (SVG_TEXT.has(tag)) return undefined;
    const ink = colourOf(css);
    const { alpha } = ink;
    if (alpha < Facts.FAINT) return isOutlined(style) || fillsLetters(ground) ? undefined : "illegible";
    const blends =
      distance(over(ink, ground.colour), ground.colour) <= SAME_COLOUR || (alpha === 1 && css === ground.css);
    return blends && !isOutlined(style) && !isDecorated(ground) ? "blends" : undefined;
  }
}
