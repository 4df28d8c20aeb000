/** Saves the pages of `lab/ask/` as raw trees, and scores Ask natively on those that nothing was fitted on. */

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { ROOT, TARGET, TOOLS } from "../harness/paths.ts";
import { withGuide } from "./support/reader.ts";
import { save } from "./support/saved.ts";

const [LAB, PAGES, TREES] = [
  path.join(ROOT, "lab/ask"),
  path.join(TARGET, "ask/pages"),
  path.join(TARGET, "ask/trees"),
];

if (!fs.existsSync(TREES)) execFileSync(path.join(LAB, "fetch.sh"), [PAGES], { stdio: "inherit" });
const cases = fs.readdirSync(PAGES).map((page) => ({ id: page, page, tags: [] }));
await withGuide((guide) => save(guide, PAGES, cases, TREES));
if (!process.argv.includes("--save-only")) {
  const score = ["score-ask", path.join(LAB, "judge/real.txt"), TREES];
  process.exitCode = spawnSync(path.join(TOOLS, "find-lab"), score, { stdio: "inherit" }).status ?? 1;
}
