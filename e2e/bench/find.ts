/** Scores Find natively: on the judged questions, or on a set of cases whose pages it first saves as raw trees. */

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { ROOT, TARGET, TOOLS } from "../harness/paths.ts";
import { withGuide } from "./support/reader.ts";
import { refuse } from "./support/report.ts";
import { readCases, save } from "./support/saved.ts";

const USAGE = "find [CASES.jsonl [--misses]]";
const LAB = path.join(TOOLS, "find-lab");

async function saveTrees(cases: string): Promise<string> {
  if (!fs.statSync(cases, { throwIfNoEntry: false })?.isFile()) refuse(`${cases} is not a file`, USAGE);
  const folder = path.join(TARGET, "find", path.basename(path.dirname(path.resolve(cases))));
  await withGuide((guide) => save(guide, path.dirname(cases), readCases(cases), folder)).catch((error: unknown) => {
    refuse(error instanceof Error ? error.message : String(error), USAGE);
  });
  console.error(`To score these pages again without a browser: ${LAB} score ${folder}`);
  return folder;
}

const [cases, ...flags] = process.argv.slice(2);
const judged = path.join(ROOT, "lab/questions/judge");
const sets = cases ? [await saveTrees(cases)] : fs.readdirSync(judged).map((file) => path.join(judged, file));
process.exitCode = spawnSync(LAB, ["score", ...sets, ...flags], { stdio: "inherit" }).status ?? 1;
