/** Changes pages in Chromium, or pairs two releases of them, and scores anchors on the saved trees natively. */

import { spawnSync } from "node:child_process";
import path from "node:path";
import { parseArgs } from "node:util";

import { TARGET, TOOLS } from "../harness/paths.ts";
import { saveChanges, saveReleases } from "./support/anchors/save.ts";
import { pagesIn } from "./support/pages.ts";
import { withGuide } from "./support/reader.ts";
import { refuse } from "./support/report.ts";

const USAGE = "anchors DIR [--seed N] [--rounds N] [--against DIR2] [--misses]";
const OPTIONS = {
  against: { type: "string" },
  misses: { type: "boolean" },
  rounds: { type: "string" },
  seed: { type: "string" },
} as const;

function fail(error: unknown): never {
  refuse(error instanceof Error ? error.message : String(error), USAGE);
}

let parsed;
try {
  parsed = parseArgs({ allowPositionals: true, options: OPTIONS });
} catch (error) {
  fail(error);
}
const { against, misses } = parsed.values;
const [seed, rounds] = [Number(parsed.values.seed ?? 2), Number(parsed.values.rounds ?? 10)];
if (![seed, rounds].every((number) => Number.isInteger(number) && number > 0)) {
  fail("--seed and --rounds take a whole number above 0");
}
const { folder: pages, files: all } = pagesIn(parsed.positionals.at(0), USAGE);
const later = against === undefined ? all : pagesIn(against, USAGE).files;
const files = all.filter((file) => later.includes(file));
if (files.length === 0) fail("the two folders have no page of the same name");

const lab = process.env.ANCHOR_LAB ?? path.join(TOOLS, "anchor-lab");
const output = path.join(TARGET, "anchors", against ? "releases" : `seed-${String(seed)}`);
const plan = { pages, files, output };
await withGuide((guide) =>
  against ? saveReleases(guide, plan, against) : saveChanges(guide, plan, seed, rounds),
).catch(fail);

const flags = [output, ...(against ? ["--blind"] : []), ...(misses ? ["--misses"] : [])];
console.error(`To score these pages again without a browser: ${lab} ${flags.join(" ")}`);
const { status, error } = spawnSync(lab, flags, { stdio: "inherit" });
if (error) fail(`${lab} did not start: ${error.message}`);
process.exitCode = status ?? 1;
