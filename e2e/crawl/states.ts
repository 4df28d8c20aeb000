/**
 * Gives `find-lab simulate` the states of one running app. Its arguments are a file of goals and the app's name. Each line of
 * input is a `Route`, and each line of output a `State`, or `null` if it cannot be had. It is no part of what ships.
 */

import path from "node:path";
import readline from "node:readline";

import type { Page } from "puppeteer-core";

import type { Goal } from "../bench/support/follower.ts";
import { VIEWPORT } from "../bench/support/pages.ts";
import { ProbeWorld, callProbe } from "../harness/probe.ts";
import { pause } from "../harness/wait.ts";
import { type Visit, appsBeside, readGoals, withApp } from "./goals.ts";

/** An address, and what is done at points of its page. */
interface Route {
  readonly address: string;
  readonly acts: { readonly at: [number, number]; readonly hovers: boolean; readonly types: string }[];
}

interface State {
  readonly tree: string;
  /** For each goal, the boxes of its targets and then those of each step of its path. */
  readonly boxes: Record<string, number[][][]>;
}

const PATIENCE = 25_000;

const settle = (page: Page): Promise<void> =>
  page.waitForNetworkIdle({ idleTime: 250, timeout: 4000, concurrency: 1 }).catch(() => undefined);

async function boxesOf(page: Page, selectors: string[]): Promise<number[][]> {
  const measure = (elements: Element[]): number[][] =>
    elements
      .flatMap((element) => [element, ...Array.from((element as HTMLInputElement).labels ?? [])])
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .map((element) => element.getBoundingClientRect())
      .filter((box) => box.width > 0)
      .map((box) => [box.left + scrollX, box.top + scrollY, box.right + scrollX, box.bottom + scrollY]);
  return (await Promise.all(selectors.map((css) => page.$$eval(css, measure)))).flat();
}

async function come({ app, guide, page }: Visit, { address, acts }: Route, goals: Goal[]): Promise<State> {
  await page.mouse.move(VIEWPORT.width - 1, VIEWPORT.height - 1);
  // What an earlier route opened must not stay open, and an address that differs only after its # loads nothing.
  await page.evaluate("localStorage.clear()").catch(() => undefined);
  if (!(await page.goto(app.base + address))) await page.reload();
  await settle(page);
  for (const { at, hovers, types } of acts) {
    const [x, y] = at;
    const scrolled = await page.evaluate((y) => {
      scrollTo({ top: y < innerHeight ? 0 : y - innerHeight / 2, behavior: "instant" });
      return scrollY;
    }, y);
    await page.mouse.move(x, y - scrolled);
    if (!hovers) await page.mouse.click(x, y - scrolled);
    if (types) await page.keyboard.type(`${types}\n`);
    await pause(500);
    await settle(page);
  }
  await (await ProbeWorld.of(guide, page)).session.detach();
  const { json } = (await callProbe(guide, { type: "read" })) as { json: string };
  const boxes: State["boxes"] = {};
  for (const { id, url, target, path: steps } of goals) {
    const wanted = [new RegExp(url).test(page.url()) ? target : [], ...steps.map((step) => [step])];
    boxes[id] = await Promise.all(wanted.map((selectors) => boxesOf(page, selectors)));
  }
  return { tree: json, boxes };
}

const [file = "", name = ""] = process.argv.slice(2);
const goals = readGoals(file).filter((goal) => goal.app === name);
await withApp(path.join(appsBeside(file) ?? "", name), false, async (visit) => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const state = come(visit, JSON.parse(line) as Route, goals).catch((error: unknown) => {
      console.error(`Left out ${name} ${line}: ${String(error).slice(0, 120)}`);
      return null;
    });
    console.log(JSON.stringify(await Promise.race([state, pause(PATIENCE).then(() => null)])));
  }
});
process.exit();
