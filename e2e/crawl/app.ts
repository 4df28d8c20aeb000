/** An app of `lab/apps/`, as its JSON file describes it. */

import type { Page } from "puppeteer-core";

export interface App {
  readonly base: string;
  readonly language?: string;
  readonly signIn?: { readonly page: string; readonly fill: Record<string, string>; readonly press: string };
  /** Names, rows and messages that its script plants. */
  readonly canaries?: string[];
  readonly mainPages: string[];
}

export async function signIn(page: Page, { base, signIn: form }: App): Promise<void> {
  if (!form) return;
  await page.goto(base + form.page);
  for (const [selector, text] of Object.entries(form.fill)) await page.locator(selector).fill(text);
  await page.locator(form.press).click();
  const first = Object.keys(form.fill).at(0) ?? form.press;
  await page.waitForSelector(first, { hidden: true, timeout: 60_000 }).catch((cause: unknown) => {
    throw new Error("The sign-in form is still there. Check `signIn` in the app's JSON file.", { cause });
  });
  await page.waitForNetworkIdle({ idleTime: 1500, timeout: 20_000, concurrency: 1 }).catch(() => undefined);
}
