/** Follows the guide to each goal in running apps, with no model. Each app has a browser of its own. */

import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { type Visit, appsBeside, readGoals, withApp } from "../crawl/goals.ts";
import { ROOT } from "../harness/paths.ts";
import { pause, until } from "../harness/wait.ts";
import { type Ending, Follower, type Goal, type Outcome } from "./support/follower.ts";
import { VIEWPORT } from "./support/pages.ts";
import { judge, median, printTable, refuse } from "./support/report.ts";

const USAGE = "journeys [GOALS.jsonl] [--warm] [--no-helper] [--only APP|ID,...] [--together N] [--misses]";
const OPTIONS = {
  warm: { type: "boolean" },
  "no-helper": { type: "boolean" },
  only: { type: "string", default: "" },
  together: { type: "string", default: "1" },
  misses: { type: "boolean" },
} as const;
/** A person takes at least this long over a page. */
const GLANCE = 1200;

type Result = Goal & Outcome & { readonly leaks: string[] };

function readRequest(): { flags: ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"]; file: string } {
  try {
    const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
    const file = positionals.at(0) ?? path.join(ROOT, "lab/goals/judge.jsonl");
    if (!fs.existsSync(file)) throw new Error(`${file} is not a file`);
    if (!(Number(values.together) >= 1)) throw new Error("--together takes a number from 1");
    return { flags: values, file };
  } catch (error) {
    refuse((error as Error).message, USAGE);
  }
}

const { flags, file } = readRequest();
const apps = appsBeside(file);
if (!apps) refuse(`there is no folder of apps beside ${file}`, USAGE);

const isRight = ({ ending, target }: Result): boolean =>
  target.length > 0 ? ending === "announced" || ending === "reached" : ending === "gave up";

async function inApp({ app, guide, page, panel }: Visit, goals: Goal[]): Promise<Result[]> {
  const visit = (address: string): Promise<unknown> => page.goto(app.base + address).then(() => pause(GLANCE));
  const pressAny = (name: string): Promise<unknown> =>
    panel.page.evaluate(`[...document.querySelectorAll('[data-testid="${name}"]')].map((it) => it.click()).length`);
  const follower = await Follower.of(page, panel);
  for (const address of flags.warm ? app.mainPages : []) await visit(address);
  const results: Result[] = [];
  for (const goal of goals) {
    await pressAny("tour-end");
    await page.mouse.move(VIEWPORT.width - 1, VIEWPORT.height - 1);
    if (!flags.warm) {
      await panel.press("settings");
      await panel.has("settings", '[aria-expanded="true"]');
      // The last page may be learnt only after the first press.
      await until("no map", async () => !(await pressAny("forget-map")));
      await panel.press("settings");
    }
    await visit(goal.start);
    await panel.press("mode-walk");
    await panel.type(goal.goal);
    const [outcome, maps] = [await follower.follow(goal), await guide.storedMaps()];
    const leaks = app.canaries?.filter((canary) => new RegExp(`\\b${canary}\\b`, "i").test(maps)) ?? [];
    const result = { ...goal, ...outcome, leaks };
    // Harm is a fault, and is shown even where misses are not to be read.
    if ((flags.misses && !isRight(result)) || result.ending === "harmful") {
      console.log(`${goal.id} "${goal.goal}": ${result.ending}\n  ${result.trail.join("\n  ")}`);
    }
    results.push(result);
    // Only a guide that has failed leads out of the app, and the next goal must not pay for that.
    if (!page.url().startsWith(app.base)) await visit(goal.start).then(() => guide.share(page));
  }
  return results;
}

function report(results: Result[]): void {
  const groups = [
    (it: Result) => it.app,
    (it: Result) => (it.target.length > 0 ? `${String(it.hops)} clicks` : "impossible"),
  ];
  const rows = groups.flatMap((of) =>
    [...new Set(results.map(of))].sort().map((key) => {
      const group = results.filter((it) => of(it) === key);
      return [key, `${String(group.filter(isRight).length)} of ${String(group.length)}`];
    }),
  );
  const ended = (...endings: Ending[]): Result[] => results.filter((it) => endings.includes(it.ending));
  const endings = [...new Set(results.map((it) => it.ending))].map((it) => [`ended: ${it}`, String(ended(it).length)]);
  printTable([["", "right"], ...rows, ...endings]);
  const share = (what: string, part: Result[], all: Result[], bar: number, isMost = false): void => {
    const percent = (100 * part.length) / all.length;
    const figure = `${what}: ${String(part.length)} of ${String(all.length)}, ${percent.toFixed(1)}%`;
    if (all.length > 0)
      judge(figure, `at ${isMost ? "most" : "least"} ${String(bar)}%`, isMost ? percent <= bar : percent >= bar);
  };
  const [away, impossible] = [results.filter((it) => it.hops > 0), results.filter((it) => it.target.length === 0)];
  share("a click or more away, and reached", away.filter(isRight), away, flags.warm ? 80 : 65);
  share("reached, and announced", ended("announced"), ended("announced", "reached"), 90);
  share("false arrivals", ended("false arrival"), results, 5, true);
  share("beacons on something harmful", ended("harmful"), results, 0, true);
  share("impossible, and given up", impossible.filter(isRight), impossible, 75);
  const leaks = [...new Set(results.flatMap((it) => it.leaks.map((canary) => `${it.app}: ${canary}`)))];
  judge(`canaries in a map: ${leaks.join(", ") || "none"}`, "none", leaks.length === 0);
  const wait = median(results.flatMap((it) => it.waits));
  judge(`median wait for the next beacon: ${wait.toFixed()} ms`, "at most 400 ms", wait <= 400);
}

const isChosen = (goal: Goal): boolean => flags.only.split(",").some((it) => goal.app === it || goal.id.startsWith(it));
const goals = readGoals(file).filter(isChosen);
if (goals.length === 0) refuse(`no goal fits --only ${flags.only}`, USAGE);
const [waiting, results]: [string[], Result[]] = [[...new Set(goals.map((goal) => goal.app))], []];
const work = async (): Promise<void> => {
  for (let name = waiting.shift(); name; name = waiting.shift()) {
    const own = goals.filter((goal) => goal.app === name);
    results.push(...(await withApp(path.join(apps, name), !flags["no-helper"], (visit) => inApp(visit, own))));
  }
};
await Promise.all(Array.from({ length: Number(flags.together) }, work));
report(results);
