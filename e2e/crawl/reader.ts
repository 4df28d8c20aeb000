/** Reads a tab with the shipped probe's own walk, and has `find-lab` make a state of it. No extension is loaded. */

import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";

import type { CDPSession, Page } from "puppeteer-core";

import { EXTENSION, TOOLS } from "../harness/paths.ts";

export interface State {
  readonly id: string;
  readonly path: string;
  readonly nodes: unknown[];
  readonly edges: Record<number, string>;
}

export interface Move {
  readonly node: number;
  readonly element: number;
  readonly key: string;
  readonly address: string | null;
}

export interface Visit {
  readonly state: State;
  readonly moves: Move[];
}

const source = (file: string): string => fs.readFileSync(path.join(EXTENSION, file), "utf8");
const FILES = Array.from(source("worker/probe.js").matchAll(/"(probe\/\w+\.js)"/g), ([, file = ""]) => file);
const WALK = FILES.slice(0, FILES.indexOf("probe/readings.js") + 1).map(source);
const READER = `if (!globalThis.readings) {
  globalThis.chrome = { dom: { openOrClosedShadowRoot: (element) => element.shadowRoot } };
  ${WALK.join("\n")}
  globalThis.registry = Elements.createRegistry();
  globalThis.readings = Readings.create(1, registry, () => false, () => {});
}`;
/** Until nothing has changed for a moment, or for too long. */
const AT_REST = `new Promise((done) => {
  let quiet = setTimeout(done, 450);
  setTimeout(done, 3000);
  new MutationObserver(() => (clearTimeout(quiet), (quiet = setTimeout(done, 450))))
    .observe(document, { subtree: true, childList: true });
})`;

export class Reader {
  private readonly lab = spawn(path.join(TOOLS, "find-lab"), ["visit"], { stdio: ["pipe", "pipe", "inherit"] });
  private readonly replies = readline.createInterface(this.lab.stdout)[Symbol.asyncIterator]();

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
  ) {}

  private async evaluate(expression: string): Promise<unknown> {
    const { frame } = (await this.session.send("Page.getFrameTree")).frameTree;
    const world = await this.session.send("Page.createIsolatedWorld", { frameId: frame.id, worldName: "crawl" });
    const call = { expression, contextId: world.executionContextId, awaitPromise: true, returnByValue: true };
    const reply = await this.session.send("Runtime.evaluate", call);
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value;
  }

  async read(): Promise<Visit> {
    const attempt = async (): Promise<unknown> => {
      // An app that keeps a request open is never idle.
      await this.page.waitForNetworkIdle({ idleTime: 150, timeout: 4000, concurrency: 1 }).catch(() => undefined);
      await this.evaluate(AT_REST);
      return this.evaluate(`${READER}; readings.atOnce()`);
    };
    // A press may leave the page while it is being read.
    this.lab.stdin.write(`${String(await attempt().catch(attempt))}\n`);
    return JSON.parse(String((await this.replies.next()).value)) as Visit;
  }

  /** With the real pointer, on an element of the last reading. */
  async press(element: number): Promise<void> {
    const [x, y] = (await this.evaluate(`{
      let element = registry.byId(${String(element)});
      element.scrollIntoView({ block: "nearest", behavior: "instant" });
      const { left, top, width, height } = element.getBoundingClientRect();
      const centre = [left + width / 2, top + height / 2];
      while ((element = element.ownerDocument.defaultView.frameElement)) {
        centre[0] += element.getBoundingClientRect().left;
        centre[1] += element.getBoundingClientRect().top;
      }
      centre;
    }`)) as [number, number];
    await this.page.mouse.click(x, y);
  }

  close(): void {
    this.lab.stdin.end();
  }
}
