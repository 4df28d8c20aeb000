/** Has the guide learn a generated site of 500 pages, and then measures the map's size and what a search of it adds to a goal. */

import fs from "node:fs";
import path from "node:path";

import { Guide } from "../harness/browser.ts";
import type { Panel } from "../harness/panel.ts";
import { ROOT } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { serve } from "../harness/server.ts";
import { pause, until } from "../harness/wait.ts";
import { judge, median } from "./support/report.ts";

const [PAGES, LINKS, BUTTONS, GOALS] = [500, 12, 60, 21];
const [SEARCH_BAR, SIZE_BAR] = [50, 2e6];

/** From Enter until the panel shows the first leg. */
const TIME_GOAL = `window.taken = new Promise((done) => addEventListener("keydown", () => {
  const start = performance.now();
  new MutationObserver((_, watcher) => {
    if ((document.querySelector('[data-testid="tour"]')?.dataset.standing ?? "waiting") === "waiting") return;
    watcher.disconnect();
    done(performance.now() - start);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}, { once: true, capture: true })), 0`;

const wishes = path.join(ROOT, "lab/wishes");
const text = fs.readdirSync(wishes).map((file) => fs.readFileSync(path.join(wishes, file), "utf8"));
const lines = Array.from(text.join("").matchAll(/^([A-Z][a-z ]+) = ([a-z ]+);/gm));
const label = (at: number): string => lines.at(at % lines.length)?.at(1) ?? "";
/** A link whose address has a number is taken for a record's, and is not learnt. */
const file = (at: number): string => `${String(at).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)))}.html`;

function markup(at: number): string {
  const children = Array.from({ length: LINKS }, (_, nth) => at * LINKS + nth + 1).filter((child) => child < PAGES);
  const links = children.map((child) => `<a href="${file(child)}">${label(child)} settings</a>`);
  const buttons = Array.from({ length: BUTTONS }, (_, nth) => `<button>${label(at * BUTTONS + nth)}</button>`);
  return `<!doctype html><nav>${links.join(" ")}</nav><main>${buttons.join(" ")}</main>`;
}

async function timeGoals(panel: Panel): Promise<number> {
  const times: number[] = [];
  for (let goal = 0; goal < GOALS; goal += 1) {
    await panel.page.evaluate(TIME_GOAL);
    await panel.type(lines.at(goal * 97)?.at(2) ?? "");
    times.push(Number(await panel.page.evaluate("taken")));
    await panel.press("tour-end");
    await panel.lacks("tour");
    await pause(300);
  }
  return median(times);
}

async function measure(guide: Guide, url: (name: string) => string): Promise<void> {
  const page = await guide.open(url(file(0)));
  const panel = await guide.share(page);
  await panel.press("mode-walk");
  const unmapped = await timeGoals(panel);
  for (let at = 1; at < PAGES; at += 1) {
    await page.goto(url(file(at)));
    await until("the page to be learnt", async () => (await guide.storedMaps()).split('"keys"').length > at + 1);
  }
  await page.goto(url(file(0)));
  await pause(1000);
  const [mapped, bytes] = [await timeGoals(panel), Buffer.byteLength(await guide.storedMaps())];
  console.log(`Enter to the first leg: ${unmapped.toFixed()} ms with no map, ${mapped.toFixed()} ms with it\n`);
  judge(
    `a search: ${(mapped - unmapped).toFixed()} ms`,
    `at most ${String(SEARCH_BAR)}`,
    mapped - unmapped <= SEARCH_BAR,
  );
  judge(`size: ${(bytes / 1e6).toFixed(2)} MB`, `at most ${String(SIZE_BAR / 1e6)}`, bytes <= SIZE_BAR);
}

const scratch = createScratch();
const site = fs.mkdtempSync(path.join(scratch.folder, "site"));
for (let at = 0; at < PAGES; at += 1) fs.writeFileSync(path.join(site, file(at)), markup(at));
const server = await serve(site);
try {
  const guide = await Guide.launch(scratch, { helper: true });
  await measure(guide, (name) => server.url(name)).finally(() => guide.browser.close());
} finally {
  server.close();
  scratch.remove();
}
