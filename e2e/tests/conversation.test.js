import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, describe, test } from "node:test";

import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { until } from "../harness/wait.ts";
import { KEY, show, startService } from "../standins/service.js";
import { useGuide } from "../support/fixture.js";
import { wordsSpoken } from "../support/hearing.js";
import { dataFile, readData, writeData } from "../support/helper.js";
import { beaconLandsOn } from "../support/overlay.js";

describe("a conversation in the panel", () => {
  let service, openai, audio;
  const fixture = useGuide(async (scratch) => {
    [service, audio] = [await startService("anthropic"), await startMicrophone(scratch)];
    openai = await startService("openai");
    openai.control({ key: "crawlios-key" });
    return { helper: true, env: { ...service.env, ...openai.env } };
  });
  afterEach(() => assert.deepEqual(service.seen().violations, []));
  after(async () => {
    service?.close();
    openai?.close();
    await audio?.stop();
  });
  async function inSettings(panel, act) {
    await panel.press("settings");
    await act();
    await panel.press("settings");
  }

  test("Speak reads an answer aloud with no key", async () => {
    const { panel } = await fixture.share();
    await panel.shows("engine", /No model/);
    assert.ok(await panel.page.$('[data-testid="mode-find"][aria-pressed="true"]'));
    await panel.press("speak");
    await panel.page.waitForSelector('[data-testid="speak"][aria-pressed="true"]');
    assert.match(
      await wordsSpoken(fixture.scratch, audio, () => panel.ask("change my password")),
      /^change password.*button\W*$/i,
    );
    await panel.press("speak");
  });

  test("Crawlio's key is offered, and connected by a press", async (t) => {
    const theirs = { openai: { type: "api_key", key: "crawlios-key", source: "manual" }, version: 1 };
    writeData(fixture.scratch, "credentials.json", theirs);
    t.after(() => fs.rmSync(dataFile(fixture.scratch, "credentials.json")));
    const { panel } = await fixture.share();
    await inSettings(panel, async () => {
      await panel.shows("engine-openai", /Key found, not in use/);
      await panel.shows("engine", /No model/);
      await panel.press("engine-openai");
      await panel.press("crawlio-openai");
      await panel.shows("engine-openai", /Connected/);
      await panel.press("logout-openai");
      await panel.shows("engine-openai", /Key found, not in use/);
    });
    assert.deepEqual(readData(fixture.scratch, "credentials.json"), theirs);
  });

  test("a pasted key is checked before it is shown as connected", async () => {
    const { panel } = await fixture.share();
    await inSettings(panel, async () => {
      await panel.press("engine-anthropic");
      await panel.type("wrong-key", "key-anthropic");
      await panel.shows("notice", /Anthropic rejected that key/);
      await panel.shows("engine-anthropic", /Not set up/);
      await panel.type(KEY, "key-anthropic");
      await panel.shows("engine-anthropic", /In use · Connected/);
      assert.equal(await panel.page.$eval('[data-testid="key-anthropic"]', (box) => box.value), "");
    });
    await panel.shows("engine", /Anthropic\. When you ask, the page goes to/);
    await panel.ask("Hello?");
    assert.equal(service.seen().requests.length, 1, "connecting asked nothing");
  });

  test("Ask takes speech from this machine, shows a model's words as text, and points", async () => {
    const { page, panel } = await fixture.share();
    const reply = "See <img src=x> and [this](https://evil.example).";
    service.script({ text: reply, calls: [show("Export my data")] }, {});
    const recording = await synthesize(fixture.scratch, "Where do I change my password?");
    assert.equal((await panel.say(() => audio.play(recording))).reply, reply);
    assert.match(service.seen().requests.at(-1).text, /The question: where do I change my password/i);
    assert.doesNotMatch(service.seen().requests.at(-1).text, /you@example\.com/);
    assert.equal(await panel.page.$(".answer :is(a, img)"), null);
    await panel.press("reveal");
    await beaconLandsOn(page, "advanced");
  });

  test("what Find is sure of has its beacon before the model's first byte, until the model chooses another", async () => {
    const { page, panel } = await fixture.share();
    let answer;
    service.script({ wait: new Promise((resolve) => (answer = resolve)), calls: [show("Export my data")] }, {});
    await panel.type("change my password");
    await beaconLandsOn(page, "password");
    answer();
    await panel.press("reveal");
    await beaconLandsOn(page, "advanced");
  });

  test("Find costs nothing when it is sure, and asks the model when it is not", async () => {
    const { page, panel } = await fixture.share();
    const before = service.seen().requests.length;
    await panel.press("mode-find");
    await panel.ask("sign out");
    service.script({ calls: [show("Change password")] }, {});
    assert.equal((await panel.ask("frobnicate the quux")).outcome, "pointed");
    assert.equal(service.seen().requests.length, before + 2, "only the two rounds of the second question");
    await beaconLandsOn(page, "password");
    await panel.press("mode-ask");
  });

  test("a huge page reaches the model bounded, with what was asked for and what was left out", async () => {
    const rows = Array.from(
      { length: 3000 },
      (_, index) => `<li><a href="#${index}">Part ${index}</a> <button>Add</button>`,
    );
    const { panel } = await fixture.share(
      `<h1>Catalogue</h1><ul>${rows.join("")}</ul><button>Export price list</button>`,
    );
    await panel.ask("how do I export the prices?");
    const [, page] = service
      .seen()
      .requests.at(-1)
      .text.match(/<untrusted_page>\n([^]*)<\/untrusted_page>/);
    assert.ok(Buffer.byteLength(page) <= 10_000);
    assert.match(page, /Export price list[^]*left out for length: \d+ controls.*"Catalogue"/);
  });

  test("Stop cancels, and the arrows, Copy and Save work on the transcript", async () => {
    const { panel } = await fixture.share();
    service.script({ text: "An account page." }, { text: "Well", hang: true });
    await panel.ask("First?");
    await panel.type("Second?");
    await panel.shows("reply", /Well/);
    await panel.press("halt");
    await until("the request to end", () => service.seen().cancels === 1);

    const box = () => panel.page.$eval('[data-testid="question"]', ({ value }) => value);
    await panel.press("question");
    for (const [key, expected] of [
      ["ArrowUp", "Second?"],
      ["ArrowUp", "First?"],
      ["ArrowUp", "First?"],
      ["ArrowDown", "Second?"],
      ["ArrowDown", ""],
    ]) {
      await panel.page.keyboard.press(key);
      await until(`the box to hold "${expected}"`, async () => (await box()) === expected);
    }
    await panel.press("copy", 0);
    await panel.press("question");
    await panel.page.keyboard.press("v", { commands: ["paste"] });
    await until("the pasted answer", async () => (await box()).endsWith("An account page."));
    await panel.page.keyboard.press("Enter");

    const downloadPath = path.join(fixture.scratch.folder, "downloads");
    await (
      await fixture.guide.browser.target().createCDPSession()
    ).send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath });
    await inSettings(panel, () => panel.press("save"));
    const file = path.join(downloadPath, "browser-guide-transcript.txt");
    await until("the file", () => fs.statSync(file, { throwIfNoEntry: false })?.size);
    assert.match(
      fs.readFileSync(file, "utf8"),
      /^You: First\?\nGuide: An account page\.\n\nYou: Second\?\nGuide: Stopped\.\n/,
    );
  });

  test("site memory comes back on a return visit, can be cleared, and can be turned off", async () => {
    const url = fixture.server.url("account.html", "memory.test");
    const visit = async () => fixture.guide.share(await fixture.open(`${url}?${Math.random()}`));
    const remembered = () => Object.keys(readData(fixture.scratch, "memory.json")).filter((name) => URL.canParse(name));
    service.script({ text: "It sells teapots." });
    await (await visit()).ask("What is this?");

    const panel = await visit();
    await panel.shows("remembered", /What is this\?.*It sells teapots/);
    await panel.ask("And?");
    assert.match(service.seen().requests.at(-1).text, /<untrusted_site_memory>\n.*It sells teapots/);
    await panel.press("forget-site");
    await panel.shows("remembered", /^$/);
    await until("the site to be forgotten", () => !remembered().includes(new URL(url).origin));
    assert.deepEqual(remembered(), [new URL(fixture.server.url("")).origin]);

    await inSettings(panel, async () => {
      await panel.press("forget-all");
      await panel.press("memory");
      await panel.page.waitForSelector('[data-testid="memory"][aria-checked="false"]');
    });
    await panel.ask("Anything?");
    assert.deepEqual(remembered(), []);
  });

  test("a blocked site is not read, until it is allowed again", async () => {
    const page = await fixture.open(fixture.server.url("account.html", "www.bank.test"));
    const panel = await fixture.guide.panel();
    await inSettings(panel, async () => {
      await panel.type("bank.test", "blocked-site");
      await panel.shows("unblock", /bank\.test/);
    });
    await fixture.guide.pressToolbar(page);
    await panel.shows("sharing", /never runs on this site/);
    await inSettings(panel, () => panel.press("unblock"));
    await fixture.guide.share(page);
  });

  test("the key is in one private file, and in no log, argument or file of the browser", async () => {
    const { folder } = fixture.scratch;
    const holdsKey = (file) => ["utf8", "utf16le"].some((encoding) => fs.readFileSync(file).includes(KEY, 0, encoding));
    const pids = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name));
    const read = (pid) => fs.promises.readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "");
    const commandLines = await Promise.all(pids.map(read));
    assert.ok(commandLines.some((line) => line.startsWith(folder) && line.includes("browser-guide-helper")));
    assert.ok(!commandLines.some((line) => line.includes(KEY)));
    assert.ok(!JSON.stringify(await fixture.guide.inWorker("chrome.storage.session.get()")).includes(KEY));

    // Chrome writes much of its profile only as it closes.
    await fixture.guide.browser.close();
    const files = execFileSync("find", [folder, "-type", "f"], { encoding: "utf8" }).trim().split("\n");
    assert.ok(files.length > 50);
    const credentials = dataFile(fixture.scratch, "credentials.json");
    assert.deepEqual(files.filter(holdsKey), [credentials]);
    assert.equal(fs.statSync(credentials).mode & 0o777, 0o600);
  });
});
