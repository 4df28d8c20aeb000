import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, describe, test } from "node:test";

import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { beaconLandsOn, cardSays } from "../support/overlay.js";

// A shortcut reaches Chrome only as a real key press on a real window.
describe("the shortcuts", () => {
  let display, screen, microphone;
  const fixture = useGuide(async (scratch) => {
    const options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x900x24"];
    screen = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "ignore"] });
    display = `:${String(await once(screen.stdout, "data")).trim()}`;
    microphone = await startMicrophone(scratch);
    return { helper: true, headless: false, env: { DISPLAY: display } };
  });
  after(async () => {
    screen?.kill();
    await microphone?.stop();
  });
  const xdotool = (...command) =>
    execFileSync("xdotool", ["mousemove", "100", "700", ...command], {
      env: { ...fixture.scratch.env, DISPLAY: display },
    });
  const press = (keys) => xdotool("key", keys);

  test("one shares the tab and opens the panel", async () => {
    await fixture.open(fixture.server.url("account.html"));
    press("alt+shift+h");
    await (await fixture.guide.panel()).shows("sharing", /Sample shop.*Sharing this tab/);
  });

  test("it gives an open panel the keyboard, with what was half typed there, and the page gets no key", async () => {
    const { page, panel } = await fixture.share(`<form onsubmit="document.title = 'Sent'; return false">
      <input style="position: fixed; inset: 0; width: 100%; height: 100%"></form><button>Change password</button>`);
    await panel.press("question");
    await panel.page.keyboard.sendCharacter("change ");
    xdotool("click", "1");
    await until("the page's field to have the focus", () => page.evaluate(() => document.activeElement.form));
    press("alt+shift+h");
    await until("the panel to be opened again", () => panel.page.isClosed());
    const again = await fixture.guide.panel();
    await until("the words to come back", () => again.page.evaluate(() => document.activeElement.value === "change "));
    const { question } = await again.answerTo(async () => xdotool("type", "password\n"));
    assert.equal(question, "change password");
    assert.deepEqual(await page.evaluate(() => [document.querySelector("input").value, document.title === "Sent"]), [
      "",
      false,
    ]);
  });

  test("the other shares the tab too, starts listening, and sends", async () => {
    const page = await fixture.open(fixture.server.url("account.html", "fresh.test"));
    const recording = await synthesize(fixture.scratch, "Where do I change my password?");
    press("alt+shift+v");
    await (await fixture.guide.panel()).voiceIs("listening");
    await microphone.play(recording);
    press("alt+shift+v");
    await beaconLandsOn(page, "password");
  });

  test("two more step through a walkthrough", async () => {
    const { page, panel } = await fixture.share();
    await panel.press("mode-walk");
    await cardSays(page, "progress", /Step 1 of/);
    press("alt+shift+period");
    await cardSays(page, "progress", /Step 2 of/);
    press("alt+shift+comma");
    await cardSays(page, "progress", /Step 1 of/);
  });
});
