/** Saves pairs of raw trees, with the trials between them, for `anchor-lab`. */

import fs from "node:fs";
import path from "node:path";

import type { Page } from "puppeteer-core";

import type { Guide } from "../../../harness/browser.ts";
import { ProbeWorld, callProbe } from "../../../harness/probe.ts";
import { type Server, serve } from "../../../harness/server.ts";
import { seeded } from "../changes.ts";
import { DISTURB, SETTLE, VIEWPORT } from "../pages.ts";
import { changes } from "./changes.ts";
import { survey } from "./survey.ts";
import { changePage, inNewRelease, inOldRelease, keyed } from "./trials.ts";

// The TypeScript loader wraps each named function in a call to `__name`.
const LIBRARY = `const __name = (named) => named;
  ${[changePage, changes, inNewRelease, inOldRelease, keyed, seeded, survey].map(String).join("\n")}
  const page = survey(), idOf = walks.at(-1).idOf;`;

interface Loaded {
  readonly tree: string;
  /** Evaluates an expression in the probe's world, with the functions of `LIBRARY` in scope. */
  run(expression: string): Promise<unknown>;
}

class Bench {
  private constructor(
    private readonly guide: Guide,
    private readonly page: Page,
    private readonly folder: string,
  ) {}

  static async open(guide: Guide, folder: string): Promise<Bench> {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder, { recursive: true });
    const page = await guide.browser.newPage();
    await page.setViewport(VIEWPORT);
    return new Bench(guide, page, folder);
  }

  async load(server: Server, file: string): Promise<Loaded> {
    await this.page.goto(server.url(encodeURIComponent(file)));
    await this.guide.share(this.page);
    const world = await ProbeWorld.of(this.guide, this.page);
    await world.noteWalks();
    const run = async (expression: string): Promise<unknown> => {
      const { value } = (await world.evaluate(`{ ${LIBRARY} JSON.stringify(${expression}) }`)) as { value: string };
      await world.session.detach();
      return JSON.parse(value);
    };
    return { tree: await this.read(), run };
  }

  async read(): Promise<string> {
    await this.page.evaluate(`${DISTURB}; ${SETTLE}`);
    const { json, type } = await callProbe(this.guide, { type: "read" });
    if (!json) throw new Error(`The probe answered "${type}" when asked to read ${this.page.url()}.`);
    return json;
  }

  save(name: string, pair: { before: string; after: string; trials: unknown }): void {
    fs.writeFileSync(path.join(this.folder, `${name}.json`), JSON.stringify({ version: 1, ...pair }));
  }
}

export interface Plan {
  readonly pages: string;
  readonly files: string[];
  readonly output: string;
}

export async function saveChanges(guide: Guide, plan: Plan, seed: number, rounds: number): Promise<void> {
  const bench = await Bench.open(guide, plan.output);
  const server = await serve(plan.pages);
  const seeds = seeded(seed);
  try {
    for (const file of plan.files) {
      for (let round = 1; round <= rounds; round += 1) {
        const loaded = await bench.load(server, file);
        const random = `seeded(${String(Math.floor(seeds() * 2 ** 31))})`;
        const trials = await loaded.run(
          `((random) => changePage(page, changes(page, random), random, idOf))(${random})`,
        );
        bench.save(`${file}-${String(round)}`, { before: loaded.tree, after: await bench.read(), trials });
      }
    }
  } finally {
    server.close();
  }
}

export async function saveReleases(guide: Guide, plan: Plan, laterPages: string): Promise<void> {
  const bench = await Bench.open(guide, plan.output);
  const [earlier, later] = [await serve(plan.pages), await serve(laterPages)];
  try {
    for (const file of plan.files) {
      const before = await bench.load(earlier, file);
      const targets = JSON.stringify(await before.run("inOldRelease(page, keyed(page), idOf)"));
      const after = await bench.load(later, file);
      const trials = await after.run(`inNewRelease(page, keyed(page), idOf, ${targets})`);
      bench.save(file, { before: before.tree, after: after.tree, trials });
    }
  } finally {
    earlier.close();
    later.close();
  }
}
