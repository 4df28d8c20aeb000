/** What a new user does once the guide is installed. It runs on Linux, macOS and Windows. */

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";

import { Guide } from "../harness/browser.ts";
import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { Panel } from "../harness/panel.ts";
import { ROOT } from "../harness/paths.ts";
import { serve } from "../harness/server.ts";
import { beaconLandsOn } from "../support/overlay.js";

export const IS_WINDOWS = process.platform === "win32";
const QUESTION = "Where do I change my password?";

/** `install` gets the arguments for `init` and the options for a process, and gives what was printed. */
export async function tryInstalled(scratch, install) {
  const profile = ["--user-data-dir", path.join(scratch.folder, "profile")];
  const options = { cwd: scratch.folder, env: scratch.env, encoding: "utf8" };
  const said = install(["--no-models", ...profile], options);
  const extension = /choose this folder:\s+(.+)/.exec(said)?.[1];
  assert.ok(extension?.startsWith(scratch.folder), said);
  const command = path.join(extension, "../bin/browser-guide");
  execFileSync(command, ["models", "pull"], { ...options, env: { ...process.env, ...scratch.env } });

  // Only Linux has a virtual microphone here.
  const audio = process.platform === "linux" ? await startMicrophone(scratch) : undefined;
  const server = await serve(path.join(ROOT, "e2e/sample"));
  let guide;
  try {
    const { checks } = JSON.parse(spawnSync(command, ["doctor", "--json", ...profile], options).stdout);
    const isBroken = ({ link, status }) => status === "broken" && (audio ?? !["microphone", "speaker"].includes(link));
    assert.deepEqual(checks.filter(isBroken), []);

    guide = await Guide.launch(scratch, { extension, wizard: true });
    const welcome = await guide.browser.waitForTarget((target) => target.url().endsWith("/panel/welcome.html"));
    const wizard = new Panel(await welcome.asPage());
    for (const step of ["promise", "permissions", "helper"]) {
      await wizard.press("wizard-next");
      await wizard.has("wizard", `[data-step="${step}"]`);
    }
    await wizard.has("wizard-helper", '[data-found="true"]');

    const page = await guide.open(server.url("account.html"));
    const panel = await guide.share(page);
    const recording = audio && (await synthesize(scratch, QUESTION));
    assert.equal((await (audio ? panel.say(() => audio.play(recording)) : panel.ask(QUESTION))).outcome, "pointed");
    await beaconLandsOn(page, "password");
  } finally {
    await guide?.browser.close();
    server.close();
    await audio?.stop();
  }
}
