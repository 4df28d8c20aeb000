import { setTimeout as pause } from "node:timers/promises";

import type { Page } from "puppeteer-core";

export { pause };

type Absent = false | null | undefined | "" | 0;

/** Polls until `look` gives something. The limit only ends a run that has already gone wrong. */
export async function until<T>(what: string, look: () => T | Absent | Promise<T | Absent>, limit = 30_000): Promise<T> {
  const deadline = Date.now() + limit;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await pause(25);
  }
}

/** Until the page has drawn this many frames. What an event starts, such as a scroll, shows within two. */
export async function frames(page: Page, count = 2): Promise<void> {
  for (let drawn = 0; drawn < count; drawn += 1) await page.evaluate("new Promise(requestAnimationFrame)");
}
