import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { Guide } from "../harness/browser.ts";
import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { until } from "../harness/wait.ts";
import { countActs, takeActs } from "../support/acts.js";
import { paste, pasteFrom } from "../support/clipboard.js";
import { startDjango } from "../support/django.js";
import { useGuide } from "../support/fixture.js";
import { cardPart, cardSays, overlayIsGone, pressBeacon, pressCard } from "../support/overlay.js";
import { runPlaywrightFile, runRecorderFile } from "../support/runners.js";
import { everythingStored, records } from "../support/storage.js";

const CANARY = "canary-7c1e-typed";
const FORMATS = ["guide", "plan", "recorder", "playwright", "markdown"];

/** All that is stored, once it has these words of the last step. */
const stores = (guide, words) =>
  until(`the stores to have ${words}`, async () => {
    const all = await everythingStored(guide);
    return all.includes(words) && all;
  });

/** The indicator is on the page once its gestures are heard. */
const isRecording = (page) => cardSays(page, "title", /^Recording$/);

async function openTab(guide, page, press) {
  const known = new Set(await guide.browser.pages());
  await page.keyboard.down("Control");
  await press();
  await page.keyboard.up("Control");
  const tab = await until("a new tab", async () => (await guide.browser.pages()).find((other) => !known.has(other)));
  await tab.waitForSelector("#content");
  await tab.bringToFront();
  return tab;
}

