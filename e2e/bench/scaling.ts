/**
 * What ten times the elements costs, on generated pages.
 *
 * Time is that of `snapshot.ts`. The two sizes are read by turns, each in a browser of its own, so that a
 * busy machine slows both alike, and the median counts. Memory is how far the overlay's Wasm grew from its
 * start, plus all that the page's process allocated in JavaScript for one reading.
 */

import type { CDPSession, Protocol } from "puppeteer-core";

import type { Guide } from "../harness/browser.ts";
import { ROOT } from "../harness/paths.ts";
import { serve } from "../harness/server.ts";
import { SETTLE } from "./support/pages.ts";
import { SharedTab, timed, withGuide } from "./support/reader.ts";
import { judge, median, printTable } from "./support/report.ts";
import { SHAPES } from "./support/shapes.ts";

const SMALL = 3000;
const BAR = 12;
const READINGS = 5;
/** Run in a page: new elements and a new style sheet, so that all of it is read, sent and sanitized again. */
const RENEW = `document.body.replaceWith(document.body.cloneNode(true));
  document.head.appendChild(document.createElement("style")).append("#unused" + Date.now() + " {}"); ${SETTLE}`;

interface Cost {
  readonly ms: number;
  readonly wasm: number;
  readonly probe: number;
}

/** A Wasm memory never shrinks, so its size is its peak. */
async function wasmBytes(guide: Guide): Promise<number> {
  const target = await guide.browser.waitForTarget((one) => one.url().endsWith("/worker/main.js"));
  const session = await target.createCDPSession();
  const { result } = await session.send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await session.send("Runtime.queryObjects", { prototypeObjectId: result.objectId ?? "" });
  const size = await session.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: "function () { return Math.max(...this.map((memory) => memory.buffer.byteLength)); }",
  });
  await session.detach();
  return size.result.value as number;
}

async function allocatedBy(session: CDPSession, work: () => Promise<unknown>): Promise<number> {
  const total = (node: Protocol.HeapProfiler.SamplingHeapProfileNode): number =>
    node.children.reduce((sum, child) => sum + total(child), node.selfSize);
  await session.send("HeapProfiler.startSampling", {
    // In bytes. The default is so coarse that a small page's figure would be off by a tenth.
    samplingInterval: 2048,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await work();
  return total((await session.send("HeapProfiler.stopSampling")).profile.head);
}

/** One page in one browser. */
class Subject {
  private readonly times: number[] = [];

  private constructor(
    private readonly guide: Guide,
    private readonly tab: SharedTab,
    private readonly wasmAtStart: number,
  ) {}

  static async open(guide: Guide, url: string): Promise<Subject> {
    return new Subject(guide, await SharedTab.open(guide, url), await wasmBytes(guide));
  }

  async read(): Promise<void> {
    await this.tab.page.evaluate(RENEW);
    const { ms, result } = await timed(() => this.tab.snapshot());
    const partial = /^partial: (.*)/m.exec(result)?.at(1);
    if (partial) throw new Error(`A reading's cost says nothing, because ${partial}. Is the machine overloaded?`);
    this.times.push(ms);
    // The probe has more to do once it has replied, and that must not slow the other's reading.
    await this.tab.page.evaluate("0");
  }

  async cost(): Promise<Cost> {
    await this.tab.page.evaluate(RENEW);
    const probe = await allocatedBy(await this.tab.page.createCDPSession(), () => this.tab.snapshot());
    return { ms: median(this.times), wasm: (await wasmBytes(this.guide)) - this.wasmAtStart, probe };
  }
}

function costsOf(smallUrl: string, largeUrl: string): Promise<{ small: Cost; large: Cost }> {
  return withGuide((one) =>
    withGuide(async (other) => {
      const [small, large] = [await Subject.open(one, smallUrl), await Subject.open(other, largeUrl)];
      for (let reading = 0; reading < READINGS; reading += 1) {
        await small.read();
        await large.read();
      }
      return { small: await small.cost(), large: await large.cost() };
    }),
  );
}

const server = await serve(`${ROOT}/e2e/sample`);
const results: { shape: string; small: Cost; large: Cost }[] = [];
try {
  for (const [shape, make] of Object.entries(SHAPES)) {
    server.put("small.html", `<!doctype html>${make(SMALL)}`);
    server.put("large.html", `<!doctype html>${make(10 * SMALL)}`);
    results.push({ shape, ...(await costsOf(server.url("small.html"), server.url("large.html"))) });
  }
} finally {
  server.close();
}

const FIGURES = [
  ["ms", "ms", 1],
  ["wasm", "Wasm MB", 1e6],
  ["probe", "probe MB", 1e6],
] as const;
console.log(`${String(SMALL)} elements against ${String(10 * SMALL)}\n`);
printTable([
  ["shape", ...FIGURES.flatMap(([, title]) => [title, "tenfold", "ratio"])],
  ...results.map(({ shape, small, large }) => [
    shape,
    ...FIGURES.flatMap(([key, , unit]) => [small[key] / unit, large[key] / unit, large[key] / small[key]]).map(
      (figure) => figure.toFixed(1),
    ),
  ]),
]);
console.log();
for (const [figure, of] of [
  ["time", (cost: Cost) => cost.ms],
  ["memory", (cost: Cost) => cost.wasm + cost.probe],
] as const) {
  const worst = Math.max(...results.map(({ small, large }) => of(large) / of(small)));
  judge(`${figure} ratio, worst shape: ${worst.toFixed(1)}`, `at most ${String(BAR)}`, worst <= BAR);
}
