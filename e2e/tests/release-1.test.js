/** `e2e/release-1/` holds what version 0.1.0 stored and printed. It is never made again, and must always open whole. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { BIN, ROOT } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { serve } from "../harness/server.ts";
import { until } from "../harness/wait.ts";
import { Agent } from "../support/agent.js";
import { useGuide } from "../support/fixture.js";
import { Helper, readData, writeData } from "../support/helper.js";
import { markLandsOn } from "../support/notes.js";
import { cardSays, overlayWords } from "../support/overlay.js";
import { images, stored } from "../support/storage.js";

const FOLDER = path.join(ROOT, "e2e/release-1");
const ORIGIN = "http://shop.test:18300";
const read = (file) => fs.readFileSync(path.join(FOLDER, file), "utf8");
const run = (scratch, ...args) =>
  execFileSync(path.join(BIN, "browser-guide"), args, { env: scratch.env, encoding: "utf8" });

function copyData(scratch) {
  for (const name of fs.readdirSync(path.join(FOLDER, "data"))) writeData(scratch, name, read(`data/${name}`));
}

describe("what version 0.1.0 stored in the browser", () => {
  const fixture = useGuide();
  let site;
  /** Its pages are served on a free port. */
  const here = (text) => text.replaceAll(ORIGIN, new URL(site.url("", "shop.test")).origin);
  const open = async (file) => {
    const page = await fixture.open(site.url(file, "shop.test"));
    const panel = await fixture.guide.pressToolbar(page);
    await panel.shows("sharing", /共有中/);
    return { page, panel };
  };
  before(async () => {
    site = await serve(path.join(FOLDER, "pages"));
    const { panel } = await fixture.share();
    await fixture.guide.inWorker(`chrome.storage.local.set(${here(read("storage-local.json"))})`);
    await fixture.guide.stopWorker(panel);
    const isMoved = async () => !(await fixture.guide.inWorker("chrome.storage.local.get()")).library;
    await until("the library to move into records", isMoved);
    await fixture.guide.stopWorker(panel);
  });
  after(() => site?.close());

  test("has a record for each note, recording and image, with every value", async () => {
    const { library } = JSON.parse(JSON.parse(here(read("storage-local.json"))).library);
    assert.deepEqual(await stored(fixture.guide, "note"), library.notes);
    assert.deepEqual(await stored(fixture.guide, "recording"), library.recordings);
    assert.deepEqual(await images(fixture.guide), library.images);
  });

  test("shows each note on its element, and on its own record only", async () => {
    const { page } = await open("order.html");
    await cardSays(page, "note-words", /Wrong currency: should be €/);
    await cardSays(page, "note-words", /Prices include tax/);
    await cardSays(page, "cue-button", /Try it now/);
    await markLandsOn(page, "red", "#pay", "circle");

    const own = "orders/fa4e0a1b2c3d4e5f6a7b/view.html";
    await cardSays((await open(own)).page, "note-words", /Only this order may be refunded/);
    site.put("orders/0b1c2d3e4f5a6b7c8d9e/view.html", read(`pages/${own}`));
    const other = (await open("orders/0b1c2d3e4f5a6b7c8d9e/view.html")).page;
    await cardSays(other, "note-words", /Prices include tax/);
    assert.doesNotMatch(String(await overlayWords(other, "note-words")), /refunded/);
  });

  test("replays a recording in the language that was chosen, and finds nothing new in its own export", async () => {
    const { page, panel } = await open("shop.html");
    assert.equal(await panel.page.$eval("html", (html) => html.lang), "ja");
    await panel.press("nav-recordings");
    const file = path.join(fixture.scratch.folder, "library.json");
    fs.writeFileSync(file, here(read("exports/library.json")));
    await panel.import(file);
    await panel.shows("notice", /すでに/);
    await panel.press("recording");
    await panel.press("replay");
    await panel.has("tour", '[data-standing="pointed"]');
    await cardSays(page, "title", /Search/);
    await panel.press("tour-end");
  });

  test("still blocks its site", async () => {
    const page = await fixture.open(site.url("shop.html", "www.bank.test"));
    const panel = await fixture.guide.pressToolbar(page);
    await panel.shows("sharing", /このサイトではガイドは動作しません/);
    assert.equal(await fixture.guide.badge(), "");
  });
});

describe("what version 0.1.0 stored on disk", () => {
  let scratch;
  before(() => copyData((scratch = createScratch())));
  after(() => scratch.remove());

  test("gives the helper its engine, key, settings and memory", async () => {
    const helper = new Helper(scratch);
    const status = await helper.change();
    assert.deepEqual([status.active, status.connection("anthropic"), status.speak], ["anthropic", "connected", true]);
    helper.send({ type: "recall", site: ORIGIN });
    assert.deepEqual((await helper.through("remembered")).at(-1).exchanges, [
      { question: "What is this?", answer: "It sells mugs." },
      { question: "How do I buy one?", answer: "Press Place order." },
    ]);
    await helper.close();
    assert.equal(readData(scratch, "credentials.json").anthropic.key, "fake-key-release-1");
    assert.equal(readData(scratch, "settings.json").speechModel, "whisper-base");
  });

  test("gives the command and an agent its notes, press, image and recordings", async (context) => {
    const outline = ({ version, notes, signals, images }) => ({
      version,
      signals,
      images,
      notes: notes.map(({ id, text, look, page, target }) => [id, text, look, page, target?.selector]),
    });
    assert.deepEqual(
      outline(JSON.parse(run(scratch, "notes", "--json"))),
      outline(JSON.parse(read("outputs/notes.json"))),
    );
    const agent = await Agent.start(scratch);
    context.after(() => agent.close());
    const notes = await agent.notes();
    assert.match(notes.words, /^5 notes, 1 cue press and 1 image/);
    assert.equal(notes.images.length, 1);
    assert.match(
      (await agent.recording()).text,
      /Sign in to the shop[^]*Order a mug|Order a mug[^]*Sign in to the shop/,
    );
  });

  test("converts its guide file to the same plan", () => {
    const plan = run(scratch, "convert", path.join(FOLDER, "exports/order-a-mug.guide.json"), "--to", "plan");
    assert.equal(plan, read("outputs/convert-plan.txt"));
  });

  test("uninstalls by its receipt", () => {
    const installed = path.join(scratch.folder, ".local/share/browser-guide");
    const receipt = read("install.json").replaceAll("@HOME@", scratch.folder);
    const { files, manifests } = JSON.parse(receipt);
    const paths = [...files.map((file) => path.join(installed, file)), ...manifests];
    for (const file of paths) {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, JSON.stringify({ path: path.join(installed, "bin/browser-guide-helper") }));
    }
    fs.writeFileSync(path.join(installed, "install.json"), receipt);
    run(scratch, "uninstall");
    assert.deepEqual(paths.filter(fs.existsSync), []);
  });
});