describe("a task in Django's admin site", () => {
  const fixture = useGuide();
  const exported = {};
  const file = (format) => path.join(fixture.scratch.folder, format);
  let django;
  before(async () => (django = await startDjango(fixture.scratch.folder)));
  after(() => django?.stop());

  test("is recorded across page loads and two tabs, with nothing that was typed", async () => {
    const { guide } = fixture;
    const page = await fixture.open(`${django.url}/admin/login/?next=/admin/&token=${CANARY}`);
    const panel = await guide.share(page);
    await panel.press("nav-recordings");
    await panel.press("record");
    await isRecording(page);
    assert.equal(await guide.badge(), "REC");
    await page.click("#id_username");
    await page.keyboard.type(django.user);
    await page.click("#id_password");
    await page.keyboard.type(django.password);
    await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
    await isRecording(page);

    const tab = await openTab(guide, page, () => page.click(".model-group a"));
    await panel.shows("recorder", /isn’t shared/);
    await guide.share(tab);
    await isRecording(tab);
    await guide.stopWorker(panel);
    await Promise.all([tab.waitForNavigation(), tab.click(".object-tools .addlink")]);
    await isRecording(tab);
    await tab.click("#id_permissions_input");
    await tab.keyboard.type(CANARY);
    await tab.click("#id_name");
    await tab.keyboard.type("Authors");
    await Promise.all([tab.waitForNavigation(), tab.click('[name="_save"]')]);
    await isRecording(tab);
    const whileRecording = await stores(guide, "_save");
    await tab.close();
    await page.bringToFront();
    await panel.shows("recorder", /Switch to the tab/);
    await panel.press("record-stop");
    await overlayIsGone(page);
    assert.deepEqual(django.groups(), ["Authors"]);

    await panel.fill("recording-title", "Add a group");
    await panel.fill("parameter-example-name", "Editors");
    await panel.shows("undo-text", /Changed/);
    await panel.press("review");
    for (const format of FORMATS)
      fs.writeFileSync(file(format), (exported[format] = await panel.export(`export-${format}`)));
    const verbs = exported.plan.match(/(?<=^\[\d+\] )\w+/gm).join(" ");
    assert.equal(verbs, "open type type press click switch click type type click close switch");
    for (const text of [whileRecording, await stores(guide, "Editors"), ...Object.values(exported)]) {
      assert.ok(!text.includes(CANARY) && !text.includes(django.password));
    }
  });

  test("is imported into a fresh profile and followed to its end, by the person alone", async (context) => {
    django.reset();
    const scratch = createScratch();
    const guide = await Guide.launch(scratch);
    context.after(() => guide.browser.close().then(scratch.remove));
    let page = await guide.open(fixture.server.url("account.html"));
    await page.evaluateOnNewDocument(countActs);
    const first = page;
    const panel = await guide.pressToolbar(page);
    await panel.press("nav-recordings");
    await panel.import(file("guide"));
    await panel.press("replay");
    await panel.shows("tour-instruction", /Go to http.*\/admin\/login\//);
    await page.goto(`${django.url}/admin/login/?next=/admin/`);
    await guide.share(page);

    /** Waits for a step, and shows that the page has felt nothing of the guide meanwhile. */
    const reach = async (words) => {
      await cardSays(page, "title", words);
      await panel.has("tour", '[data-standing="pointed"]');
      // Django itself puts the focus in a form's first field.
      assert.deepEqual(
        (await takeActs(page)).filter((act) => !act.startsWith("focus")),
        [],
      );
    };
    const enter = async (text, key) => {
      await pressBeacon(page);
      await page.keyboard.type(text);
      if (key) await page.keyboard.press(key);
      await takeActs(page);
    };
    await reach(/Fill in “Username”/);
    await enter(django.user, "Tab");
    await reach(/Fill in “Password”/);
    await enter(django.password);
    await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
    await reach(/Press “Groups”/);
    page = await openTab(guide, page, () => pressBeacon(page));
    await page.evaluateOnNewDocument(countActs);
    await page.evaluate(countActs);
    await panel.has("tour", '[data-standing="paused"]');
    await guide.share(page);
    await reach(/Press “Add group”/i);
    await Promise.all([page.waitForNavigation(), pressBeacon(page)]);
    await reach(/Fill in/);
    await enter("user", "Tab");
    await reach(/Type “Editors” in “Name”/);
    await pressCard(page, "copy");
    await until("the copy", () => cardPart(page, "copied"));
    await pressBeacon(page);
    await paste(page);
    assert.equal(await page.$eval("#id_name", (field) => field.value), "Editors");
    await page.keyboard.press("Tab");
    await takeActs(page);
    await reach(/Press “Save”/i);
    await Promise.all([page.waitForNavigation(), pressBeacon(page)]);
    await cardSays(page, "title", /Close the tab/);
    await page.close();
    await first.bringToFront();
    await panel.has("tour", '[data-standing="finished"]');
    assert.deepEqual(django.groups(), ["Editors"]);
  });

  test("is run to the same end by @puppeteer/replay and by Playwright", async () => {
    const { scratch } = fixture;
    const convert = (format, ...values) => {
      const given = JSON.parse(exported.guide)
        .parameters.map(({ name }) => name)
        .filter((name) => !/name|password/.test(name));
      const parameters = [`username=${django.user}`, ...given.map((name) => `${name}=user`), ...values];
      const command = ["convert", file("guide"), "--to", format, ...parameters.flatMap((value) => ["--param", value])];
      fs.writeFileSync(
        file(format),
        execFileSync(path.join(BIN, "browser-guide"), command, { env: scratch.env, stdio: "pipe" }),
      );
      django.reset();
      return file(format);
    };
    await runRecorderFile(convert("recorder", `password=${django.password}`), scratch);
    assert.deepEqual(django.groups(), ["Editors"]);
    await runPlaywrightFile(convert("playwright"), scratch, { env: { PARAM_PASSWORD: django.password } });
    assert.deepEqual(django.groups(), ["Editors"]);
  });
});

describe("a step's example", () => {
  const fixture = useGuide();
  const FIELD = '<label>Product <input id="product" style="margin: 60px"></label>';

  async function replayOn(url, example = "blue mugs") {
    const file = path.join(fixture.scratch.folder, "example.json");
    const steps = [{ type: "change", selectors: [["#product"]], value: "" }];
    fs.writeFileSync(file, JSON.stringify({ title: "Search", steps: [{ type: "navigate", url }, ...steps] }));
    const page = await fixture.open(url);
    const panel = await fixture.guide.share(page);
    await panel.press("nav-recordings");
    await panel.import(file);
    await panel.fill("parameter-example-product", example);
    await panel.shows("undo-text", /Changed/);
    await panel.press("replay");
    await cardSays(page, "title", new RegExp(`${example}.* in “Product”`));
    return { page, panel };
  }

  test("is copied from the card while the panel has the focus, and the page feels nothing", async () => {
    const { page, panel } = await replayOn(fixture.host(FIELD));
    await page.evaluate(() => addEventListener("copy", () => window.acts.push("copy"), true));
    await pressCard(page, "copy");
    await until("the copy", () => cardPart(page, "copied"));
    assert.deepEqual(await takeActs(page), []);
    await page.click("#product");
    await paste(page);
    assert.equal(await page.$eval("#product", (field) => field.value), "blue mugs");
    await panel.press("tour-end");
  });

  test("is shown beside its field, clear of any suggestions", async () => {
    const { page, panel } = await replayOn(fixture.host(FIELD), "red cups");
    const field = await page.$eval("#product", (input) => input.getBoundingClientRect().toJSON());
    assert.ok((await cardPart(page, "title")).left > field.right);
    await panel.press("tour-end");
  });

  test("is left to the panel on a page that forbids copying or is not secure", async () => {
    const forbidding = await replayOn(fixture.host(FIELD, { "permissions-policy": "clipboard-write=()" }));
    await pressCard(forbidding.page, "copy");
    await cardSays(forbidding.page, "copy", /in the panel/);
    await forbidding.panel.press("tour-end");

    const { page, panel } = await replayOn(fixture.host(FIELD).replace("127.0.0.1", "plain.test"), "green bowls");
    assert.equal(await cardPart(page, "copy"), undefined);
    assert.equal((await pasteFrom(panel, () => panel.press("tour-copy"))).text, "green bowls");
  });
});

describe("a Recorder file that does not say what its fields are", () => {
  const fixture = useGuide();

  test("is run by Playwright, whether a field is a select or not", async () => {
    const { scratch } = fixture;
    const url = fixture.host(`<input id="city"><select id="land"><option>Chile<option>Peru</select>
      <script>land.onchange = () => document.body.append(Object.assign(new Image(9, 9), { id: city.value + land.value }))</script>`);
    const changes = ["#city", "#land"].map((css) => ({ type: "change", selectors: [css], value: "" }));
    const steps = [{ type: "navigate", url }, ...changes, { type: "click", selectors: ["#LimaPeru"] }];
    const options = { env: scratch.env, input: JSON.stringify({ title: "Travel", steps }), stdio: "pipe" };
    const file = path.join(scratch.folder, "travel.js");
    const command = ["convert", "-", "--to", "playwright"];
    fs.writeFileSync(file, execFileSync(path.join(BIN, "browser-guide"), command, options));
    await assert.doesNotReject(runPlaywrightFile(file, scratch, { env: { PARAM_CITY: "Lima", PARAM_LAND: "Peru" } }));
  });
});

describe("the recorder", () => {
  const fixture = useGuide();
  const steps = (panel) => panel.page.$$eval('[data-testid="step"]', (all) => all.map((step) => step.textContent));
  async function openRecording() {
    const { panel } = await fixture.share();
    await panel.press("nav-recordings");
    await panel.press("recording");
    return panel;
  }

  test("takes every kind of control, in shadow roots and frames too, and no value", async () => {
    const framed = fixture.host('<button id="framed">In a frame</button>');
    const { page, panel } = await fixture.share(`
      <label>Size <select id="size"><option>Small<option>${CANARY}</select></label>
      <label><input type="checkbox" id="gift"> Gift wrap</label>
      <div role="switch" aria-checked="false" tabindex="0" id="dark">Dark mode</div>
      <div contenteditable aria-label="Message" role="textbox" id="editor" style="height: 40px"></div>
      <button aria-haspopup="listbox" id="owner">${CANARY}</button>
      <ul role="listbox" aria-label="Colour"><li role="option" id="teal">Teal<li role="option">Rust</ul>
      <label>Photo <input type="file" id="photo"></label>
      <div id="host"><template shadowrootmode="closed"><button style="width: 100%">In a shadow</button></template></div>
      <iframe src="${framed}"></iframe>
      <div id="feed" style="height: 80px; overflow: auto" onscroll="more.innerHTML ||= '<button id=late>Late</button>'">
        <p style="height: 300px">Feed</p><div id="more" style="height: 40px"></div></div>`);
    await panel.press("nav-recordings");
    await panel.press("record");
    await isRecording(page);
    await page.focus("#size");
    await page.keyboard.press("ArrowDown");
    await page.click("#gift");
    await page.focus("#dark");
    await page.keyboard.press("Space");
    await page.click("#editor");
    await page.keyboard.type(`${CANARY}\nmore`);
    await page.keyboard.press("Tab");
    await page.click("#owner");
    await page.click("#teal");
    const [chooser] = await Promise.all([page.waitForFileChooser(), page.click("#photo")]);
    fs.writeFileSync(path.join(fixture.scratch.folder, CANARY), "");
    await chooser.accept([path.join(fixture.scratch.folder, CANARY)]);
    await page.click("#host");
    await page
      .frames()
      .find((frame) => frame.url() === framed)
      .click("#framed");
    await page.hover("#feed");
    await page.mouse.wheel({ deltaY: 900 });
    await page.locator("#late").click();
    await page.keyboard.press("Escape");
    await panel.shows("recorder", /Esc key/);
    await panel.press("record-stop");
    await panel.has("replay");
    const expected = [
      /Go to/,
      /Choose from “Size”/,
      /Tick “Gift wrap”/,
      /Switch on “Dark mode”/,
      /Fill in “Message”/,
      /Tab key/,
      /unlabelled button/,
      /Choose from “Colour”/,
      /file for “Photo”/,
      /“In a shadow”/,
      /“In a frame”/,
      /Scroll/,
      /“Late”/,
      /Esc key/,
    ];
    const recorded = await steps(panel);
    expected.forEach((words, at) => assert.match(recorded[at] ?? "", words, recorded.join("\n")));
    assert.equal(recorded.length, expected.length);
    assert.ok(!(await stores(fixture.guide, "Late")).includes(CANARY));
  });

  test("a string that the author removes is in no export, even after the worker restarts", async () => {
    const panel = await openRecording();
    await panel.press("review");
    await panel.has("review-string");
    const strings = await panel.page.$$eval('[data-testid="review-string"]', (all) =>
      all.map((row) => row.textContent.trim()),
    );
    await panel.press("review-remove", strings.indexOf("Gift wrap"));
    await until("the string to go", async () => !(await panel.page.content()).includes("Gift wrap"));
    await fixture.guide.stopWorker(panel);
    for (const format of FORMATS) {
      const text = await panel.export(`export-${format}`);
      assert.match(text, /Dark mode/);
      assert.doesNotMatch(text, /Gift wrap/i);
    }
    await panel.press("back");
    await panel.has("replay");
    assert.match(String(await steps(panel)), /Gift wrap/);
  });

  test("a deletion is undone, and a bad file changes nothing", async () => {
    const panel = await openRecording();
    await panel.press("recording-delete");
    await panel.lacks("recording");
    await panel.press("undo");
    await panel.has("replay");
    await panel.press("back");
    const before = await until("the recording to be stored again", async () => {
      const stored = await records(fixture.guide);
      return JSON.stringify(stored).includes("Gift wrap") && stored;
    });
    const bad = path.join(fixture.scratch.folder, "bad.json");
    fs.writeFileSync(
      bad,
      JSON.stringify({ title: "Bad", steps: [{ type: "navigate", url: "https://a.test/" }, { type: "click" }] }),
    );
    await panel.import(bad);
    await panel.shows("notice", /Step 2/);
    assert.deepEqual(await records(fixture.guide), before);
  });

  test("counts quick presses, and hears a page that is still loading and an address after a download", async (context) => {
    const stalled = http.createServer(() => {});
    await once(stalled.listen(0, "127.0.0.1"), "listening");
    context.after(() => stalled.close().closeAllConnections());
    const slow = fixture.host(`<button id="more">More</button> <a id="file" href="data:," download>File</a>
      <script src="http://127.0.0.1:${stalled.address().port}/"></script>`);
    const { page, panel } = await fixture.share(`<a id="on" href="${slow}">On</a>`);
    await (await page.createCDPSession()).send("Browser.setDownloadBehavior", { behavior: "deny" });
    await panel.press("nav-recordings");
    await panel.press("record");
    await isRecording(page);
    await page.click("#on");
    await page.waitForSelector("#more");
    await isRecording(page);
    await page.click("#more", { count: 3 });
    await page.click("#file");
    await panel.shows("recorder", /“File”/);
    assert.equal(await page.evaluate(() => document.readyState), "loading");
    stalled.closeAllConnections();
    await page.waitForFunction(() => document.readyState === "complete");
    // For 1.5 s by the worker's clock, a move is taken for a redirect of the load that it saw end.
    const clock = () => fixture.guide.inWorker("Date.now()");
    await until("the worker to see the load end", () =>
      fixture.guide.inWorker(`chrome.tabs.query({ status: "loading" }).then((tabs) => tabs.length === 0)`),
    );
    const ended = await clock();
    await until("the time for a redirect to be over", async () => (await clock()) > ended + 2000);
    await page.goto(fixture.host("<p>Elsewhere</p>"));
    await panel.shows("recorder", /Go to/);
    await panel.press("record-stop");
    await panel.has("replay");
    await panel.press("review");
    const verbs = (await panel.export("export-plan")).match(/(?<=^\[\d+\] )[\w-]+/gm).join(" ");
    // A busy machine may leave too long between presses for a double one.
    assert.match(verbs, /^open click (double-click click|click double-click|click click click) click open$/);
    await panel.press("back");
    await panel.has("replay");
    await panel.press("back");
  });

  test("its card can be moved off a button, and a replay says what is set already", async () => {
    const { page, panel } = await fixture.share(
      '<label style="position: fixed; right: 40px; bottom: 40px"><input type="checkbox" id="agree"> Agree</label>',
    );
    await panel.press("nav-recordings");
    await panel.press("record");
    await isRecording(page);
    await pressCard(page, "reveal");
    await until("the card to move", async () => (await cardPart(page, "reveal")).x < 400);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await page.click("#agree");
    await panel.shows("recorder", /Tick “Agree”/);
    await panel.press("record-stop");
    await panel.press("replay");
    await cardSays(page, "body", /already set/);
    await panel.press("tour-end");
  });

  test("a step is recorded again, and the others stay", async () => {
    const { page, panel } = await fixture.share(
      ["One", "Two", "Other"].map((name) => `<button id="${name}">${name}</button>`).join(""),
    );
    async function record(...buttons) {
      await isRecording(page);
      for (const button of buttons) await page.click(`#${button}`);
      await panel.shows("recorder", new RegExp(buttons.at(-1)));
      await panel.press("record-stop");
      await panel.has("replay");
      await overlayIsGone(page);
    }
    await panel.press("nav-recordings");
    await panel.press("record");
    await record("One", "Two");
    await panel.press("step-again", 1);
    await record("Other");
    assert.deepEqual(
      (await steps(panel)).map((step) => /Go to|“\w+”/.exec(step)[0]),
      ["Go to", "“Other”", "“Two”"],
    );
  });
});
