/**
 * What a reading relies on that can change with no mutation record, as when a script edits a style sheet or ticks a
 * box, or the pointer moves. Two surveys are compared to find such changes.
 */
namespace Survey {
  /** The browser's own styles depend on these, whatever the page's do. */
  const BUILT_IN_STATES = "input:checked, input:autofill, [popover]:popover-open, :fullscreen";
  /** Each of these holds for the top of a tree if it does for anything in it, which spares a search. */
  const TOP_STATES: [string, RegExp][] = [
    [":hover", /^:is\(:hover\)/],
    [":active", /^:is\(:active\)/],
    [":focus-within", /^:is\(:focus[\w-]*\)/],
  ];

  export interface OfRoot {
    readonly reach: Reach.Reach;
    /** From its own sheets, and from those of the trees around it. */
    readonly statesOfParts: string[];
    /** If this differs, anything may. */
    readonly setting: string;
    /** For each state, the elements that are in it. */
    readonly matches: Element[][];
    readonly animations: Map<Animation, string>;
  }

  export type Survey = Map<Dom.Root, OfRoot>;

  /** Adds the roots that it lacks. The page must not have run since they were read. */
  export function extend(survey: Survey, roots: Dom.Root[], library: Sheets.Library): Survey {
    const media = new Map<string, boolean>();
    function holds(query: string): boolean {
      const answer = media.get(query) ?? matchMedia(query).matches;
      media.set(query, answer);
      return answer;
    }
    for (const root of roots) {
      if (survey.has(root)) continue;
      const sheets = library(root);
      const reach = Reach.of(sheets);
      const setting = [sheets.map((sheet) => sheet.serial), reach.media.map(holds), settingOf(root)].join("|");
      const animations = new Map(Dom.animations(root).map((one) => [one, String(one.currentTime)]));
      const host = Dom.hostOf(root);
      const asPart = (host && survey.get(Dom.rootOf(host) as Dom.Root)?.statesOfParts) ?? [];
      const statesOfParts = Array.from(new Set([...asPart, ...reach.statesOfParts]));
      const matches = matchesIn(root, [...reach.states, ...asPart], reach.statesOutside);
      survey.set(root, { reach, statesOfParts, setting, matches, animations });
    }
    return survey;
  }

  function settingOf(root: Dom.Root): unknown[] {
    const view = Dom.viewOf(root);
    if (!view) return [];
    const page = root as Document;
    const fonts = Dom.fonts(page).map((face) => face.status);
    const size = [view.innerWidth, view.innerHeight, view.devicePixelRatio];
    return [size, fonts, Dom.isInDesignMode(page), Ink.mayBeDark(page)];
  }

  function matchesIn(root: Dom.Root, states: string[], statesOutside: string[]): Element[][] {
    const host = Dom.hostOf(root);
    const top = host ?? Dom.rootElement(root as Document);
    const absent = TOP_STATES.filter(([state]) => !top || !Dom.matches(top, state));
    const outside = host && statesOutside.length > 0 ? [host, ...Dom.childNodes(host).filter(Dom.isElement)] : [];
    return [
      Dom.select(root, BUILT_IN_STATES),
      ...states.map((state) => (absent.some(([, needsIt]) => needsIt.test(state)) ? [] : Dom.select(root, state))),
      ...statesOutside.map((state) => outside.filter((element) => Dom.matches(element, state))),
    ];
  }

  /** The elements that have come into a state or left one, or are animated. Nothing if anything may have changed. */
  export function differences(before: Survey, now: Survey): Element[] | undefined {
    const elements: Element[][] = [];
    for (const [root, is] of now) {
      const was = before.get(root);
      if (was?.setting !== is.setting) return undefined;
      is.matches.forEach((members, at) => elements.push(inOnlyOne(members, was.matches.at(at) ?? [])));
      const animations = [...was.animations.keys(), ...is.animations.keys()];
      const running = animations.filter((one) => was.animations.get(one) !== is.animations.get(one));
      elements.push(running.flatMap((one) => targetOf(one) ?? []));
    }
    return elements.flat();
  }

  export const targetOf = (animation: Animation): Element | undefined =>
    (animation.effect as KeyframeEffect | null)?.target ?? undefined;

  function inOnlyOne(one: Element[], other: Element[]): Element[] {
    if (one.length === other.length && one.every((element, at) => element === other.at(at))) return [];
    const [inOne, inOther] = [new Set(one), new Set(other)];
    return [...one.filter((element) => !inOther.has(element)), ...other.filter((element) => !inOne.has(element))];
  }
}
