/** The page's style sheets as text. No event tells of a script that edits one, so each reading takes them anew. */
namespace Sheets {
  const PIECES = /"[^"\\]*(?:\\.[^"\\]*)*"|\\.|[{};]|[^{};"\\]+/gs;
  const SELECTOR_PIECES = /"[^"\\]*(?:\\.[^"\\]*)*"|\\.|[(),]|[^(),"\\]+/gs;
  /** Of the sheets that are remembered. A page that adds rule after rule leaves many behind. */
  const MOST_CHARACTERS = 8_000_000;
  const MOST_DIGESTS = 500;
  /** Nested lists of selectors multiply. */
  const MOST_SELECTORS = 64;

  /** There is one object for each text. */
  export interface Sheet {
    readonly serial: number;
    /** Each rule at the top level. */
    readonly rules: string[];
    readonly text: string;
    /** From another origin. It is closed to the page's scripts too, so it stays as it is. */
    readonly isClosed: boolean;
  }

  /** The sheets that apply in a document or a shadow root. */
  export type Library = (root: Dom.Root) => Sheet[];

  export interface Rule {
    /** With the rules around it worked in. */
    readonly selectors: string[];
    readonly declarations: string;
  }

  const byText = new Map<string, Sheet>();
  let characters = 0;
  let serials = 0;

  function learn(text: string, rules: string[], isClosed: boolean): Sheet {
    const sheet = { serial: (serials += 1), rules, text, isClosed };
    characters += text.length;
    byText.set(text, sheet);
    return sheet;
  }

  /** It holds until the page next runs. */
  export function library(): Library {
    if (characters > MOST_CHARACTERS) {
      byText.clear();
      characters = 0;
    }
    const bySource = new Map<CSSStyleSheet, Sheet[]>();
    const byRoot = new Map<Dom.Root, Sheet[]>();

    function withImports(source: CSSStyleSheet): Sheet[] {
      const known = source.disabled ? [] : bySource.get(source);
      if (known) return known;
      const list = rulesOf(source);
      const own = Array.from(list ?? []);
      const media = source.media.mediaText;
      const rules = [media ? `@media ${media} {}` : "", list ? "" : "@closed;", ...own.map((rule) => rule.cssText)];
      const text = rules.join("");
      const sheet = byText.get(text) ?? learn(text, rules, !list);
      const imports = text.includes("@import") ? own.map((rule) => (rule as Partial<CSSImportRule>).styleSheet) : [];
      const sheets = [...imports.flatMap((imported) => (imported ? withImports(imported) : [])), sheet];
      bySource.set(source, sheets);
      return sheets;
    }

    return (root) => {
      const sheets = byRoot.get(root) ?? Dom.styleSheets(root).flatMap(withImports);
      byRoot.set(root, sheets);
      return sheets;
    };
  }

  function rulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
    try {
      return sheet.cssRules;
    } catch {
      return undefined;
    }
  }

  /** A function of a root's sheets that works through each sheet once, and through each list of them once. */
  export function digest<Part, Whole>(
    ofSheet: (sheet: Sheet) => Part[],
    merge: (parts: Part[]) => Whole,
  ): (sheets: Sheet[]) => Whole {
    const parts = new WeakMap<Sheet, Part[]>();
    const wholes = new Map<string, Whole>();
    function partsOf(sheet: Sheet): Part[] {
      const own = parts.get(sheet) ?? ofSheet(sheet);
      parts.set(sheet, own);
      return own;
    }
    return (sheets) => {
      const key = sheets.map((sheet) => sheet.serial).join();
      const whole = wholes.get(key) ?? merge(sheets.flatMap(partsOf));
      if (wholes.size >= MOST_DIGESTS) wholes.clear();
      wholes.set(key, whole);
      return whole;
    };
  }

  /** The style rules in text that the browser has written, however deep in other rules. */
  export function parse(text: string): Rule[] {
    const rules: Rule[] = [];
    const outer: Rule[] = [];
    let selectors: string[] = [];
    let declarations = "";
    let words = "";
    for (const piece of text.match(PIECES) ?? []) {
      if (piece === "{") {
        outer.push({ selectors, declarations });
        selectors = nested(words.trim(), selectors);
        declarations = "";
      } else if (piece === "}") {
        if (selectors.length > 0) rules.push({ selectors, declarations });
        ({ selectors, declarations } = outer.pop() ?? { selectors: [], declarations: "" });
      } else if (piece === ";") {
        declarations += `;${words.trim()}`;
      } else {
        words += piece;
        continue;
      }
      words = "";
    }
    return rules;
  }

  function nested(prelude: string, outer: string[]): string[] {
    if (prelude.startsWith("@")) return outer;
    const own = prelude.includes(",") ? listed(prelude) : [prelude];
    if (outer.length === 0) return own;
    const canSpellOut = own.length * outer.length <= MOST_SELECTORS;
    return own.flatMap((selector) =>
      canSpellOut && /^&[^&]*$/.test(selector)
        ? outer.map((parent) => parent + selector.slice(1))
        : selector.replaceAll(/(?<!\\)&/g, () => `:is(${outer.join()})`),
    );
  }

  function listed(list: string): string[] {
    const selectors: string[] = [];
    let selector = "";
    let depth = 0;
    for (const piece of list.match(SELECTOR_PIECES) ?? []) {
      depth += Number(piece === "(") - Number(piece === ")");
      if (piece === "," && depth === 0) selectors.push(selector.trim());
      selector = piece === "," && depth === 0 ? "" : selector + piece;
    }
    return [...selectors, selector.trim()];
  }

  /** The element that a selector of a pseudo-element styles. */
  export function subject(selector: string): string {
    return selector.replace(/(^|[ >+~])::[\w-]+$/, "$1*").replace(/::[\w-]+$/, "");
  }

  /** One selector that never throws, or nothing for an empty list. */
  export function anyOf(selectors: string[]): string | undefined {
    return selectors.length === 0 ? undefined : `:is(${Array.from(new Set(selectors)).join()})`;
  }
}
