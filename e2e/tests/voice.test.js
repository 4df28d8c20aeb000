import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, test } from "node:test";

import { enunciate, startMicrophone, synthesize } from "../harness/microphone.ts";
import { BIN, MODELS } from "../harness/paths.ts";
import { hiss, writeWav } from "../harness/sound.ts";
import { until } from "../harness/wait.ts";
import { takeActs } from "../support/acts.js";
import { useGuide } from "../support/fixture.js";
import { beaconLandsOn } from "../support/overlay.js";

describe("a spoken question", () => {
  const fixture = useGuide((scratch) => ({ env: { BROWSER_GUIDE_MODELS: path.join(scratch.folder, "models") } }));
  const inScratch = (name) => path.join(fixture.scratch.folder, name);
  const log = () => fs.readFileSync(inScratch(".config/browser-guide/helper.log"), "utf8");
  let microphone;
  afterEach(() => microphone?.stop());

  async function ready() {
    microphone = await startMicrophone(fixture.scratch);
    return fixture.share();
  }

  test("names each thing that is missing: the helper, the model, then the microphone", async () => {
    const { panel } = await fixture.share();
    await panel.press("talk");
    await panel.shows("notice", /needs the helper.*browser-guide init/);

    const { env } = fixture.scratch;
    execFileSync(path.join(BIN, "browser-guide"), ["init", "--user-data-dir", inScratch("profile")], { env });
    await panel.press("talk");
    await panel.shows("notice", /speech model isn’t on this computer.*browser-guide models pull/);

    fs.symlinkSync(MODELS, inScratch("models"));
    await panel.press("talk");
    await panel.shows("notice", /No microphone was found/);
  });

  test("goes through the microphone and whisper to a beacon", async () => {
    const { page, panel } = await ready();
    const recording = await synthesize(fixture.scratch, "Where do I change my password?");
    assert.equal(await microphone.isOpen(), false);
    const answer = await panel.say(async () => {
      const level = () => panel.page.$eval('[data-testid="meter"]', (meter) => meter.style.getPropertyValue("--level"));
      await Promise.all([microphone.play(recording), until("the meter to move", async () => (await level()) > 0.3)]);
    });
    assert.match(answer.question, /^where do I change my password\W*$/i);
    assert.equal(answer.outcome, "pointed");
    await beaconLandsOn(page, "password");
    assert.equal(await microphone.isOpen(), false);
    assert.deepEqual(await takeActs(page), []);
    assert.match(log(), /transcribed/);
    assert.doesNotMatch(log(), /password|Sample shop/i);
  });

  test("shows its words as they come, primed by the page, and waits through a long pause with a reminder", async () => {
    microphone = await startMicrophone(fixture.scratch);
    const { page, panel } = await fixture.share('<button>Help</button> <button id="lab">JupyterLab</button>');
    const recording = await enunciate(fixture.scratch, "How do I open jupiter lab from here?");
    const answer = await panel.say(async () => {
      await microphone.play(recording);
      await panel.shows("hearing", /JupyterLab from here/i);
      await panel.shows("reminder", /still open.*to send/);
      assert.equal(await microphone.isOpen(), true);
    });
    assert.match(answer.question, /JupyterLab/i);
    await beaconLandsOn(page, "lab");
  });

  test("comes from the microphone that is chosen in the settings", async () => {
    const { panel } = await ready();
    const headset = await microphone.plugIn("headset");
    const chosen = (name) => until(name, () => panel.page.$(`[aria-pressed="true"] ::-p-text(${name})`));
    await panel.press("settings");
    await chosen("whisper-base");
    await panel.press("microphone");
    await chosen("Monitor of headset");
    const recording = await synthesize(fixture.scratch, "Where do I change my password?");
    await panel.press("settings");
    assert.match((await panel.say(() => headset.play(recording))).question, /password/);
    await panel.press("settings");
    await panel.press("microphone", 0);
    await chosen("The system’s default");
    await panel.press("settings");
  });

  test("is not made of silence", async () => {
    const { panel } = await ready();
    await assert.rejects(
      panel.say(() => microphone.play(writeWav(inScratch("quiet.wav"), hiss(0.8, 0)))),
      /No speech was heard/,
    );
    assert.equal(await panel.text("asked"), "");
  });

  test("is cancelled by Esc, in the panel or in the page", async () => {
    const { page, panel } = await ready();
    const cancelled = await synthesize(fixture.scratch, "How do I sign out?");
    for (const keyboard of [panel.page.keyboard, page.keyboard]) {
      await panel.press("talk");
      await page.waitForSelector("[data-browser-guide-controls]");
      assert.equal(await microphone.isOpen(), true);
      await microphone.play(cancelled);
      await keyboard.press("Escape");
      await panel.voiceIs("idle");
      await until("the microphone to close", async () => !(await microphone.isOpen()));
    }
    // Speech is transcribed in order, so a cancelled question would have come before this one.
    const recording = await synthesize(fixture.scratch, "Where do I change my password?");
    assert.match((await panel.say(() => microphone.play(recording))).question, /password/);
    assert.equal((await panel.page.$$('[data-testid="asked"]')).length, 1);
  });

  test("says so when the microphone is unplugged", async () => {
    const { panel } = await ready();
    await assert.rejects(
      panel.say(async () => {
        await microphone.stop();
        await panel.voiceIs("transcribing");
      }),
      /microphone isn’t delivering sound/,
    );
  });

  test("works again after the helper dies", async () => {
    const { page, panel } = await ready();
    await panel.press("talk");
    await panel.voiceIs("listening");
    process.kill(Number([...log().matchAll(/pid=(\d+)/g)].at(-1)[1]), "SIGKILL");
    await panel.shows("notice", /stopped unexpectedly and was restarted/);

    const recording = await synthesize(fixture.scratch, "Where do I change my password?");
    await panel.press("talk");
    await panel.shows("notice", /^$/);
    await panel.voiceIs("listening");
    await microphone.play(recording);
    await panel.press("talk");
    await beaconLandsOn(page, "password");
  });
});
