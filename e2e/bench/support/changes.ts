/** Changes to a page that nobody wrote it for. Each function runs in the page, so it uses nothing from outside itself. */

/** What happens between two questions most often. */
export const LOCAL_CHANGES = ["row", "menu", "text"] as const;

/** The rest are chosen to reach far, or to leave no mutation record. */
export const ALL_CHANGES = [
  ...LOCAL_CHANGES,
  ...["prepend", "remove", "move", "class", "attribute", "style", "empty", "private", "tick", "focus", "scroll"],
  ...["popover", "shadow", "animate", "rule", "nothing"],
] as const;

export type Change = (typeof ALL_CHANGES)[number];

/** Makes one change of this kind, and says what it was. `random` gives numbers from 0 up to 1. */
export function change(kind: Change, random: () => number): string {
  const within = (root: ParentNode): Element[] =>
    Array.from(root.querySelectorAll("*")).flatMap((it) => [it, ...(it.shadowRoot ? within(it.shadowRoot) : [])]);
  const all = within(document.body).filter((it) => !it.matches("script, style")) as HTMLElement[];
  const pick = <Item>(items: readonly Item[]): Item | undefined => items[Math.floor(random() * items.length)];
  const isShown = (it: Element): boolean => it.checkVisibility({ visibilityProperty: true });
  const shown = (selector = "*"): HTMLElement[] => all.filter((it) => it.matches(selector) && isShown(it));
  const small = (selector?: string): HTMLElement | undefined =>
    pick(shown(selector).filter((it) => it.getElementsByTagName("*").length < 40));
  const wordsIn = (it: Element): Text | undefined =>
    Array.from(it.childNodes).find((node): node is Text => node instanceof Text && node.data.trim().length > 1);
  const STYLES = `display:none|float:left|float:right;width:120px;height:90px|position:absolute|position:fixed;top:40px
    |position:sticky;top:0|position:relative;top:7px|width:37%|height:13.3px;overflow:hidden|height:60px;overflow:auto
    |opacity:0|visibility:hidden|color:white|font-size:21.7px|margin:9.6px|padding-left:11%|cursor:pointer|columns:2
    |display:contents|display:flex|display:grid;grid-template-columns:1fr 2fr|text-align:right|direction:rtl|`.split(
    "|",
  );
  const ATTRIBUTES = `hidden= open= disabled= aria-expanded=true aria-selected=true aria-label=Renamed data-state=open
    title=Tip role=button lang=de contenteditable=true inert=`.split(/\s+/);

  const on = (it: HTMLElement | undefined, make: (it: HTMLElement) => unknown): string => {
    if (!it) return `${kind}: nothing to change`;
    const start = it.outerHTML.slice(0, 90);
    return `${kind} ${JSON.stringify(make(it))}: ${start}`;
  };
  switch (kind) {
    case "row":
      return on(small("tr:has(td), li") ?? small("p, div"), (it) => {
        it.after(it.cloneNode(true));
      });
    case "menu": {
      const isClosed = (it: HTMLElement): boolean =>
        !isShown(it) && it.parentElement !== null && isShown(it.parentElement);
      const menus = all.filter((it) => isClosed(it) && it.querySelector("a, button, [role^=menuitem]"));
      return on(pick(menus) ?? small("a, button"), (it) => {
        it.style.cssText += ";display:block!important;visibility:visible!important";
        it.previousElementSibling?.setAttribute("aria-expanded", "true");
      });
    }
    case "text":
      return on(pick(shown().filter(wordsIn)), (it) => wordsIn(it)?.appendData(" and more".repeat(1 + random() * 8)));
    case "prepend":
      return on(small(), (it) => it.parentNode?.prepend(it.cloneNode(true)));
    case "remove":
      return on(small(), (it) => {
        it.remove();
      });
    case "move":
      return on(small(), (it) => (it.nextElementSibling ?? it.previousElementSibling)?.after(it));
    case "class": {
      const name = pick(Array.from(pick(all)?.classList ?? [])) ?? pick(["active", "open", "show", "unheard-of"]) ?? "";
      return on(random() < 0.1 ? document.body : pick(shown()), (it) => [name, it.classList.toggle(name)]);
    }
    case "attribute": {
      const [name = "", value = ""] = pick(ATTRIBUTES)?.split("=") ?? [];
      return on(small(), (it) => [name, it.toggleAttribute(name) && (it.setAttribute(name, value), true)]);
    }
    case "style":
      return on(pick(shown().slice(3)), (it) => (it.style.cssText = pick(STYLES) ?? ""));
    case "empty":
      return on(small(), (it) => (it.textContent = ""));
    case "private":
      return on(small(), (it) => it.classList.toggle(pick(["fs-mask", "fs-exclude"]) ?? ""));
    case "tick":
      return on(pick(all.filter((it) => it.matches("[type=checkbox], [type=radio]"))), (it) => {
        (it as HTMLInputElement).checked = !(it as HTMLInputElement).checked;
      });
    case "focus":
      return on(pick(shown("a[href], button, input")), (it) => {
        it.focus();
      });
    case "scroll": {
      const panes = shown().filter((it) => it.scrollHeight > it.clientHeight + 9 && it.clientHeight > 0);
      return on(pick([document.documentElement, ...panes]), (it) => {
        it.scrollTo({ top: random() * it.scrollHeight, behavior: "instant" });
      });
    }
    case "popover":
      return on(pick(all.filter((it) => it.popover)) ?? small("div"), (it) =>
        it.popover ? it.togglePopover() : (it.popover = "manual"),
      );
    case "shadow":
      return on(small("div:not(.hosting)"), (it) => {
        if (!it.shadowRoot) it.attachShadow({ mode: "open" }).innerHTML = "<b>Inside</b><slot></slot>";
      });
    case "animate":
      return on(small(), (it) => {
        it.animate({ opacity: [0, 0], paddingTop: ["9px", "9px"] }, { duration: 1e7 }).pause();
      });
    case "rule":
      return on(small(), (it) => {
        const far = pick([" + *", " ~ *", ":nth-child(odd)", ":last-child", ":has(> a)", ":empty", ":focus + *"]) ?? "";
        const rule = `${it.localName}${far} { ${pick(["color: white", "margin-left: 5px", "cursor: pointer"]) ?? ""} }`;
        return [rule, document.styleSheets[0]?.insertRule(rule, document.styleSheets[0].cssRules.length)];
      });
    case "nothing":
      return kind;
  }
}

/** Mulberry32. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const again = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((again ^ (again >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Source that defines `change`, and `random` from this seed. The TypeScript loader wraps named functions in `__name`. */
export function changesSource(seed: number): string {
  return `globalThis.__name = (named) => named;
    globalThis.change = ${String(change)}; globalThis.random = (${String(seeded)})(${String(seed)});`;
}
