import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, describe, test } from "node:test";

import axe from "axe-core";

import { Panel } from "../harness/panel.ts";
import { BIN } from "../harness/paths.ts";
import { until } from "../harness/wait.ts";
import { startHub } from "../standins/hub.js";
import { useGuide } from "../support/fixture.js";
import { cardPart, cardSays } from "../support/overlay.js";

/** A narrow panel in the light, and in the dark one of twice its width at 200% zoom. */
async function assertAccessible(page, where) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [scheme, deviceScaleFactor] of [
    ["light", 1],
    ["dark", 2],
  ]) {
    await page.emulateMediaFeatures([
      { name: "prefers-color-scheme", value: scheme },
      { name: "prefers-reduced-motion", value: "reduce" },
    ]);
    await page.setViewport({ width: 320, height: 800 / deviceScaleFactor, deviceScaleFactor });
    const faults = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ preload: false });
      const overflow = document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [];
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`).concat(overflow);
    });
    assert.deepEqual(faults, [], `${where}, ${scheme}`);
  }
  await page.setViewport({ width: 400, height: 800 });
}

async function firstWizard(guide) {
  const page = await (await guide.browser.waitForTarget((target) => target.url().endsWith("welcome.html"))).asPage();
  const wizard = new Panel(page);
  await wizard.has("wizard");
  return { page, wizard, heading: () => page.$eval("h1", (title) => title.textContent) };
}

describe("a newcomer's first start", () => {
  const fixture = useGuide({ wizard: true });

  test("the wizard opens, notices the helper when it is installed, and is gone through by keyboard", async () => {
    const { guide, scratch } = fixture;
    const { page, wizard, heading } = await firstWizard(guide);
    const seen = [];
    while (!(await page.$('[data-testid="demo"]'))) {
      seen.push(await heading());
      if (await page.$('[data-testid="wizard-helper"]')) {
        const missing = await wizard.text("wizard-helper");
        execFileSync(
          path.join(BIN, "browser-guide"),
          ["init", "--user-data-dir", path.join(scratch.folder, "profile")],
          { env: scratch.env },
        );
        await wizard.shows("wizard-helper", new RegExp(`^(?!${missing}$).`));
      }
      await assertAccessible(page, seen.at(-1));
      await page.focus('[data-testid="wizard-next"]');
      await page.keyboard.press("Enter");
      await page.waitForFunction((before) => document.querySelector("h1").textContent !== before, {}, seen.at(-1));
    }
    await assertAccessible(page, "the last step");
    assert.equal(seen.length, 7);
    await page.close();
  });

  test("axe finds nothing in the panel or its settings", async () => {
    const { panel } = await fixture.share();
    await panel.ask("change my password");
    await assertAccessible(panel.page, "an answer");
    for (const [button, shown] of [
      ["mode-walk", "tour-step"],
      ["tour-end", "question"],
      ["nav-recordings", "record"],
      ["nav-notes", "note-add"],
      ["note-add", "draft"],
      ["draft-cancel", "note-add"],
      ["settings", "language-ja"],
    ]) {
      await panel.press(button);
      await panel.has(shown);
      await assertAccessible(panel.page, button);
    }
    await panel.press("settings");
    await panel.press("mode-find");
  });

  test("the language and the size of text reach the card, and Enter in an input method asks nothing", async () => {
    const { page, panel } = await fixture.share();
    await panel.press("settings");
    await panel.press("text-size-150");
    await panel.has("text-size-150", '[aria-pressed="true"]');
    await panel.press("language-ja");
    await panel.page.waitForSelector('html[lang="ja"]');
    await panel.press("nav-guide");
    await panel.press("question");
    const keys = await panel.page.createCDPSession();
    await keys.send("Input.imeSetComposition", { text: "ぱすわーど", selectionStart: 5, selectionEnd: 5 });
    await keys.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
    await keys.send("Input.insertText", { text: "change password" });
    const answer = await panel.answerTo(() => panel.page.keyboard.press("Enter"));
    assert.equal(answer.question, "change password");
    await cardSays(page, "body", /ボタン/);
    const card = await cardPart(page, "card");
    assert.ok(card.right - card.left > 400);
  });
});

describe("a newcomer with no models", () => {
  let hub;
  const fixture = useGuide(async (scratch) => {
    hub = await startHub();
    const env = { ...hub.env, BROWSER_GUIDE_MODELS: path.join(scratch.folder, "models") };
    return { wizard: true, helper: true, env };
  });
  after(() => hub?.close());

  test("downloads nothing until the button is pressed, sees progress, and can try again after a failure", async () => {
    const { wizard, heading } = await firstWizard(fixture.guide);
    while (!(await wizard.page.$('[data-testid="pull-models"]'))) {
      const before = await heading();
      if (await wizard.page.$('[data-testid="wizard-helper"]')) await wizard.shows("wizard-helper", /is installed/);
      await wizard.press("wizard-next");
      await until("the next step", async () => (await heading()) !== before);
    }
    await wizard.shows("pull-models", /515 MB/);
    assert.equal(hub.count(), 0);
    await wizard.press("pull-models");
    const request = await hub.next();
    await wizard.has("download");
    assert.equal(hub.count(), 1);
    request.refuse(404);
    await wizard.shows("notice", /404|download/i);
    await wizard.lacks("download");
    await wizard.press("pull-models");
    assert.equal((await hub.next()).url, request.url);
  });
});
