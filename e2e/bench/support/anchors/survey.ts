/** Runs in a page: which elements can be targets, and the two usual ways to find one again. */

export type Outcome = "found" | "lost" | "wrong";

/** One step for each shadow root on the way. */
export interface Paths {
  readonly css: string[];
  readonly xpath: string[];
}

export interface Survey {
  readonly roots: () => (Document | ShadowRoot)[];
  readonly isVisible: (element: Element) => boolean;
  readonly visible: () => Element[];
  readonly isControl: (element: Element) => boolean;
  /** Text, a picture or a drawn box outside any control: what a note may be about. */
  readonly isContent: (element: Element) => boolean;
  readonly pathsTo: (element: Element) => Paths;
  readonly follow: (paths: Paths, truth: Element | undefined) => Record<keyof Paths, Outcome>;
}

export function survey(): Survey {
  const CONTROLS = `a[href], button, input, select, summary, textarea, [role=button], [role=checkbox], [role=combobox],
    [role=link], [role^=menuitem], [role=radio], [role=slider], [role=switch], [role=tab], [role=treeitem]`;

  function roots(root: Document | ShadowRoot = document): (Document | ShadowRoot)[] {
    return [
      root,
      ...[...root.querySelectorAll("*")].flatMap(({ shadowRoot }) => (shadowRoot ? roots(shadowRoot) : [])),
    ];
  }

  function hostOf(element: Element): Element | undefined {
    return (element.getRootNode() as Partial<ShadowRoot>).host;
  }

  function lineage(element: Element | undefined): Element[] {
    return element ? [element, ...lineage(element.assignedSlot ?? element.parentElement ?? hostOf(element))] : [];
  }

  function isVisible(element: Element): boolean {
    const isThin = ({ width, height }: DOMRect): boolean => Math.min(width, height) <= 2;
    const squeezes = (outer: Element): boolean =>
      isThin(outer.getBoundingClientRect()) &&
      !outer.matches("html, body") &&
      getComputedStyle(outer).overflow !== "visible";
    const box = element.getBoundingClientRect();
    const isOnPage = box.right + scrollX > 0 && box.bottom + scrollY > 0;
    const isDrawn = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isDrawn && isOnPage && !isThin(box) && !lineage(element).some(squeezes);
  }

  function visible(): Element[] {
    const all = roots().flatMap((root) => [...root.querySelectorAll(":not(html, body, svg *, select *)")]);
    return all.filter((element) => isVisible(element) && !element.parentElement?.isContentEditable);
  }

  function isContent(element: Element): boolean {
    if (lineage(element).some((outer) => outer.matches(CONTROLS))) return false;
    const hasWords = [...element.childNodes].some((child) => child instanceof Text && /[\p{L}\p{N}]/u.test(child.data));
    const { borderTopWidth, backgroundColor } = getComputedStyle(element);
    return (
      hasWords || element.matches("img, svg") || borderTopWidth !== "0px" || backgroundColor !== "rgba(0, 0, 0, 0)"
    );
  }

  function siblings(element: Element): Element[] {
    return [...(element.parentNode?.children ?? [])];
  }

  /** From the nearest id, as a browser's "Copy selector" does. */
  function cssPath(element: Element): string {
    if (element.id) return `#${CSS.escape(element.id)}`;
    if (element === document.documentElement) return ":root";
    const step = `${CSS.escape(element.localName)}:nth-child(${String(siblings(element).indexOf(element) + 1)})`;
    return `${element.parentElement ? cssPath(element.parentElement) : ":host"} > ${step}`;
  }

  /** From the root, as "Copy full XPath" does. */
  function xpath(element: Element): string {
    const place =
      siblings(element)
        .filter((other) => other.localName === element.localName)
        .indexOf(element) + 1;
    const step = `/*[local-name()="${element.localName}"][${String(place)}]`;
    return (element.parentElement ? xpath(element.parentElement) : "..") + step;
  }

  function pathsTo(element: Element): Paths {
    const host = hostOf(element);
    const outer = host ? pathsTo(host) : { css: [], xpath: [] };
    return { css: [...outer.css, cssPath(element)], xpath: [...outer.xpath, xpath(element)] };
  }

  function follow(paths: Paths, truth: Element | undefined): Record<keyof Paths, Outcome> {
    const outcome = (steps: string[], find: (root: ParentNode, step: string) => Node | null): Outcome => {
      let found: Node | null = null;
      for (const step of steps) {
        const root: ParentNode | null = found ? (found as Element).shadowRoot : document;
        found = root && find(root, step);
        if (!found) return "lost";
      }
      return found === truth ? "found" : "wrong";
    };
    // A shadow root cannot be an XPath's context, so each path starts by going up from a child.
    const evaluate = ({ firstElementChild: child }: ParentNode, step: string): Node | null =>
      child && document.evaluate(step, child, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
    return { css: outcome(paths.css, (root, step) => root.querySelector(step)), xpath: outcome(paths.xpath, evaluate) };
  }

  return { roots, isVisible, visible, isControl: (element) => element.matches(CONTROLS), isContent, pathsTo, follow };
}
