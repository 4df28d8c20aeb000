/** Holds partial readings against full ones, node for node, through a seeded sequence of changes to a page. */

import type { Page } from "puppeteer-core";

import type { Guide } from "../../harness/browser.ts";
import { ProbeWorld } from "../../harness/probe.ts";
import { ALL_CHANGES, changesSource, seeded } from "./changes.ts";

/**
 * Run in the probe's world. It makes a reader of its own from the shipped parts, and follows each of that reader's
 * walks with a full one before the page runs again.
 */
const READER = `{
  const [walk, describe, registry] = [Read.page, Describe.element, Elements.createRegistry()];
  const readings = Readings.create(1, registry, (node) => node.attributes?.[0]?.name.startsWith("data-browser-guide"), () => {});
  let [result, described] = [undefined, 0];
  Describe.element = (...all) => ((described += 1), describe(...all));
  const line = (tree, at) => {
    const { depth, tag, text, id, scope, attributes, facts } = tree.node(at);
    return JSON.stringify([depth, tag ?? text, id, scope, attributes, facts.list, tree.walk.boxes[at]]);
  };
  Read.page = async (own, isOurs, witness, slices, shortcuts) => {
    if (own !== registry) return walk(own, isOurs, witness, slices, shortcuts);
    described = 0;
    const partial = await walk(own, isOurs, witness, Slices.unbroken(), shortcuts);
    const read = described;
    const full = await walk(own, isOurs, { ...witness, entered() {}, sheetsOf: Sheets.library() }, Slices.unbroken(), {});
    const sizes = Math.max(partial.size, full.size);
    const at = Array.from({ length: sizes }).findIndex((_, at) => line(partial, at) !== line(full, at));
    result = { read, of: described - read, difference: at < 0 ? null : line(partial, at) + " against " + line(full, at) };
    return partial;
  };
  globalThis.step = async (kinds) => {
    const changes = kinds.map((kind) => change(kind, random));
    await new Promise((done) => setTimeout(done));
    await readings.reread(undefined);
    readings.settle();
    return { changes, ...result };
  };
}`;

export interface Step {
  readonly changes: string[];
  /** How many elements the partial reading read, and how many the full one did. */
  readonly read: number;
  readonly of: number;
  /** The first node that differs. */
  readonly difference: string | null;
}

/** `page` is shared. It stops at the first difference, since the next readings would inherit it. */
export async function changeAndCompare(guide: Guide, page: Page, seed: number, length: number): Promise<Step[]> {
  const world = await ProbeWorld.of(guide, page);
  await world.evaluate(changesSource(seed) + READER);
  const random = seeded(~seed);
  const kind = (): string | undefined => ALL_CHANGES[Math.floor(random() * ALL_CHANGES.length)];
  const steps = [(await world.awaited("step([])")) as Step];
  while (steps.length <= length && !steps.at(-1)?.difference) {
    if (random() < 0.25) await page.mouse.move(random() * 900, random() * 600);
    const kinds = Array.from({ length: random() < 0.7 ? 1 : 3 }, kind);
    steps.push((await world.awaited(`step(${JSON.stringify(kinds)})`)) as Step);
  }
  await world.session.detach();
  return steps;
}

/** The same, for one change that the page's own script makes. */
export async function compareAfter(guide: Guide, page: Page, script: string): Promise<Step> {
  const world = await ProbeWorld.of(guide, page);
  await world.evaluate(READER);
  await world.awaited("step([])");
  await page.evaluate(`void (${script})`);
  return (await world.awaited("step([])")) as Step;
}
