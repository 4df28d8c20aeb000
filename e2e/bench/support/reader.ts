/** Takes snapshots through the shipped extension, by the request behind "What the guide sees". */

import type { Page } from "puppeteer-core";

import { Guide } from "../../harness/browser.ts";
import type { Panel } from "../../harness/panel.ts";
import { ProbeWorld } from "../../harness/probe.ts";
import { createScratch } from "../../harness/scratch.ts";
import { SETTLE, VIEWPORT } from "./pages.ts";

// A port of our own, so that the panel does not lay the text out while the clock runs.
const CONNECT = `window.benchPort ??= chrome.windows.getCurrent().then(({ id }) => chrome.runtime.connect({ name: String(id) }))`;
const PREVIEW = `benchPort.then((port) => new Promise((done) => {
  port.onMessage.addListener(function heard(json) {
    const { type, body } = JSON.parse(json);
    if (type !== "preview" || !body) return;
    port.onMessage.removeListener(heard);
    done(body);
    setTimeout(() => port.postMessage('{"type":"preview","open":false}'));
  });
  port.postMessage('{"type":"preview","open":true}');
}))`;

export class SharedTab {
  private constructor(
    readonly page: Page,
    private readonly panel: Panel,
  ) {}

  /** The probe is in the page, and has not been asked for a snapshot. */
  static async open(guide: Guide, url: string): Promise<SharedTab> {
    const page = await guide.browser.newPage();
    await page.setViewport(VIEWPORT);
    await page.goto(url);
    const panel = await guide.share(page);
    await (await ProbeWorld.of(guide, page)).session.detach();
    await panel.page.evaluate(CONNECT);
    await page.evaluate(SETTLE);
    return new SharedTab(page, panel);
  }

  async snapshot(): Promise<string> {
    return (await this.panel.page.evaluate(PREVIEW)) as string;
  }
}

/** Runs `work` in a browser of its own, and leaves nothing behind. */
export async function withGuide<T>(work: (guide: Guide) => Promise<T>): Promise<T> {
  const scratch = createScratch();
  try {
    const guide = await Guide.launch(scratch);
    return await work(guide).finally(() => guide.browser.close());
  } finally {
    scratch.remove();
  }
}

export async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; result: T }> {
  const started = performance.now();
  const result = await work();
  return { ms: performance.now() - started, result };
}
