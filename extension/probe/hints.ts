/** What the style sheets say that no computed style does: what a hover reveals, and where words may be drawn. */
namespace Hints {
  /** The ways to hide something. */
  export type Hiding = "display" | "visibility" | "opacity" | "place";
  type Kind = Hiding | "reacts" | "words" | "values" | "closed";

  /** Each is a selector. */
  export type Hints = Partial<Record<Kind, string>>;

  const OF_INTEREST = /:hover|[ ;{]content:|: underline/;
  const SHOWS: [Hiding, RegExp, RegExp][] = [
    ["display", /;display: (?!none)/, /;display: none/],
    ["visibility", /;visibility: visible/, /;visibility: hidden/],
    ["opacity", /;opacity: (?!0(?![.\d]))/, /;opacity: 0(?![.\d])/],
    [
      "place",
      /;(left|right|top|bottom|inset|transform|translate|scale|clip|clip-path|(max-)?(width|height)|grid-template-rows):/,
      /;(clip|clip-path|(max-)?(width|height)):/,
    ],
  ];
  const CHANGES_LOOK = /;(background|border|box-shadow|color|outline|text-decoration)/;
  /** The ranges hold the letters of every script, and no symbol or glyph of an icon font. */
  const WORDS = /;content: [^;]*?("[^"]*[A-Za-z\u00c0-\u1fff\u3040-\ud7af]|attr\(|var\()/;
  const WORD = /[A-Za-z\u00c0-\u1fff\u3040-\ud7af]\S/;
  /** In pixels. */
  const FAR = 999;
  const HOVER = /(?<!\\):hover(?![\w-])/g;
  /** Something follows the hovered element, so the rule is for another. */
  const HOVER_OF_ANOTHER = /(?<!\\):hover\S* /;
  /** A condition on how a control is set. */
  const SETTING =
    /:(checked|indeterminate|placeholder-shown|(user-)?(in)?valid)\b|\[(aria-(checked|pressed|selected|value)|data-(checked|selected|state))[^\]]*\]/g;
  /** What these draw says how a box is ticked, or repeats what is typed so that the field grows with it. */
  const BESIDE_VALUES = `:is([role~=checkbox], [role~=radio], [role~=switch], label:has([type=checkbox], [type=radio])),
    :is([role~=checkbox], [role~=radio], [role~=switch], label:has([type=checkbox], [type=radio])) *,
    :has(> :is(input, textarea, [contenteditable]))`;

  export const asIfHovered = (selector: string): string => selector.replaceAll(HOVER, ":is(*)");

  /** Whatever a selector would match if its control were set in another way. */
  function inAnySetting(selector: string): string {
    return selector.replaceAll(SETTING, ":is(*)").replaceAll(":not(:is(*))", ":is(*)");
  }

  function ofRule({ selectors, declarations }: Sheets.Rule): [Kind, string][] {
    const found: [Kind, string][] = [];
    for (const selector of selectors) {
      if (/::(before|after)$/.test(selector)) {
        if (!WORDS.test(declarations)) continue;
        const subject = Sheets.subject(selector);
        found.push(["words", subject]);
        if (inAnySetting(subject) !== subject) found.push(["values", inAnySetting(subject)]);
      } else if (!selector.includes(":hover")) {
        // Coloured and underlined, as a link is.
        if (/;color:/.test(declarations) && /;text-decoration[^;]*underline/.test(declarations))
          found.push(["reacts", selector]);
      } else {
        const isNegated = /:not\([^)]*:hover/.test(selector);
        const hovered = isNegated ? selector : asIfHovered(selector);
        const isOfAnother = HOVER_OF_ANOTHER.test(selector);
        for (const [way, shows, hides] of isOfAnother ? SHOWS : []) {
          if ((isNegated ? hides : shows).test(declarations)) found.push([way, hovered]);
        }
        if (!isOfAnother && !isNegated && CHANGES_LOOK.test(declarations)) found.push(["reacts", hovered]);
      }
    }
    return found;
  }

  function ofSheet({ rules, isClosed }: Sheets.Sheet): [Kind, string][] {
    if (isClosed) return [["closed", ":empty, a, button, label, summary, [role]"]];
    return Sheets.parse(rules.filter((rule) => OF_INTEREST.test(rule)).join("")).flatMap(ofRule);
  }

  function merge(parts: [Kind, string][]): Hints {
    const any = (...kinds: Kind[]): string | undefined =>
      Sheets.anyOf(parts.filter(([kind]) => kinds.includes(kind)).map(([, selector]) => selector));
    return {
      display: any("display"),
      visibility: any("visibility"),
      opacity: any("opacity"),
      place: any("place"),
      reacts: any("reacts"),
      values: any("values"),
      // A sheet that cannot be read may draw words anywhere. They matter most where there are no others.
      words: any("words", "closed"),
    };
  }

  export const of = Sheets.digest(ofSheet, merge);

  export function fit(element: Element, selector: string | undefined): boolean {
    return selector !== undefined && Dom.matches(element, selector);
  }

  export function mayDrawValue(element: Element, hints: Hints): boolean {
    return fit(element, hints.values) || fit(element, BESIDE_VALUES);
  }

  function isOutOfSight(style: CSSStyleDeclaration): boolean {
    const isSqueezed = style.overflow !== "visible" && [style.width, style.height].some((it) => parseFloat(it) <= 2);
    const isFar = [style.left, style.top, style.textIndent].some((it) => parseFloat(it) <= -FAR);
    return isSqueezed || isFar || style.getPropertyValue("clip") !== "auto" || style.clipPath !== "none";
  }

  /** The words that a pseudo-element shows, or else those that its author gives for its picture. */
  export function drawnWords(element: Element, pseudo: "::before" | "::after"): string | undefined {
    const style = getComputedStyle(element, pseudo);
    const content = style.content;
    if (!content.includes('"')) return undefined;
    const pieces: string[] = content.match(/url\("(?:[^"\\]|\\.)*"\)|"(?:[^"\\]|\\.)*"|\//g) ?? [];
    const slash = pieces.includes("/") ? pieces.indexOf("/") : pieces.length;
    const words = [pieces.slice(0, slash), pieces.slice(slash)].map(unquoted).find((part) => WORD.test(part));
    const display = style.display;
    const isSeen = display !== "none" && style.visibility === "visible" && Number(style.opacity) >= Facts.FAINT;
    if (words === undefined || !isSeen || parseFloat(style.fontSize) < 4 || isOutOfSight(style)) return undefined;
    const fill = Ink.fillOf(style);
    if (Ink.isClear(fill) || Ink.isObscured(style, fill) || Facts.strength(style) === 0 || Facts.isShrunk(style))
      return undefined;
    return display === "inline" ? words : ` ${words} `;
  }

  function unquoted(pieces: string[]): string {
    const strings = pieces.filter((piece) => piece.startsWith('"')).map((piece) => piece.slice(1, -1));
    // The browser writes only control characters by their numbers.
    return strings.join("").replaceAll(/\\(?:[\da-f]{1,2} |(.))/g, (_, itself?: string) => itself ?? " ");
  }
}
