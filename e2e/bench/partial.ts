/** Whether a partial reading always equals a full one, over seeded sequences of changes to a folder of pages. */

import { parseArgs } from "node:util";

import { serve } from "../harness/server.ts";
import { pagesIn } from "./support/pages.ts";
import { type Step, changeAndCompare } from "./support/partial.ts";
import { SharedTab, withGuide } from "./support/reader.ts";
import { judge, median, printTable } from "./support/report.ts";

const LENGTH = 40;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: "string", default: "3" }, from: { type: "string", default: "1" } },
});
const { folder, files } = pagesIn(positionals.at(0), "partial DIR [--seeds N] [--from SEED]");
const seeds = Array.from({ length: Number(flags.seeds) }, (_, step) => Number(flags.from) + step);
const server = await serve(folder);
const pages = await withGuide(async (guide) => {
  const done = [];
  for (const file of files) {
    const steps: Step[] = [];
    for (const seed of seeds) {
      const { page } = await SharedTab.open(guide, server.url(encodeURIComponent(file)));
      steps.push(...(await changeAndCompare(guide, page, seed, LENGTH)));
      const { changes, difference } = steps.at(-1) ?? {};
      if (difference)
        console.log(`${file}, seed ${String(seed)}, after ${String(changes?.join("; "))}\n  ${difference}`);
      await page.close();
    }
    done.push({ file, steps });
  }
  return done;
}).finally(() => {
  server.close();
});

const differing = (steps: Step[]): string => String(steps.filter(({ difference }) => difference).length);
const share = (steps: Step[]): string => (100 * median(steps.map(({ read, of }) => read / of))).toFixed(1);
printTable([
  ["page", "readings", "differ", "% of elements read again, median"],
  ...pages.map(({ file, steps }) => [file, String(steps.length), differing(steps), share(steps)]),
]);
const all = pages.flatMap(({ steps }) => steps);
judge(
  `${differing(all)} of ${String(all.length)} partial readings differ`,
  "none",
  all.length > 0 && differing(all) === "0",
);
