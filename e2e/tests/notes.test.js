import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { takeActs } from "../support/acts.js";
import { pasteFrom } from "../support/clipboard.js";
import { useGuide } from "../support/fixture.js";
import { draw, markLandsOn, pick, save } from "../support/notes.js";
import { beaconLandsOn, cardSays, overlayIsGone, overlayWords, pressCard } from "../support/overlay.js";

/** It draws itself late, with new class names each time, and alike on every route. */
const APP = `<style>main { display: flex; flex-wrap: wrap; gap: 90px 12vw; padding: 110px } main > * { width: 12vw; margin: 0 }</style>
  <main></main>
  <script>
    const draw = () => {
      const [main, name] = [document.querySelector("main"), "css-" + Math.random().toString(36).slice(2, 8)];
      setTimeout(() => (main.innerHTML =
        \`<p class="\${name}" title="total">Total due this month</p><button name="pay">Pay now</button><button name="print">Print invoice</button>
         <a href="/help">Ask for help</a><button name="share">Share by email</button>\`), 400);
    };
    addEventListener("hashchange", draw);
    draw();
  </script>`;
const DRAWINGS = [
  ["circle", "red", "[name=pay]"],
  ["box", "orange", "[name=print]"],
  ["arrow", "green", "main a"],
  ["pen", "blue", "[name=share]"],
];

describe("notes and drawings", () => {
  const fixture = useGuide({ lasting: true });

  async function allAreBack(page) {
    await markLandsOn(page, "as-pin", "[title=total]");
    for (const [shape, colour, selector] of DRAWINGS) await markLandsOn(page, colour, selector, shape);
    assert.equal((await overlayWords(page, "note-words")).length, 1 + DRAWINGS.length);
    assert.deepEqual(await takeActs(page), []);
  }

  test("are back on their elements after a reload, a resize, a route change and a restart of the browser", async () => {
    const url = fixture.host(APP);
    await fixture.guide.allow(new URL("/*", url).href);
    let page = await fixture.open(url);
    let panel = await fixture.guide.share(page);
    await page.waitForSelector("[title=total]");
    await panel.press("nav-notes");
    await pick(page, panel, "[title=total]");
    await save(panel, "<b>Wrong</b> currency");
    for (const [shape, colour, selector] of DRAWINGS) {
      await draw(page, panel, selector, shape, colour);
      await save(panel, `A ${shape}`);
    }
    await allAreBack(page);
    await cardSays(page, "note-words", /^<b>Wrong<\/b> currency$/);

    await page.reload();
    await allAreBack(page);
    await page.setViewport({ width: 700, height: 700 });
    await allAreBack(page);
    await page.evaluate(() => (location.hash = "/other"));
    await overlayIsGone(page);
    await page.goBack();
    await allAreBack(page);

    await panel.press("keep");
    await panel.press("keep-offer", 0);
    await panel.shows("keep", /Kept on this site/);
    await fixture.restart();
    page = await fixture.open(url);
    await allAreBack(page);

    await page.$eval("[name=pay]", (button) => button.remove());
    panel = await fixture.guide.share(page);
    await panel.press("nav-notes");
    await panel.has("note", '[data-presence="lost"]');
    await until("the circle to go", async () => !(await overlayWords(page, "note-words")).includes("A circle"));
  });

  test("a cue button asks its question, and shows only while its condition holds", async () => {
    const { page, panel } = await fixture.share(
      '<p id="alert" style="margin: 80px">Your card has expired</p><button id="card">Update card</button>',
    );
    await panel.press("nav-notes");
    await panel.press("note-add");
    await panel.press("draft-no-element");
    await panel.press("look-cue");
    await panel.fill("cue-subject", "update card");
    await panel.press("draft-conditions");
    await pick(page, panel, "#alert", "condition-present");
    await save(panel, "Fix my card");
    await pressCard(page, "cue-button");
    await beaconLandsOn(page, "card");
    await panel.press("keep-note");
    await panel.shows("draft-target", /Update card/);
    await panel.press("draft-save");
    await markLandsOn(page, "as-pin", "#card");
    await page.$eval("#alert", (alert) => alert.remove());
    await until("the cue button to go", async () => (await overlayWords(page, "cue-button")).length === 0);
    assert.deepEqual(await takeActs(page), []);
  });

  test("Copy for AI is the same for the same page, and List elements points", async () => {
    const { page, panel } = await fixture.share();
    const copy = async () => (await pasteFrom(panel, () => panel.press("copy-for-ai"))).text;
    await panel.press("nav-notes");
    await panel.press("note-add");
    await panel.type("change my password", "draft-find");
    await panel.shows("draft-target", /password/);
    await save(panel, "Too far down");
    const text = await copy();
    assert.match(text, /"Too far down" \(pinned on button "Change password"\)/);
    await page.reload();
    await cardSays(page, "note-words", /Too far down/);
    assert.equal(await copy(), text);
    await panel.press("list-elements");
    await panel.has("element");
    const listed = await panel.page.$$eval('[data-testid="element"]', (all) => all.map((line) => line.textContent));
    await panel.press(
      "element",
      listed.findIndex((line) => /Change password/.test(line)),
    );
    await beaconLandsOn(page, "password");
  });

  test("stay on their own record where only the query tells it from the next", async () => {
    const url =
      fixture.host(`<a id="second" href="?ticket=2">Second</a><button style="margin: 90px">Close ticket</button>
      <script>second.onclick = () => (history.pushState(0, "", second.href), false)</script>`);
    const page = await fixture.open(`${url}?ticket=1`);
    const panel = await fixture.guide.share(page);
    await panel.press("nav-notes");
    await pick(page, panel, "button");
    await save(panel, "Waiting for a part");
    await markLandsOn(page, "as-pin", "button");
    await page.click("#second");
    await overlayIsGone(page);
    await page.goto(`${url}?utm_source=mail&ticket=1`);
    await markLandsOn(page, "as-pin", "button");
  });

  test("Copy image puts a picture on the clipboard", async () => {
    const { panel } = await fixture.share();
    await panel.press("nav-notes");
    await panel.press("copy-image");
    assert.deepEqual(await pasteFrom(panel, () => panel.press("photo-copy")), { text: "", files: ["image/png"] });
    await panel.press("photo-close");
  });

  test("all are exported to one file, and a file that does not fit changes nothing", async () => {
    const { panel } = await fixture.share();
    const count = () => panel.page.$$eval('[data-testid="note"]', (notes) => notes.length);
    await panel.press("nav-notes");
    await panel.has("note");
    const before = await count();
    const file = path.join(fixture.scratch.folder, "library.json");
    const library = JSON.parse(await panel.export("export-all"));
    fs.writeFileSync(file, `\uFEFF${JSON.stringify(library, null, 1).replaceAll("\n", "\r\n")}`);
    await panel.press("note-delete");
    await until("one note fewer", async () => (await count()) === before - 1);
    await panel.import(file);
    await panel.shows("notice", /Notes: 1/);

    const notes = Array.from({ length: 3000 }, (_, at) => ({ ...library.notes[0], text: `${at}`.padEnd(1900, "x") }));
    fs.writeFileSync(file, JSON.stringify({ ...library, notes }));
    await panel.import(file);
    await panel.shows("notice", /fill their 9 MB/);
    assert.equal(await count(), before);
  });
});
