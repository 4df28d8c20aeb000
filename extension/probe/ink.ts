/** Whether text stands out from what is behind it. */
namespace Ink {
  const SVG_TEXT = new Set(["text", "textPath", "tspan"]);
  /** The most that a channel differs, out of 255, between colours that look the same. */
  const SAME_COLOUR = 10;
  const NO_COLOUR = "rgba(0, 0, 0, 0)";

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
    const [red = NaN, green = NaN, blue = NaN, alpha = 1] = Facts.numbersIn(css);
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
    if (alpha < Facts.FAINT) return isOutlined(style) || fillsLetters(ground) ? [] : ["illegible"];
    const [red, green, blue] = over(ink, ground.colour);
    const [underRed, underGreen, underBlue] = ground.colour;
    const distance = Math.max(Math.abs(red - underRed), Math.abs(green - underGreen), Math.abs(blue - underBlue));
    const blends = distance <= SAME_COLOUR || (alpha === 1 && css === ground.css);
    return blends && !isOutlined(style) && !isDecorated(ground) ? ["blends"] : [];
  }
}
