/** Crawls a running app of `lab/apps/` into `lab/graphs/`. It presses things, and is no part of what ships. */

import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import puppeteer, { type Page } from "puppeteer-core";

import { VIEWPORT } from "../bench/support/pages.ts";
import { ROOT, chromium } from "../harness/paths.ts";
import { type App, signIn } from "./app.ts";
import { type Move, Reader, type State, type Visit } from "./reader.ts";

/** A larger state is a long list or a document, and says little of the app. */
const MOST_NODES = 1500;
/** In presses from the last address that was loaded. */
const MOST_PRESSES = 3;

/** How to come to a state again: an address, and the keys of what to press there. */
interface Way {
  readonly address: string;
  readonly presses: string[];
}

interface Task {
  readonly from: State;
  readonly way: Way;
  readonly move: Move;
  /** Lower goes first. */
  readonly turn: number;
}

async function crawl(page: Page, reader: Reader, app: App, most: number, deadline: number): Promise<State[]> {
  const states = new Map<string, State>();
  const reached = new Map<string, string>();
  const tried = new Set<string>();
  const tasks: Task[] = [];
  const links: [State, Move][] = [];

  async function come({ address, presses }: Way): Promise<Visit> {
    // An address that differs only after its # would load nothing.
    await page.goto("about:blank");
    const response = await page.goto(app.base + address, { waitUntil: "load" });
    const isPage = !response || (response.ok() && (response.headers()["content-type"] ?? "").includes("html"));
    if (!isPage && response.status() !== 304) throw new Error(`it is no page (${String(response.status())})`);
    let visit = await reader.read();
    for (const key of presses) {
      const move = visit.moves.find((one) => one.key === key);
      if (!move) throw new Error(`${key} is not there again`);
      await reader.press(move.element);
      visit = await reader.read();
    }
    const { path: reached, nodes } = visit.state;
    if (!reached.startsWith("/")) throw new Error("it is outside the app");
    if (nodes.length < 3 || nodes.length > MOST_NODES) throw new Error(`it has ${String(nodes.length)} nodes`);
    return visit;
  }

  async function explore(way: Way, turn: number): Promise<string | undefined> {
    const visit = await come(way).catch((error: unknown) => {
      console.error(`Left out ${[way.address, ...way.presses].join(" > ")}: ${String(error).slice(0, 120)}`);
    });
    if (!visit || states.has(visit.state.id)) return visit?.state.id;
    const { state, moves } = visit;
    states.set(state.id, state);
    const fresh = moves.filter(({ key, address }) => {
      const isNew = !tried.has(key) && (address !== null || way.presses.length < MOST_PRESSES);
      if (isNew) tried.add(key);
      return isNew;
    });
    // Each state's moves are spread among those of the others, so that no long menu takes the whole crawl.
    for (const isLink of [true, false]) {
      const own = fresh.filter((move) => (move.address !== null) === isLink);
      own.forEach((move, at) => tasks.push({ from: state, way, move, turn: turn + 2 + ((at * 7) % own.length) / 2 }));
    }
    links.push(...moves.filter((move) => move.address !== null).map((move): [State, Move] => [state, move]));
    return state.id;
  }

  for (const address of app.mainPages) await explore({ address, presses: [] }, 0);
  while (states.size < most && Date.now() < deadline) {
    const task = tasks.sort((one, other) => other.turn - one.turn).pop();
    if (!task) break;
    const { from, way, move, turn } = task;
    const next = move.address
      ? { address: move.address, presses: [] }
      : { ...way, presses: [...way.presses, move.key] };
    const id = await explore(next, turn);
    if (id !== undefined && move.address) reached.set(move.key, id);
    else if (id !== undefined && id !== from.id) Object.assign(from.edges, { [move.node]: id });
  }
  for (const [state, { node, key }] of links) Object.assign(state.edges, { [node]: reached.get(key) });
  return Array.from(states.values());
}

/** Questions refer to a state's nodes by number, so a state that is already saved keeps its nodes. */
function merged(saved: State[], crawled: State[]): State[] {
  const labels = ({ nodes }: State): string => JSON.stringify(nodes, ["role", "name"]);
  const states = new Map(saved.map((state) => [state.id, state]));
  for (const state of crawled) {
    const old = states.get(state.id);
    if (!old) states.set(state.id, state);
    else if (labels(old) === labels(state)) Object.assign(old.edges, JSON.parse(JSON.stringify(state.edges)));
  }
  return Array.from(states.values());
}

const options = { states: { type: "string", default: "50" }, seconds: { type: "string", default: "180" } } as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const name = positionals.at(0) ?? "";
const recipe = path.join(ROOT, "lab/apps", `${name}.json`);
if (!fs.existsSync(recipe)) {
  console.error(`error: there is no ${recipe}\n\nhint: name an app of lab/apps/, and start it first`);
  process.exit(2);
}
const app = JSON.parse(fs.readFileSync(recipe, "utf8")) as App;
const browser = await puppeteer.launch({
  executablePath: chromium(),
  pipe: true,
  protocolTimeout: 40_000,
  defaultViewport: VIEWPORT,
  downloadBehavior: { policy: "deny" },
  args: [
    "--disable-gpu",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--accept-lang=${app.language ?? "en"}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
});
try {
  const page = await browser.newPage();
  page.on("dialog", (dialog) => void (dialog.type() === "beforeunload" ? dialog.accept() : dialog.dismiss()));
  page.on("popup", (popup) => void popup?.close().catch(() => undefined));
  await signIn(page, app);
  const reader = new Reader(page, await page.createCDPSession());
  const deadline = Date.now() + 1000 * Number(values.seconds);
  const crawled = await crawl(page, reader, app, Number(values.states), deadline).finally(() => {
    reader.close();
  });
  const file = path.join(ROOT, "lab/graphs", `${name}.jsonl`);
  if (crawled.length === 0) throw new Error(`No page of ${name} could be read. Is it running?`);
  const lines = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  const states = merged(
    lines.map((line) => JSON.parse(line) as State),
    crawled,
  );
  fs.writeFileSync(file, states.map((state) => `${JSON.stringify(state)}\n`).join(""));
  console.log(`Wrote ${String(states.length)} states to ${file}`);
} finally {
  await browser.close();
}
