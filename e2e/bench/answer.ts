/** Enter to beacon with the helper, beside another build. The two take each page by turns, each in a browser of its own. */

import fs from "node:fs";
import path from "node:path";

import { Guide } from "../harness/browser.ts";
import type { Panel } from "../harness/panel.ts";
import { BUILD } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { serve } from "../harness/server.ts";
import { pause } from "../harness/wait.ts";
import { SETTLE, VIEWPORT } from "./support/pages.ts";
import { judge, median, printTable, refuse } from "./support/report.ts";
import { readCases } from "./support/saved.ts";

const USAGE = "answer CASES.jsonl OTHER_DIST";
/** From sharing a tab until the first question has been typed. */
const TO_TYPE = 500;
/** The panel shows an answer once the page has painted its beacon. */
const WATCH = `window.took = new Promise((resolve) => {
  const last = () => [...document.querySelectorAll('[data-testid="answer"][data-outcome]')].at(-1)?.dataset.turn;
  const before = last();
  addEventListener("keydown", ({ timeStamp }) => {
    new MutationObserver((_, watcher) => {
      if (last() === before) return;
      watcher.disconnect();
      resolve(performance.now() - timeStamp);
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-outcome"] });
  }, { once: true, capture: true });
}), 0`;

const [file, other] = process.argv.slice(2);
if (!file || !fs.existsSync(file)) refuse("no file of cases was named", USAGE);
if (!other || !fs.existsSync(path.join(other, "extension"))) refuse("no other build was named", USAGE);

async function timeAnswer(panel: Panel, question: string): Promise<number> {
  await panel.page.evaluate(WATCH);
  await panel.ask(question);
  return (await panel.page.evaluate("took")) as number;
}

async function timePage(build: string, url: string, questions: string[]): Promise<number[]> {
  const scratch = createScratch();
  // Each version works out files of its own beside the models, and removes another's.
  const env = build === BUILD ? {} : { BROWSER_GUIDE_MODELS: path.join(build, "models") };
  const guide = await Guide.launch(scratch, { helper: true, build, env });
  try {
    const page = await guide.browser.newPage();
    await page.setViewport(VIEWPORT);
    await page.goto(url);
    await page.evaluate(SETTLE);
    const panel = await guide.share(page);
    await panel.press("mode-find");
    await pause(TO_TYPE);
    const times: number[] = [];
    for (const question of questions) {
      times.push(await timeAnswer(panel, question));
      await page.evaluate(`scrollTo(0, ${String(40 * times.length)})`);
    }
    return times;
  } finally {
    await guide.browser.close();
    scratch.remove();
  }
}

const cases = readCases(file);
const pages = [...new Set(cases.map((one) => one.page))];
const server = await serve(path.dirname(file));
const [ours, theirs]: [number[][], number[][]] = [[], []];
try {
  for (const page of pages) {
    const questions = cases.flatMap((one) => (one.page === page ? (one.query ?? []) : []));
    ours.push(await timePage(BUILD, server.url(page), questions));
    theirs.push(await timePage(path.resolve(other), server.url(page), questions));
  }
} finally {
  server.close();
}
const cells = (times: number[] = []): string[] => [times.at(0) ?? NaN, median(times)].map((ms) => ms.toFixed());
printTable([
  ["ms", "first", "median", "the other's first", "median"],
  ...pages.map((page, at) => [page, ...cells(ours.at(at)), ...cells(theirs.at(at))]),
]);
for (const [what, of] of [
  ["median of all", (times: number[][]) => median(times.flat())],
  ["slowest first answer", (times: number[][]) => Math.max(...times.map((page) => page.at(0) ?? 0))],
] as const) {
  const figures = `${of(ours).toFixed()} against ${of(theirs).toFixed()} ms`;
  judge(`${what}: ${figures}, ratio ${(of(ours) / of(theirs)).toFixed(2)}`, "at most 1", of(ours) <= of(theirs));
}
