/**
 * The time from a stopped worker to the first beacon, beside the same time with a running worker.
 *
 * Both begin in a new tab with no panel open, and cover the press of the toolbar button, the panel's
 * opening, the typed question and the drawing of the beacon. So the difference is what a start costs:
 * the worker's scripts, compiling `overlay.wasm`, reading what is stored and starting the helper.
 */

import path from "node:path";
import { parseArgs } from "node:util";

import type { CDPSession, Protocol } from "puppeteer-core";

import { Guide } from "../harness/browser.ts";
import { BUILD, ROOT } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { serve } from "../harness/server.ts";
import { frames, until } from "../harness/wait.ts";
import { SETTLE } from "./support/pages.ts";
import { timed } from "./support/reader.ts";
import { judge, median, printTable, refuse } from "./support/report.ts";

const USAGE = "startup [--rounds N]";
const BAR = 1.5;
const QUESTION = "Where do I change my password?";

function hasBeacon(node: Protocol.DOM.Node): boolean {
  const inside = [...(node.shadowRoots ?? []), ...(node.children ?? [])];
  return (node.attributes?.includes("data-rank") ?? false) || inside.some(hasBeacon);
}

/** Returns only once Chromium says that the worker has stopped. */
async function stopWorker(guide: Guide, session: CDPSession): Promise<void> {
  let status: string | undefined;
  session.on("ServiceWorker.workerVersionUpdated", ({ versions }) => {
    status = versions.find(({ scriptURL }) => scriptURL.includes(guide.extensionId))?.runningStatus ?? status;
  });
  await session.send("ServiceWorker.enable");
  await until("the worker to stop", async () => {
    await session.send("ServiceWorker.stopAllWorkers");
    return status === "stopped";
  });
  await session.send("ServiceWorker.disable");
}

async function timeToBeacon(guide: Guide, url: string, worker: "stopped" | "running"): Promise<number> {
  // Opening a tab wakes the worker, so it comes first.
  const page = await guide.open(url);
  const session = await page.createCDPSession();
  await page.evaluate(SETTLE);
  if (worker === "stopped") await stopWorker(guide, session);
  const { ms, result: panel } = await timed(async () => {
    const panel = await guide.share(page);
    await panel.type(QUESTION);
    await until("the beacon", async () =>
      hasBeacon((await session.send("DOM.getDocument", { depth: -1, pierce: true })).root),
    );
    await frames(page, 1);
    return panel;
  });
  // An open panel would start a stopped worker again at once.
  await panel.page.close();
  await page.close();
  return ms;
}

function readRounds(): number {
  let rounds;
  try {
    rounds = Number(parseArgs({ options: { rounds: { type: "string" } } }).values.rounds ?? 11);
  } catch (error) {
    refuse((error as Error).message, USAGE);
  }
  if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number from 1", USAGE);
  return rounds;
}

async function measure(guide: Guide, url: string, rounds: number): Promise<Record<"stopped" | "running", number[]>> {
  console.log(`${await guide.browser.version()}, the build in ${BUILD}, ${String(rounds)} rounds\n`);
  const [stopped, running]: [number[], number[]] = [[], []];
  // The first panel of a browser is slow whatever the worker does.
  await timeToBeacon(guide, url, "running");
  for (let round = 0; round < rounds; round += 1) {
    stopped.push(await timeToBeacon(guide, url, "stopped"));
    running.push(await timeToBeacon(guide, url, "running"));
  }
  return { stopped, running };
}

const rounds = readRounds();
const scratch = createScratch();
const server = await serve(path.join(ROOT, "e2e/sample"));
try {
  const guide = await Guide.launch(scratch, { helper: true });
  const times = await measure(guide, server.url("account.html"), rounds).finally(() => guide.browser.close());
  const cells = (all: number[]): string[] =>
    [median(all), Math.min(...all), Math.max(...all)].map((ms) => ms.toFixed());
  printTable([
    ["ms to the first beacon", "median", "fastest", "slowest"],
    ["from a stopped worker", ...cells(times.stopped)],
    ["from a running worker", ...cells(times.running)],
  ]);
  const ratio = median(times.stopped) / median(times.running);
  console.log();
  judge(`time ratio, stopped to running: ${ratio.toFixed(2)}`, `at most ${String(BAR)}`, ratio <= BAR);
} finally {
  server.close();
  scratch.remove();
}
