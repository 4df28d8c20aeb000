/**
 * What a reading relied on that can change with no mutation record and no event, as when a script
 * edits a style sheet, ticks a box or attaches a shadow root. Checking it is cheaper than reading.
 */
namespace Fingerprint {
  const STATES = `:hover :active :focus :focus-visible :target :popover-open :modal :fullscreen :not(:defined)
    input:checked input:indeterminate`.split(/\s+/);
  const FRAMES_AND_STATES = ["iframe", "frame", "object", ...STATES].join(",");
  const MEDIA = `prefers-color-scheme:dark prefers-contrast:more prefers-contrast:less prefers-reduced-motion
    prefers-reduced-transparency forced-colors hover pointer:coarse display-mode:browser`.split(/\s+/);
  /** A rule costs about as much to compare as an element does to read. This many are cheap on any page. */
  const FEW_RULES = 500;
  /** In pixels. A box is measured in single precision, so its size can differ by this much from place to place. */
  const ROUNDING = 0.01;

  /** What the walk found at one element. */
  export interface Visit {
    readonly element: Element;
    /** Absent for an element that is not laid out. */
    readonly box: Dom.Box | undefined;
    /** Absent for an element that can have none. */
    readonly hasEditContext: boolean | undefined;
    /** It could have one. */
    readonly lacksShadowRoot: boolean;
  }

  export interface Fingerprint {
    passed(visit: Visit): void;
    /** Notes the rest, for these roots and each new visit. The page must not have run since the walk was there. */
    complete(roots: Dom.Root[]): void;
    /** After this it never holds. */
    invalidate(): void;
    /** False on any doubt. */
    holds(): Promise<boolean>;
  }

  /** Values that are compared one by one, objects by identity. */
  type Marks = unknown[];

  /** How far the page's own scrolling has moved its boxes. */
  interface Shift {
    readonly x: number;
    readonly y: number;
  }

  export function create(): Fingerprint {
    const visits: Visit[] = [];
    /** One for each visit. With the box, it shows most changes of style whatever caused them. */
    const shown: boolean[] = [];
    const roots = new Map<Dom.Root, Marks>();
    let view: Marks | undefined;
    const origin = { x: scrollX, y: scrollY };
    const sheets = new Map<CSSStyleSheet, string>();
    let rules = 0;
    let isWorthChecking = true;

    function complete(more: Dom.Root[]): void {
      view ??= marksOfView();
      const mostRules = FEW_RULES + Math.max(visits.length, Dom.elementCount());
      for (const root of more) {
        for (const sheet of sheetsOf(root)) rules += sheets.has(sheet) ? 0 : (rulesOf(sheet)?.length ?? 0);
        isWorthChecking &&= rules <= mostRules;
        if (isWorthChecking) roots.set(root, marksOfRoot(root, sheets));
      }
      if (isWorthChecking) for (const { element } of visits.slice(shown.length)) shown.push(Dom.isShown(element));
    }

    async function holds(): Promise<boolean> {
      if (!isWorthChecking || !view || !areSame(view, marksOfView())) return false;
      const slices = Slices.begin();
      const sheetsNow = new Map<CSSStyleSheet, string>();
      for (const [root, marks] of roots) {
        if (!areSame(marks, marksOfRoot(root, sheetsNow))) return false;
        if (slices.isOver()) await slices.letPageRun();
      }
      const shift = { x: origin.x - scrollX, y: origin.y - scrollY };
      let index = 0;
      for (const visit of visits) {
        if (Dom.isShown(visit.element) !== shown.at(index) || !isStillTrue(visit, shift)) return false;
        index += 1;
        if (slices.isOver()) await slices.letPageRun();
      }
      return true;
    }

    return {
      passed: (visit) => visits.push(visit),
      complete,
      invalidate: () => (isWorthChecking = false),
      holds,
    };
  }

  function areSame(before: Marks, now: Marks): boolean {
    return before.length === now.length && before.every((mark, index) => mark === now.at(index));
  }

  function isStillTrue({ element, box, hasEditContext, lacksShadowRoot }: Visit, shift: Shift): boolean {
    return (
      (box === undefined || isSameBox(box, Dom.box(element), shift)) &&
      (hasEditContext === undefined || hasEditContext === Dom.hasEditContext(element)) &&
      !(lacksShadowRoot && Dom.shadowRoot(element))
    );
  }

  /** What is fixed, stuck, empty or in a frame stays where it was, and the rest moves with the page. */
  function isSameBox(was: Dom.Box, now: Dom.Box, shift: Shift): boolean {
    const isNear = (one: number, other: number): boolean => Math.abs(one - other) < ROUNDING;
    const isAt = (x: number, y: number): boolean => isNear(was.left + x, now.left) && isNear(was.top + y, now.top);
    return isNear(was.width, now.width) && isNear(was.height, now.height) && (isAt(shift.x, shift.y) || isAt(0, 0));
  }

  function marksOfView(): Marks {
    return [location.href, innerWidth, innerHeight, ...MEDIA.map((feature) => matchMedia(`(${feature})`).matches)];
  }

  /** What could change a colour or a cursor and move nothing. `texts` keeps a shared sheet from being read twice. */
  function marksOfRoot(root: Dom.Root, texts: Map<CSSStyleSheet, string>): Marks {
    const marks: Marks = [Dom.isInDesignMode(root)];
    for (const element of Dom.select(root, FRAMES_AND_STATES)) {
      const frame = (element as Partial<HTMLIFrameElement>).contentDocument;
      marks.push(element, frame, STATES.filter((state) => Dom.matches(element, state)).join());
    }
    for (const animation of Dom.animations(root)) marks.push(animation, String(animation.currentTime));
    for (const sheet of sheetsOf(root)) {
      const text = texts.get(sheet) ?? Array.from(rulesOf(sheet) ?? [], (rule) => rule.cssText).join("");
      texts.set(sheet, text);
      marks.push(sheet, sheet.disabled, sheet.media.mediaText, text);
    }
    return marks;
  }

  function sheetsOf(root: Dom.Root): CSSStyleSheet[] {
    return Dom.styleSheets(root).flatMap(withImports);
  }

  function withImports(sheet: CSSStyleSheet): CSSStyleSheet[] {
    const sheets = [sheet];
    for (const rule of rulesOf(sheet) ?? []) {
      // Imports come before every rule that has a block.
      if ("style" in rule || "cssRules" in rule) break;
      const imported = (rule as Partial<CSSImportRule>).styleSheet;
      if (imported) sheets.push(...withImports(imported));
    }
    return sheets;
  }

  /** A sheet from another origin is closed to the page's scripts too, so its rules stay as they are. */
  function rulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
    try {
      return sheet.cssRules;
    } catch {
      return undefined;
    }
  }
}
