/** Runs in a page: chooses targets, and says what became of each. */

import type { Changes, Kind } from "./changes.ts";
import type { Outcome, Paths, Survey } from "./survey.ts";

type IdOf = (element: Element) => number;

export interface Trial {
  readonly target: number;
  /** Its id on the second page, unless it is gone. */
  readonly truth?: number;
  readonly changes: string[];
  readonly css: Outcome;
  readonly xpath: Outcome;
}

/** Changes the page. A target that is still there and no longer visible has no right answer, and is left out. */
export function changePage(page: Survey, { make, finish }: Changes, random: () => number, idOf: IdOf): Trial[] {
  const MOST_CONTROLS = 30;
  // The chance for a target, and for any other element. Removal is first, so that nothing removed leaves a copy.
  const CHANCES: [Kind, number, number][] = [
    ["removal", 0.17, 0.02],
    ["rewording", 0.25, 0.05],
    ["reordering", 0.22, 0.02],
    ["twins", 0.22, 0.02],
    ["wrappers", 0.24, 0.05],
    ["ids", 0.22, 0.3],
    ["classes", 0.22, 0.3],
  ];
  const sample = (list: Element[], count: number): Element[] =>
    list
      .map((element) => ({ element, lot: random() }))
      .sort((a, b) => a.lot - b.lot)
      .slice(0, count)
      .map(({ element }) => element);

  const visible = page.visible();
  const [controls, content] = [visible.filter(page.isControl), visible.filter(page.isContent)];
  const count = Math.min(MOST_CONTROLS, Math.ceil(controls.length / 3));
  const small = content.filter((element) => element.querySelectorAll("*").length < 100);
  const chosen = [...sample(controls, count), ...sample(small, Math.ceil(count / 3))];
  const targets = new Map(chosen.map((element) => [element, { paths: page.pathsTo(element), kinds: [] as Kind[] }]));
  const leaves = [...controls, ...content.filter((element) => element.childElementCount === 0)];

  for (const [kind, forTarget, forOther] of CHANCES) {
    const others = ["removal", "rewording", "twins"].includes(kind) ? leaves : visible;
    for (const element of new Set([...chosen, ...others])) {
      const target = targets.get(element);
      const isDue =
        random() < (target ? forTarget : forOther) && (kind !== "ids" || target !== undefined || element.id !== "");
      if (isDue && element.isConnected && make[kind](element)) target?.kinds.push(kind);
    }
  }
  finish();
  return [...targets].flatMap(([element, { paths, kinds }]) => {
    const truth = element.isConnected ? element : undefined;
    if (truth && !page.isVisible(truth)) return [];
    const changes = truth ? kinds : ["removal"];
    return { target: idOf(element), truth: truth && idOf(truth), changes, ...page.follow(paths, truth) };
  });
}

/** The visible controls by `href` or form `name`. A key that several share has no element. */
export function keyed(page: Survey): Map<string, Element | undefined> {
  const elements = new Map<string, Element | undefined>();
  for (const control of page.visible().filter(page.isControl)) {
    const attribute = control.getAttributeNode("href") ?? control.getAttributeNode("name");
    if (!attribute || /^(#?$|javascript:)/.test(attribute.value)) continue;
    const key = `${attribute.name} ${attribute.value}`;
    elements.set(key, elements.has(key) ? undefined : control);
  }
  return elements;
}

export interface Keyed {
  readonly key: string;
  readonly target: number;
  readonly paths: Paths;
}

export function inOldRelease(page: Survey, elements: Map<string, Element | undefined>, idOf: IdOf): Keyed[] {
  return [...elements].flatMap(([key, element]) =>
    element ? { key, target: idOf(element), paths: page.pathsTo(element) } : [],
  );
}

export function inNewRelease(
  page: Survey,
  elements: Map<string, Element | undefined>,
  idOf: IdOf,
  old: Keyed[],
): Trial[] {
  return old.flatMap(({ key, target, paths }) => {
    const truth = elements.get(key);
    if (!truth && elements.has(key)) return [];
    return { target, truth: truth && idOf(truth), changes: truth ? [] : ["removal"], ...page.follow(paths, truth) };
  });
}
