/**
 * Our snapshot beside Playwright's `ariaSnapshot`, on the same pages in the same Chromium.
 *
 * Both are timed from this process, from the request until the text is here. Ours covers the panel's
 * message, the overlay's Wasm, the probe's walk, the sanitizer, the text form and the way back. Neither
 * covers loading the page or injecting the script. "Cold" is the first snapshot in a new tab. "Local" is a later one,
 * after a row was added, a menu opened or a text edited: the same seeded changes for both, twice each.
 */

import { createRequire } from "node:module";
import path from "node:path";
import { parseArgs } from "node:util";

import type * as Playwright from "playwright-core";

import type { Guide } from "../harness/browser.ts";
import { chromium } from "../harness/paths.ts";
import { serve } from "../harness/server.ts";
import { LOCAL_CHANGES, changesSource } from "./support/changes.ts";
import { SETTLE, VIEWPORT, pagesIn } from "./support/pages.ts";
import { SharedTab, timed, withGuide } from "./support/reader.ts";
import { judge, median, printTable, refuse } from "./support/report.ts";

const USAGE = "snapshot DIR [--rounds N] [--playwright PACKAGE_DIR]";
/** For the median over the pages, and for the largest page. */
const BARS = { cold: [0.35, 0.5], local: [0.15, 0.05] } as const;

interface Sample {
  readonly cold: number;
  readonly local: number;
  readonly bytes: number;
}

interface Comparison {
  readonly file: string;
  readonly ours: Sample;
  readonly theirs: Sample;
}

/** Our snapshot has no link addresses, so Playwright's are not counted. */
const size = (snapshot: string): number => Buffer.byteLength(snapshot.replaceAll(/^ *- \/url: .*\n?/gm, ""));

async function sample(
  snapshot: () => Promise<string>,
  run: (source: string) => Promise<unknown>,
  seed: number,
): Promise<Sample> {
  const cold = await timed(snapshot);
  await run(changesSource(seed));
  const local = [];
  for (const kind of [...LOCAL_CHANGES, ...LOCAL_CHANGES]) {
    await run(`change("${kind}", random); ${SETTLE}`);
    local.push((await timed(snapshot)).ms);
  }
  return { cold: cold.ms, local: median(local), bytes: size(cold.result) };
}

async function sampleOurs(guide: Guide, url: string, seed: number): Promise<Sample> {
  const tab = await SharedTab.open(guide, url);
  return sample(
    () => tab.snapshot(),
    (source) => tab.page.evaluate(source),
    seed,
  ).finally(() => tab.page.close());
}

async function sampleTheirs(context: Playwright.BrowserContext, url: string, seed: number): Promise<Sample> {
  const page = await context.newPage();
  await page.goto(url);
  // This injects Playwright's script, as sharing a tab injects ours.
  await page.locator("html").isVisible();
  await page.evaluate(SETTLE);
  return sample(
    () => page.ariaSnapshot({ mode: "ai" }),
    (source) => page.evaluate(source),
    seed,
  ).finally(() => page.close());
}

function typical(samples: Sample[]): Sample {
  const of = (key: keyof Sample): number => median(samples.map((one) => one[key]));
  return { cold: of("cold"), local: of("local"), bytes: of("bytes") };
}

function report(comparisons: Comparison[]): void {
  const ratio = ({ ours, theirs }: Comparison, key: keyof Sample): number => ours[key] / theirs[key];
  const cells = (one: Comparison, key: keyof Sample, unit: number): string[] => [
    (one.ours[key] / unit).toFixed(1),
    (one.theirs[key] / unit).toFixed(1),
    ratio(one, key).toFixed(2),
  ];
  printTable([
    ["page", ...["cold ms", "local ms", "KB"].flatMap((figure) => [figure, "Playwright", "ratio"])],
    ...comparisons.map((one) => [
      one.file,
      ...cells(one, "cold", 1),
      ...cells(one, "local", 1),
      ...cells(one, "bytes", 1000),
    ]),
  ]);
  const over = (key: keyof Sample): number => median(comparisons.map((one) => ratio(one, key)));
  const bytes = (side: "ours" | "theirs"): number => comparisons.reduce((sum, one) => sum + one[side].bytes, 0);
  const total = bytes("ours") / bytes("theirs");
  const [largest] = comparisons.toSorted((one, other) => other.theirs.bytes - one.theirs.bytes);
  const against = (words: string, figure: number, bar: number): void => {
    judge(`${words}: ${figure.toFixed(3)}`, `at most ${String(bar)}`, figure <= bar);
  };
  console.log();
  for (const key of ["cold", "local"] as const) {
    against(`${key} time ratio, median over pages`, over(key), BARS[key][0]);
    against(`${key} time ratio, largest page`, largest ? ratio(largest, key) : NaN, BARS[key][1]);
  }
  console.log(`size ratio of all bytes, with no link addresses on either side: ${total.toFixed(2)}`);
  console.log(`size ratio, median over pages: ${over("bytes").toFixed(2)}`);
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string" }, playwright: { type: "string" } },
});
const { folder, files } = pagesIn(positionals.at(0), USAGE);
const rounds = Number(flags.rounds ?? 5);
if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number from 1", USAGE);

// The pinned Playwright is the last that runs on Node 18, so a later one can be named instead.
const peerPackage = flags.playwright ? path.resolve(flags.playwright) : "playwright-core";
const load = createRequire(import.meta.url);
const { version } = load(`${peerPackage}/package.json`) as { version: string };
const peer = await (load(peerPackage) as typeof Playwright).chromium.launch({
  executablePath: chromium(),
  args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const server = await serve(folder);
try {
  const context = await peer.newContext({ viewport: VIEWPORT });
  const comparisons = await withGuide(async (guide) => {
    console.log(`Chromium ${peer.version()}, Playwright ${version}, median of ${String(rounds)} new tabs`);
    const done: Comparison[] = [];
    for (const file of files) {
      const url = server.url(encodeURIComponent(file));
      const [ours, theirs]: [Sample[], Sample[]] = [[], []];
      for (let round = 0; round < rounds; round += 1) {
        ours.push(await sampleOurs(guide, url, round));
        theirs.push(await sampleTheirs(context, url, round));
      }
      if (done.length === 0) {
        const first = (samples: Sample[]): string => `${(samples.at(0)?.cold ?? NaN).toFixed(1)} ms`;
        console.log(`The very first, with our Wasm still to compile: ${first(ours)} against ${first(theirs)}\n`);
      }
      done.push({ file, ours: typical(ours), theirs: typical(theirs) });
    }
    return done;
  });
  report(comparisons);
} finally {
  server.close();
  await peer.close();
}
