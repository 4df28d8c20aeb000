/** One browser, one server and one scratch home for each test file. */

import path from "node:path";
import { after, afterEach, before } from "node:test";

import { Guide } from "../harness/browser.ts";
import { ROOT } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { serve } from "../harness/server.ts";
import { countActs } from "./acts.js";

/** Call it inside a `describe`. `options` may be a function of the scratch home. */
export function useGuide(options = {}) {
  let made = 0;
  const fixture = {
    /** Serves the HTML as a page of its own, and gives its URL. */
    host(html, headers) {
      const file = `made-${++made}.html`;
      fixture.server.put(file, `<!doctype html><title>Page ${made}</title>${html}`, headers);
      return fixture.server.url(file);
    },
    async open(url) {
      const page = await fixture.guide.browser.newPage();
      await page.evaluateOnNewDocument(countActs);
      await page.goto(url);
      return page;
    },
    /** Opens and shares the HTML, or else the sample page. */
    async share(html, headers) {
      const page = await fixture.open(html ? fixture.host(html, headers) : fixture.server.url("account.html"));
      return { page, panel: await fixture.guide.share(page) };
    },
  };
  /** As if the person quit the browser and opened it again. */
  fixture.restart = async () => {
    await fixture.guide.browser.close();
    fixture.guide = await Guide.launch(fixture.scratch, { ...options, wizard: true });
    [fixture.firstPage] = await fixture.guide.browser.pages();
  };
  before(async () => {
    fixture.scratch = createScratch();
    fixture.server = await serve(path.join(ROOT, "e2e/sample"));
    fixture.guide = await Guide.launch(
      fixture.scratch,
      typeof options === "function" ? await options(fixture.scratch) : options,
    );
    [fixture.firstPage] = await fixture.guide.browser.pages();
  });
  afterEach(async () => {
    const pages = fixture.guide.browser.connected ? await fixture.guide.browser.pages() : [];
    const isTab = (page) => page !== fixture.firstPage && !page.url().startsWith("chrome-extension:");
    for (const page of pages.filter(isTab)) await page.close();
  });
  after(async () => {
    await fixture.guide?.browser.close();
    fixture.server?.close();
    fixture.scratch?.remove();
  });
  return fixture;
}

/** Serves `e2e/widgets/`, whose pages draw their fields and dialogs as well-known libraries do. */
export function useWidgetPages() {
  let server;
  before(async () => (server = await serve(path.join(ROOT, "e2e/widgets"))));
  after(() => server?.close());
  return { url: (file) => server.url(file) };
}
