/**
 * How far a change to one element can reach through the style sheets. It always reaches what is inside that element.
 * The rest is found by loosening each selector to the elements that it could be about.
 */
namespace Reach {
  /** Each but the lists is a selector. */
  export interface Reach {
    /** Any change may reach anything. */
    readonly isUnknown: boolean;
    /** Styled by the elements next to them. */
    readonly near: string | undefined;
    /** Styled by any sibling before them. */
    readonly chained: string | undefined;
    /** Styled by how many siblings come before them, or after. */
    readonly counted: string | undefined;
    readonly countedBack: string | undefined;
    /** A shadow tree styles its host, or the host's children, by their siblings. */
    readonly countsOutside: boolean;
    /** Selectors whose matches can change with no mutation of the element, and must be compared. */
    readonly states: string[];
    /** The same, for a shadow tree's host and its children. */
    readonly statesOutside: string[];
    /** The same, for the parts of the shadow trees inside. */
    readonly statesOfParts: string[];
    readonly media: string[];
    readonly hasContainers: boolean;
    /** Each class and attribute that a rule names, as `.class` or `[attribute`. */
    readonly named: Set<string>;
  }

  /** A list of `Reach` or the name of a state, and a selector or a query. */
  type Part = [string, string];

  /** These follow from the markup of the element and its ancestors. */
  const STEADY = new Set(
    `any-link disabled enabled has host is lang link not optional read-only read-write required root scope
    visited where x`.split(/\s+/),
  );
  const BY_SIBLINGS = new Map([
    ["first-child", ["near"]],
    ["last-child", ["near"]],
    ["only-child", ["near"]],
    ["nth-child", ["counted"]],
    ["nth-of-type", ["counted"]],
    ["first-of-type", ["counted"]],
    ["nth-last-child", ["countedBack"]],
    ["nth-last-of-type", ["countedBack"]],
    ["last-of-type", ["countedBack"]],
    ["only-of-type", ["counted", "countedBack"]],
  ]);
  const NAMED = /(?:[.[]|attr\()(?:[\w-]|\\[\da-f]{1,6} ?|\\.|[^ -~\s])+/g;
  const OF_INTEREST = /[+~]|(?<!:):(?!:)/;
  const CONTAINER = /@container|\dcq[a-z]/;
  const UNFORESEEABLE = /@closed;|@scope|:host-context|scroll-state\(|sibling-(index|count)\(/;
  /** Only the matches of the whole selector tell whom these affect. */
  const LOOKS_AROUND = /:has\(|:nth-[\w-]+\([^()]* of /;
  const USUAL_STATES = `:hover :active :focus :focus-visible :target :not(:defined) :indeterminate :placeholder-shown
    :invalid :user-invalid`.split(/\s+/);
  const USUAL_MEDIA = `prefers-color-scheme:dark prefers-contrast:more prefers-contrast:less prefers-reduced-motion
    prefers-reduced-transparency forced-colors hover pointer:coarse display-mode:browser`.split(/\s+/);
  /** Past this many, comparing their matches is more work than reading the page. */
  const MOST_STATES = 300;

  /** Leaves names, combinators and pseudo-classes. Brackets stay only around what is of interest itself. */
  function simplified(selector: string): string {
    const asNumber = (_: string, digits?: string, itself = ""): string =>
      `\\${(digits ?? itself.charCodeAt(0).toString(16)).padStart(6, "0")}`;
    if (!/[\\[(]/.test(selector)) return selector;
    let rest = selector
      .replaceAll(/\\(?:([\da-f]{1,6}) ?|(.))/g, asNumber)
      .replaceAll(/\[(?:"[^"]*"|[^\]"])*\]/g, ":x")
      .replaceAll(/(:nth-[\w-]+)\([^()]*\)/g, "$1")
      .replaceAll(/:state\(([\w-]+)\)/g, ":state--$1");
    for (let before = ""; before !== rest;) {
      before = rest;
      rest = rest
        .replaceAll(/:(?:is|not|where)\(((?::[\w-]+|, )+)\)/g, (_, inner: string) => inner.replaceAll(", ", ""))
        .replaceAll(/\([^():+~]*\)/g, "");
    }
    return rest;
  }

  const names = (compound: string): string => (compound.includes("|") ? "" : compound.replaceAll(/::?[\w-]+|&/g, ""));

  function stateNamed(name: string): string {
    if (name.startsWith("state--")) return `:state(${name.slice("state--".length)})`;
    if (name === "dir") return ":dir(rtl)";
    return name === "defined" ? ":not(:defined)" : `:${name}`;
  }

  function ofSelector(selector: string): Part[] {
    const crosses = /:host|::slotted/.test(selector);
    if (LOOKS_AROUND.test(selector)) {
      const kind = crosses || selector.includes("::part") ? "unknown" : "whole";
      // A reading also says what would show under the pointer.
      return [selector, Hints.asIfHovered(selector)].map((one) => [kind, Sheets.subject(one)]);
    }
    if (!OF_INTEREST.test(selector)) return [];
    const simple = simplified(selector);
    const isFar = /~|\+.*\+|:nth-|-of-type/.test(simple);
    const parts: Part[] = [];
    for (const piece of simple.split(/[(),]/)) {
      // What it must be inside. A sibling has the same ancestors, and an ancestor with no name may be a shadow host.
      let [around, last, combinator] = ["", "", ""];
      for (const token of piece.match(/[>+~]|[^ >+~]+/g) ?? []) {
        if (/[>+~]/.test(token)) {
          combinator = token;
          continue;
        }
        const isSibling = combinator === "+" || combinator === "~";
        // An escape takes one space after it as its end.
        if (!isSibling) around = last && `${around}${last}${combinator || "  "}`;
        // What follows a pseudo-element, such as a scroll bar's thumb, is a state of that.
        const compound = token.replace(/::.*/, "");
        const ofPart = /::part((?::[\w-]+)+)/.exec(token)?.at(1)?.split(":").slice(1) ?? [];
        parts.push(...ofPart.map((name): Part => ["stateOfPart", stateNamed(name)]));
        [last, combinator] = [names(compound), ""];
        const holder = around + (last || "*");
        const pseudos = (compound.match(/(?<!:):[\w-]+/g) ?? []).map((pseudo) => pseudo.slice(1));
        const kinds = pseudos.flatMap((name) => BY_SIBLINGS.get(name) ?? (STEADY.has(name) ? [] : stateNamed(name)));
        if (isSibling) kinds.push(...(isFar ? ["chained", "countedBack"] : ["near"]));
        for (const kind of kinds) {
          parts.push([kind, holder]);
          if (crosses) parts.push(kind.startsWith(":") ? ["stateOutside", kind] : ["countsOutside", ""]);
        }
      }
    }
    return parts;
  }

  function ofSheet({ text }: Sheets.Sheet): Part[] {
    const queries = (text.match(/(?<=@media )[^{]+/g) ?? []).map((query): Part => ["media", query]);
    const parts = Sheets.parse(text).flatMap(({ selectors }) => selectors.flatMap(ofSelector));
    const named = Array.from(new Set(text.match(NAMED)), (name): Part => ["named", name.replace("attr(", "[")]);
    if (UNFORESEEABLE.test(text)) parts.push(["unknown", ""]);
    if (CONTAINER.test(text)) parts.push(["container", ""]);
    return [...queries, ...parts, ...named];
  }

  function merge(parts: Part[]): Reach {
    const byKind = new Map<string, string[]>();
    for (const [kind, value] of parts) if (!byKind.get(kind)?.push(value)) byKind.set(kind, [value]);
    const all = (kind: string): string[] => Array.from(new Set(byKind.get(kind)));
    const any = (kind: string): string | undefined => (all(kind).includes("*") ? "*" : Sheets.anyOf(all(kind)));
    const pseudos = Array.from(byKind.keys()).filter((kind) => kind.startsWith(":"));
    const states = [
      ...pseudos.map((state) => `:is(${state}):is(${any(state) ?? ""})`),
      ...all("whole").map((selector) => `:is(${selector})`),
    ];
    const isUnknown = byKind.has("unknown") || states.length > MOST_STATES;
    return {
      isUnknown,
      near: any("near"),
      chained: any("chained"),
      counted: any("counted"),
      countedBack: any("countedBack"),
      countsOutside: byKind.has("countsOutside"),
      states: isUnknown ? [...USUAL_STATES, ...pseudos.map((state) => `:is(${state})`)] : states,
      statesOutside: all("stateOutside").map((state) => `:is(${state})`),
      statesOfParts: all("stateOfPart").map((state) => `:is(${state})[part]`),
      hasContainers: byKind.has("container"),
      named: new Set(byKind.get("named")),
      media: [...all("media"), ...USUAL_MEDIA.slice(0, isUnknown ? undefined : 1).map((feature) => `(${feature})`)],
    };
  }

  export const of = Sheets.digest(ofSheet, merge);
}
