/** Runs in a page: the kinds of change. Each says whether it could be made to that element. */

import type { Survey } from "./survey.ts";

export type Kind = "removal" | "ids" | "classes" | "rewording" | "reordering" | "twins" | "wrappers";

export interface Changes {
  readonly make: Record<Kind, (element: Element) => boolean>;
  /** Lets style rules and references follow the new names, as they would in a release. */
  readonly finish: () => void;
}

export function changes(page: Survey, random: () => number): Changes {
  const WORDS = `add all apply browse change choose continue create current details explore go item latest list manage
    more my new now open options overview proceed quick review see show start summary update view your`.split(/\s+/);
  const REFERENCES = ["for", "list", "aria-controls", "aria-labelledby", "popovertarget"];
  const pick = <T>(list: readonly T[]): T | undefined => list.at(Math.floor(random() * list.length));
  const newNames = new Map<string, string>();
  const places = page.visible();

  /** `name` starts with `#` or `.`. Every use of it gets the same new one. */
  function renamed(name: string): string {
    const fresh = newNames.get(name) ?? `x${random().toString(36).slice(2, 9)}`;
    newNames.set(name, fresh);
    return fresh;
  }

  function ids(element: Element): boolean {
    const old = element.id;
    element.id = renamed(`#${old || String(random())}`);
    for (const attribute of old ? REFERENCES : []) {
      for (const user of (element.getRootNode() as ParentNode).querySelectorAll(
        `[${attribute}~="${CSS.escape(old)}"]`,
      )) {
        const named = user.getAttribute(attribute)?.split(/\s+/) ?? [];
        user.setAttribute(attribute, named.map((id) => (id === old ? element.id : id)).join(" "));
      }
    }
    return true;
  }

  function classes(element: Element): boolean {
    const old = element.classList.length > 0 ? [...element.classList] : [String(random())];
    element.setAttribute("class", old.map((name) => renamed(`.${name}`)).join(" "));
    return true;
  }

  function wrappers(element: Element): boolean {
    if (element.matches("li, dt, dd, td, th, tr, tbody, thead, tfoot, caption, legend, summary, [slot]")) return false;
    const wrapper = document.createElement(getComputedStyle(element).display.startsWith("inline") ? "span" : "div");
    element.replaceWith(wrapper);
    wrapper.append(element);
    return true;
  }

  /** Moves it, or the item that it is alone in, to another place among its siblings. */
  function reordering(element: Element): boolean {
    const siblings = [...(element.parentNode?.children ?? [])].filter(
      (other) => other !== element && page.isVisible(other),
    );
    const other = pick(siblings);
    if (!other) return element.parentElement?.matches(":not(body, html)") === true && reordering(element.parentElement);
    if (element.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) other.after(element);
    else other.before(element);
    return true;
  }

  /** An exact copy but for its ids. One in four goes near the original, and the rest anywhere on the page. */
  function twins(element: Element): boolean {
    const near = element.parentElement?.parentElement?.parentElement;
    const isNear = near && random() < 0.25;
    const place = pick(
      places.filter((other) => other.isConnected && (!isNear || (near.contains(other) && other !== near))),
    );
    if (!place) return false;
    const twin = element.cloneNode(true) as Element;
    for (const part of [twin, ...twin.querySelectorAll("[id]")]) part.removeAttribute("id");
    // A control inside another is not valid HTML.
    const beside = place.closest("a, button") ?? place;
    if (random() < 0.5) beside.before(twin);
    else beside.after(twin);
    return true;
  }

  /** A third share no word with the old label, a third gain a word, and a third have one replaced. */
  function reworded(label: string): string {
    const words = label.trim().split(/\s+/);
    const fresh = (): string => pick(WORDS.filter((word) => !label.toLowerCase().includes(word))) ?? "other";
    const style = random();
    if (style < 1 / 3) return `${fresh()} ${fresh()}`;
    words.splice(Math.floor(random() * words.length), style < 2 / 3 ? 0 : 1, fresh());
    return words.join(" ");
  }

  function rewording(element: Element): boolean {
    const root = element.getRootNode() as Document | ShadowRoot;
    const named = element
      .getAttribute("aria-labelledby")
      ?.split(/\s+/)
      .flatMap((id) => root.getElementById(id) ?? []);
    const sources = [element, ...((element as Partial<HTMLInputElement>).labels ?? []), ...(named ?? [])];
    const parts = sources.flatMap((source) => [source, ...source.querySelectorAll(":not(option, style)")]);
    const labels = parts.flatMap((part) => {
      const attributes = ["aria-label", "title", "placeholder", "alt"];
      if (part.matches("input:is([type=submit], [type=button], [type=reset])")) attributes.push("value");
      const texts = part.matches("textarea") ? [] : [...part.childNodes].filter((child) => child instanceof Text);
      return [...attributes.flatMap((name) => part.getAttributeNode(name) ?? []), ...texts];
    });
    const said = (label: Node): string => label.nodeValue?.trim() ?? "";
    const worded = labels.filter((label) => /[\p{L}\p{N}]/u.test(said(label)));
    // Every label of a control changes, and the first few of a box.
    const changed = page.isControl(element) ? worded : worded.slice(0, 2);
    const wordings = new Map(changed.map((label) => [said(label), reworded(said(label))]));
    for (const label of new Set(changed)) {
      label.nodeValue = label.nodeValue?.replace(said(label), () => wordings.get(said(label)) ?? "") ?? "";
    }
    return changed.length > 0;
  }

  /** Half the time its row or item goes with it, so that the next one slides into its place. */
  function removal(element: Element): boolean {
    const row = random() < 0.5 ? element.closest("li, tr") : null;
    (row && row.querySelectorAll("*").length < 50 ? row : element).remove();
    return true;
  }

  function restyle(rules: CSSRuleList): void {
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) {
        const either = (name: string): string => {
          const fresh = newNames.get(name.replaceAll("\\", ""));
          return fresh ? `:is(${name}, ${name.charAt(0)}${fresh})` : name;
        };
        const selector = rule.selectorText.replace(/"[^"]*"|[.#](?:[\w-]|\\.)+/g, either);
        if (selector !== rule.selectorText) rule.selectorText = selector;
      }
      const inner = rule instanceof CSSImportRule ? rule.styleSheet : (rule as Partial<CSSGroupingRule>);
      if (inner?.cssRules) restyle(inner.cssRules);
    }
  }

  function finish(): void {
    const sheets = page.roots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
    const isReadable = ({ href }: CSSStyleSheet): boolean => !href || new URL(href).origin === location.origin;
    for (const sheet of new Set(sheets.filter(isReadable))) restyle(sheet.cssRules);
    for (const animation of document.getAnimations()) animation.cancel();
  }

  return { make: { removal, ids, classes, rewording, reordering, twins, wrappers }, finish };
}
