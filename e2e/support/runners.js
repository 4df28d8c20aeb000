/** Runs exported files with the tools that they are for, in the system's Chromium. A step that fails rejects. */

import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

import { PuppeteerRunnerExtension, createRunner, parse } from "@puppeteer/replay";
import puppeteer from "puppeteer-core";

import { ROOT, chromium } from "../harness/paths.ts";

const FLAGS = [
  "--disable-component-update",
  "--disable-gpu",
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
/** For one step, on a busy machine. */
const PATIENCE = 30_000;

export async function runRecorderFile(file, scratch, { patience = PATIENCE } = {}) {
  const flow = parse(JSON.parse(fs.readFileSync(file, "utf8")));
  const browser = await puppeteer.launch({
    executablePath: chromium(),
    pipe: true,
    userDataDir: fs.mkdtempSync(path.join(scratch.folder, "replay-")),
    env: scratch.env,
    args: FLAGS,
  });
  let current;
  try {
    const player = new PuppeteerRunnerExtension(browser, await browser.newPage(), { timeout: PATIENCE });
    player.beforeEachStep = (step) => {
      current = step;
      if (step.type === "waitForElement") step.timeout = patience;
    };
    await (await createRunner(flow, player)).run();
  } catch (cause) {
    throw new Error(`The player failed at ${JSON.stringify(current)}: ${cause.message}`, { cause });
  } finally {
    await browser.close();
  }
}

/** `env` holds the file's parameters, such as `PARAM_PASSWORD`. */
export async function runPlaywrightFile(file, scratch, { env = {}, patience = PATIENCE } = {}) {
  const cwd = fs.mkdtempSync(path.join(scratch.folder, "playwright-"));
  const modules = path.join(ROOT, "node_modules");
  const use = { actionTimeout: patience, launchOptions: { executablePath: chromium(), args: FLAGS } };
  fs.symlinkSync(modules, path.join(cwd, "node_modules"));
  fs.copyFileSync(file, path.join(cwd, "task.spec.js"));
  fs.writeFileSync(path.join(cwd, "playwright.config.js"), `module.exports = ${JSON.stringify({ use })};`);
  const command = [path.join(modules, "@playwright/test/cli.js"), "test", "--reporter=line"];
  try {
    await promisify(execFile)(process.execPath, command, { cwd, env: { ...scratch.env, TMPDIR: cwd, ...env } });
  } catch (cause) {
    throw new Error(`Playwright failed:\n${cause.stdout}${cause.stderr}`, { cause });
  }
}
