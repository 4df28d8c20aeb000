/** Works an app with real input, and finds its labelled controls. Nothing here knows of the guide. */

import type { Page, Point } from "puppeteer-core";

import type { Step, View } from "../../../gallery/controls/labels.ts";
import { until } from "../../../harness/wait.ts";
import { SETTLE, VIEWPORT } from "../pages.ts";

/** An element, as told from outside the page. */
export interface Place {
  readonly tag: string;
  /** Left, top, width and height in the viewport. */
  readonly bounds: readonly number[];
}

export interface Pairing {
  /** For each of the view's controls in order, its markup and the indices of the places that are on it. */
  readonly controls: { markup: string; places: number[] }[];
  /** The places that are on no control of any view. */
  readonly strays: { markup: string; place: number }[];
}

const HELPERS = String.raw`
  const all = (selector) => selector.split(" >>> ").reduce(
    (hosts, part) => hosts.flatMap((host) => [...((host.shadowRoot ?? host).querySelectorAll(part))]), [document]);
  const lineage = (it) => it ? [it, ...lineage(it.assignedSlot ?? it.parentElement ?? it.getRootNode().host)] : [];
  const boundsOf = (it) => (({ x, y, width, height }) => [x, y, width, height])(it.getBoundingClientRect());
  const drawn = (selector) => all(selector).filter(
    (it) => it.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && boundsOf(it)[3] > 0);
  const isStill = (it) => lineage(it).every((up) => up.getAnimations().every((run) => run.playState !== "running"));`;

const STILL = `(selectors) => selectors.map((selector) => drawn(selector).map((it) => isStill(it) && boundsOf(it)))`;

const AIM = `(selector) => {
  const [target] = drawn(selector);
  if (!target || !isStill(target)) return null;
  target.scrollIntoView({ block: "nearest", behavior: "instant" });
  const [left, top, width, height] = boundsOf(target);
  const [x, y] = [left + width / 2, top + height / 2];
  return lineage(target.getRootNode().elementFromPoint(x, y)).includes(target) ? { x, y } : null;
}`;

/** A place is on the innermost control around it. A label is on its field, and a wrapper on what fills it. */
const PAIR = String.raw`(selectors, everySelector, places) => {
  const under = (root) => [...root.querySelectorAll("*")].flatMap((it) => [it, ...(it.shadowRoot ? under(it.shadowRoot) : [])]);
  const isAt = (it, bounds) => boundsOf(it).every((side, at) => Math.abs(side - bounds[at]) <= 1);
  const markup = (it) => it.outerHTML.replace(/<!--.*?-->| style="[^"]*"/g, "")
    .replace(/(class="(?:[^ "]+ ){2})[^"]+/g, "$1…").replace(/( d="[^"]{24})[^"]+/g, "$1…")
    .replace(/\s+/g, " ").slice(0, 400);
  const [elements, known] = [under(document), new Set(everySelector.flatMap(all))];
  const controls = selectors.flatMap(drawn);
  const found = places.map(({ tag, bounds }) => {
    const there = elements.filter((it) => it.localName === tag.toLowerCase() && isAt(it, bounds));
    const owners = there.flatMap((it) =>
      [...lineage(it), ...lineage(it.control)].find((up) => known.has(up)) ??
      [...known].filter((inner) => isAt(inner, bounds) && lineage(inner).includes(it)));
    return { there, owners };
  });
  return {
    controls: controls.map((it) => ({
      markup: markup(it),
      places: found.flatMap(({ owners }, place) => (owners.includes(it) ? [place] : [])),
    })),
    // Nothing is left at the place of an item of a menu that was still closing.
    strays: found.flatMap(({ there: [it], owners }, place) => (it && !owners.length ? [{ markup: markup(it), place }] : [])),
  };
}`;

function call(page: Page, source: string, ...values: unknown[]): Promise<unknown> {
  return page.evaluate(`{ ${HELPERS} (${source})(...${JSON.stringify(values)}) }`);
}

const selectorsOf = (view: View): string[] => view.labels.map(({ selector }) => selector);

/** Waits until `look` gives the same thing before and after the page has drawn again. */
function steady<T>(page: Page, what: string, look: () => Promise<T | null>): Promise<T> {
  return until<T>(what, async () => {
    const before = await look();
    if (before === null) return null;
    await page.evaluate(SETTLE);
    return JSON.stringify(before) === JSON.stringify(await look()) && before;
  });
}

async function take(page: Page, step: Step): Promise<void> {
  if ("type" in step) return page.keyboard.type(step.type, { delay: 20 });
  if ("key" in step) return page.keyboard.press(step.key);
  const selector = "press" in step ? step.press : step.hover;
  const aim = (): Promise<Point | null> => call(page, AIM, selector) as Promise<Point | null>;
  const { x, y } = await steady(page, `${selector} to be in reach`, aim);
  await ("press" in step ? page.mouse.click(x, y) : page.mouse.move(x, y));
}

/** For each label, the bounds of what it finds drawn, or `false` for one that is being animated. */
async function drawn(page: Page, view: View): Promise<(number[] | false)[][]> {
  return (await call(page, STILL, selectorsOf(view))) as (number[] | false)[][];
}

/** Throws unless each label then finds as many controls as it names, so that a stale label cannot pass unseen. */
export async function enter(page: Page, view: View): Promise<void> {
  for (const step of view.steps) await take(page, step);
  let unmet: string[] = [];
  await steady(page, `the controls of the ${view.name}`, async () => {
    const found = await drawn(page, view);
    unmet = selectorsOf(view).filter((_, at) => found[at]?.length !== view.labels[at]?.each.length);
    return unmet.length === 0 && !found.flat().includes(false) ? found : null;
  }).catch((cause: unknown) => {
    throw new Error(`The ${view.name} of ${page.url()} is not as labelled: ${unmet.join("; ")}`, { cause });
  });
}

export async function leave(page: Page, view: View): Promise<void> {
  if (view.steps.length === 0 || view.stays) return;
  await page.keyboard.press("Escape");
  // The margin of the page, where there is nothing to hover over.
  await page.mouse.move(2, VIEWPORT.height / 2);
  await until(`the ${view.name} to close`, async () => (await drawn(page, view)).flat().length === 0);
}

export async function pair(page: Page, view: View, views: readonly View[], places: readonly Place[]): Promise<Pairing> {
  const every = views.flatMap((other) => [...selectorsOf(other), ...(other.withheld ? [other.withheld] : [])]);
  return (await call(page, PAIR, selectorsOf(view), every, places)) as Pairing;
}
