/** Saves the pages of a set of Find cases as raw trees, and scores Find on them natively. */

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { TARGET, TOOLS } from "../harness/paths.ts";
import { withGuide } from "./support/reader.ts";
import { refuse } from "./support/report.ts";
import { readCases, save } from "./support/saved.ts";

const USAGE = "find CASES.jsonl [--misses]";
const [cases, ...flags] = process.argv.slice(2);
if (!cases) refuse("no file of cases was named", USAGE);
if (!fs.statSync(cases, { throwIfNoEntry: false })?.isFile()) refuse(`${cases} is not a file`, USAGE);

const folder = path.join(TARGET, "find", path.basename(path.dirname(path.resolve(cases))));
await withGuide((guide) => save(guide, path.dirname(cases), readCases(cases), folder)).catch((error: unknown) => {
  refuse(error instanceof Error ? error.message : String(error), USAGE);
});
const lab = path.join(TOOLS, "find-lab");
console.error(`To score these pages again without a browser: ${lab} score ${folder}`);
process.exitCode = spawnSync(lab, ["score", folder, ...flags], { stdio: "inherit" }).status ?? 1;
