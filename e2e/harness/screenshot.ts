/** One picture of a page and the panel beside it. */

import fs from "node:fs/promises";
import path from "node:path";

import type { Page } from "puppeteer-core";

import type { Panel } from "./panel.ts";

/** They are separate targets, so each is captured alone and a blank tab puts them together. */
export async function saveScreenshot(page: Page, panel: Panel, file: string): Promise<void> {
  // The browser gives some of the panel's height to a title bar, which is in neither picture.
  const size = (): { width: number; height: number } => ({ width: innerWidth, height: innerHeight });
  await panel.page.setViewport({ ...(await panel.page.evaluate(size)), height: (await page.evaluate(size)).height });
  const pictures = [await page.screenshot({ encoding: "base64" }), await panel.page.screenshot({ encoding: "base64" })];
  const easel = await page.browser().newPage();
  await easel.setViewport({ width: 2400, height: 1600 });
  const images = pictures.map((picture) => `<img src="data:image/png;base64,${picture}">`).join("");
  await easel.setContent(
    `<div style="display: inline-flex; align-items: start; gap: 1px; background: #89958f">${images}</div>`,
  );
  const joined = await (await easel.waitForSelector("div"))?.screenshot();
  await easel.close();
  await fs.mkdir(path.dirname(file), { recursive: true });
  if (joined) await fs.writeFile(file, joined);
}
