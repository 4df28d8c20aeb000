import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, describe, test } from "node:test";

import { startMicrophone, synthesize } from "../harness/microphone.ts";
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
  const press = (keys) =>
    execFileSync("xdotool", ["mousemove", "100", "700", "key", keys], {
      env: { ...fixture.scratch.env, DISPLAY: display },
    });

  test("one shares the tab and opens the panel", async () => {
    await fixture.open(fixture.server.url("account.html"));
    press("alt+shift+g");
    await (await fixture.guide.panel()).shows("sharing", /Sample shop.*Sharing this tab/);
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
