/**
 * Reading styles is most of a walk's time, and a large page repeats itself. Two elements have the same styles if their
 * parents do, their markup is alike, and no rule can tell them apart by a state or by their siblings.
 */
namespace Cousins {
  /** On a smaller page, working through the sheets costs more than it saves. */
  export const FEWEST_ELEMENTS = 4000;
  /** Each is a search of the whole page. */
  const MOST_SELECTORS = 150;
  /** The value of one of these styles nothing unless a sheet names it. */
  const INERT = /^(aria-|data-)|^(alt|for|name|rel|role|tabindex|target)$/;
  /** These differ from element to element, so the rules that name them are tried one by one. */
  const VARIED = /^(href|id|src|title)$/;
  const TELLS_APART = /[+~#]|:(first|last|only|nth)-|\[(href|id|src|title)\b/;
  /** Such rules move boxes, and every box is measured anyway. */
  const ONLY_LAYS_OUT =
    /^(;((margin|padding|flex|grid|align|justify|m(in|ax)-)[\w-]*|border[\w-]*radius|width|height|gap|clear):[^;]*)*$/;

  const selectorsOf = Sheets.digest(
    ({ rules }) =>
      Sheets.parse(rules.filter((rule) => TELLS_APART.test(rule)).join(""))
        .filter(({ declarations }) => !ONLY_LAYS_OUT.test(declarations))
        .flatMap(({ selectors }) => selectors.filter((selector) => TELLS_APART.test(selector)).map(Sheets.subject)),
    (selectors) => Array.from(new Set(selectors)),
  );

  /** Tells an element from its cousins. Nothing for one whose styles must be read. */
  export type KeyOf = (element: Element, kind: Tags.Kind, names: string[], classes: string) => string | undefined;

  /** For the top document. Nothing if its sheets may tell any two elements apart. */
  export function keys({ reach, matches, animations }: Survey.OfRoot, sheets: Sheets.Sheet[]): KeyOf | undefined {
    const selectors = selectorsOf(sheets);
    if (reach.isUnknown || reach.hasContainers || selectors.length > MOST_SELECTORS) return undefined;
    const animated = new Set(Array.from(animations.keys(), Survey.targetOf));
    const matched = new Map<Element, string>();
    [...matches, ...selectors.map((selector) => Dom.select(document, `:is(${selector})`))].forEach((elements, at) => {
      for (const element of elements) matched.set(element, `${matched.get(element) ?? ""} ${String(at)}`);
    });
    const inert = new Map<string, boolean>();
    function isInert(name: string): boolean {
      const answer = inert.get(name) ?? (VARIED.test(name) || (INERT.test(name) && !reach.named.has(`[${name}`)));
      inert.set(name, answer);
      return answer;
    }

    return (element, kind, names, classes) => {
      if (!kind.hasCousins || animated.has(element)) return undefined;
      let key = `${kind.tag}${matched.get(element) ?? ""}\0${classes}`;
      for (const name of names) {
        if (name === "class") continue;
        // No other attribute is read, since it may hold what was typed.
        if (!isInert(name) && name !== "style" && !Attributes.isListed(name)) return undefined;
        key += isInert(name) ? `\0${name}` : `\0${name}=${Dom.attribute(element, name) ?? ""}`;
      }
      return key;
    };
  }
}
