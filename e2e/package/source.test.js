/** Installs the last commit as the README says to. It builds everything again, so only the release workflow runs it. */

import { execFileSync } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { ROOT } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { tryInstalled } from "./installed.js";

test("it installs from a git URL, and answers a question once the clone has gone", async (t) => {
  const scratch = createScratch();
  t.after(() => scratch.remove());
  const rust = { CARGO_HOME: path.join(os.homedir(), ".cargo"), RUSTUP_HOME: path.join(os.homedir(), ".rustup") };
  const script = 'git clone "$0" browser-guide && browser-guide/dev install "$@" && rm -rf browser-guide';
  await tryInstalled(scratch, (init, options) =>
    execFileSync("sh", ["-c", script, pathToFileURL(ROOT).href, ...init], {
      ...options,
      env: { ...rust, ...process.env, ...options.env },
      stdio: ["ignore", "pipe", "inherit"],
    }),
  );
});
