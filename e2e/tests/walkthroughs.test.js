import assert from "node:assert/strict";
import { after, afterEach, describe, test } from "node:test";

import { startMicrophone, enunciate } from "../harness/microphone.ts";
import { until } from "../harness/wait.ts";
import { KEY, show, startService } from "../standins/service.js";
import { takeActs } from "../support/acts.js";
import { useGuide } from "../support/fixture.js";
import { beacon, beaconLandsOn, cardSays, overlayIsGone, pressBeacon, pressCard } from "../support/overlay.js";

const STYLE = "<style>body { margin: 60px } button, a, input { margin: 24px }</style>";

describe("walkthroughs with no helper", () => {
  const fixture = useGuide();

  test("the practice tour is finished with the mouse and the keys", async () => {
    const { panel } = await fixture.share();
    const opened = fixture.guide.browser.waitForTarget((target) => target.url().endsWith("practice.html"));
    await panel.press("demo");
    const page = await (await opened).asPage();
    await cardSays(page, "progress", /Step 1 of 4/);
    await pressBeacon(page);
    await cardSays(page, "title", /Type any name/);
    await pressBeacon(page);
    await page.keyboard.type("Robin");
    await fixture.guide.stopWorker(panel);
    await page.keyboard.press("Tab");
    await cardSays(page, "title", /Tick the box/);
    await page.keyboard.press("Space");
    await panel.shows("tour-progress", /Step 4 of 4/);
    await pressCard(page, "reveal");
    await pressBeacon(page);
    await panel.has("tour", '[data-standing="finished"]');
    await pressCard(page, "proceed");
    await overlayIsGone(page);
    await panel.lacks("tour");
    await page.close();
  });

  test("choosing Walkthrough tours the page, which feels none of it", async () => {
    const { page, panel } = await fixture.share();
    await panel.press("mode-walk");
    await cardSays(page, "progress", /Step 1 of/);
    await takeActs(page);
    await pressCard(page, "proceed");
    await panel.shows("tour-progress", /Step 2 of/);
    await panel.press("tour-back");
    await cardSays(page, "progress", /Step 1 of/);
    await panel.type("next");
    await cardSays(page, "progress", /Step 2 of/);
    await pressCard(page, "dismiss");
    await overlayIsGone(page);
    assert.deepEqual(await takeActs(page), []);
  });

  test("a goal is found again on each page, inside a modal dialog too, and waits for a press on another site", async () => {
    const last = new URL(fixture.host(`${STYLE}<button id="last">Export report</button>`));
    last.hostname = "elsewhere.test";
    const second = fixture.host(`${STYLE}<dialog><a id="second" href="${last}">Export report</a></dialog>`);
    const { page, panel } = await fixture.share(`${STYLE}<a id="first" href="${second}">Export report</a>`);
    await panel.press("mode-walk");
    await panel.type("export report");
    await beaconLandsOn(page, "first");
    await Promise.all([page.waitForNavigation(), pressBeacon(page)]);
    await cardSays(page, "title", /./);
    await page.$eval("dialog", (dialog) => dialog.showModal());
    await beaconLandsOn(page, "second");
    assert.equal(await page.evaluate(() => document.activeElement.id), "second");
    await page.keyboard.press("Enter");
    await panel.has("tour", '[data-standing="paused"]');
    await until("the badge", async () => (await fixture.guide.badge()) === "II");
    await fixture.guide.share(page);
    await beaconLandsOn(page, "last");
    await page.keyboard.press("Escape");
    await overlayIsGone(page);
    await panel.press("mode-find");
  });
});

describe("walkthroughs with a model", () => {
  let service, audio;
  const fixture = useGuide(async (scratch) => {
    [service, audio] = [await startService("anthropic"), await startMicrophone(scratch)];
    return { helper: true, env: service.env };
  });
  afterEach(() => assert.deepEqual(service.seen().violations, []));
  after(async () => {
    service?.close();
    await audio?.stop();
  });
  const step = (label, at) => ({ calls: [show(label, { step: at, steps: 3 })] });
  const speak = async (panel, words) => {
    const recording = await enunciate(fixture.scratch, words);
    await panel.press("talk");
    await panel.voiceIs("listening");
    await audio.play(recording);
    await panel.press("talk");
  };

  test("three steps are driven by the overlay's own buttons, each from a fresh snapshot", async () => {
    const { page, panel } = await fixture.share(
      `${STYLE}<button id="one">Filters</button><button id="two">Columns</button><p style="height: 200vh">`,
    );
    await panel.press("settings");
    await panel.press("engine-anthropic");
    await panel.type(KEY, "key-anthropic");
    await panel.shows("engine", /Anthropic/);
    await panel.press("settings");
    service.script(step("Filters", 1), step("Columns", 2), step("Download", 3));
    await panel.press("mode-walk");
    await panel.type("help me export this table");
    await beaconLandsOn(page, "one");
    await cardSays(page, "progress", /Step 1 of 3/);
    await takeActs(page);
    await pressCard(page, "proceed");
    await beaconLandsOn(page, "two");
    await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<p><button id="three">Download</button>'));
    await pressCard(page, "proceed");
    await cardSays(page, "proceed", /Done/);
    assert.deepEqual(await takeActs(page), []);
    await pressCard(page, "reveal");
    await beaconLandsOn(page, "three");
    await pressCard(page, "proceed");
    await overlayIsGone(page);
    assert.deepEqual(await takeActs(page), ["scroll"]);
    assert.equal(service.seen().requests.length, 3);
    await panel.press("mode-ask");
  });

  test("a spoken “how do I” starts one from any mode, and “next” is heard", async () => {
    const { page, panel } = await fixture.share(`${STYLE}<button id="one">Filters</button>`);
    service.script(step("Filters", 1), { text: "That is all there is to it." });
    await speak(panel, "How do I filter the table?");
    await beaconLandsOn(page, "one");
    await panel.shows("tour-title", /how do I filter/i);
    await speak(panel, "Next step, please.");
    await cardSays(page, "body", /That is all there is to it/);
    await panel.press("tour-next");
    await overlayIsGone(page);
  });

  test("a replay admits a lost target, adapts to it, and takes a change for approval", async () => {
    const { page, panel } = await fixture.share(
      `${STYLE}<main><button id="a">Archive</button></main><footer><a href="#">Help</a></footer>`,
    );
    await panel.press("nav-recordings");
    await panel.press("record");
    await cardSays(page, "title", /Recording/);
    await page.click("#a");
    await page.click("a");
    await panel.shows("recorder", /3 steps/);
    await pressCard(page, "proceed");
    await page.$eval("main", (main) => (main.innerHTML = '<ul><li><a id="b" href="#">Put away</a></ul>'));

    service.script({ calls: [show("Put away")] }, { text: '{"steps": [1, 2]}' });
    await panel.press("replay");
    await panel.shows("tour-detail", /Waiting for it/);
    assert.equal(await beacon(page), undefined);
    await beaconLandsOn(page, "b");
    await panel.shows("tour-detail", /page has changed/);
    await panel.type("skip the last step", "tour-wish");
    assert.doesNotMatch(await panel.shows("tour-proposal", /Press/), /Help/);
    await panel.shows("tour-progress", /2 of 3/);
    await panel.press("tour-accept");
    await panel.shows("tour-progress", /2 of 2/);
    await pressBeacon(page);
    await panel.has("tour", '[data-standing="finished"]');
    await panel.press("tour-end");
  });
});
