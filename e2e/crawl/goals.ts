/** A file of goals, and the apps that it is about. */

import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

import type { Page } from "puppeteer-core";

import type { Goal } from "../bench/support/follower.ts";
import { VIEWPORT } from "../bench/support/pages.ts";
import { Guide } from "../harness/browser.ts";
import type { Panel } from "../harness/panel.ts";
import { createScratch } from "../harness/scratch.ts";
import { type App, signIn } from "./app.ts";

/** An app's first page, signed in and shared. */
export interface Visit {
  readonly app: App;
  readonly guide: Guide;
  readonly page: Page;
  readonly panel: Panel;
}

export function readGoals(file: string): Goal[] {
  const lines = fs.readFileSync(file, "utf8").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Goal);
}

export function appsBeside(file: string): string | undefined {
  return ["apps", "../apps"].map((near) => path.join(path.dirname(file), near)).find((it) => fs.existsSync(it));
}

/** `recipe` is the path of the app's two files, without their endings. */
export async function withApp<T>(recipe: string, helper: boolean, use: (visit: Visit) => Promise<T>): Promise<T> {
  const run = (verb: string): Promise<unknown> => promisify(execFile)("sh", [`${recipe}.sh`, verb]);
  const app = JSON.parse(fs.readFileSync(`${recipe}.json`, "utf8")) as App;
  const scratch = createScratch();
  let guide: Guide | undefined;
  try {
    await run("install");
    await run("start");
    guide = await Guide.launch(scratch, { helper, hasMouse: true });
    const page = await guide.browser.newPage();
    page.on("dialog", (dialog) => void dialog.accept());
    await page.setViewport(VIEWPORT);
    await signIn(page, app);
    await page.goto(app.base + (app.mainPages.at(0) ?? "/"));
    // An app may still be rewriting its address.
    await page.waitForNetworkIdle({ timeout: 5000, concurrency: 1 }).catch(() => undefined);
    return await use({ app, guide, page, panel: await guide.share(page) });
  } finally {
    await guide?.browser.close();
    await run("stop");
    scratch.remove();
  }
}
