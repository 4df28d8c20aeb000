import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { takeActs } from "../support/acts.js";
import { useGuide } from "../support/fixture.js";
import { arrow, beacon, beaconLandsOn, cardPart, overlayIsGone, pressCard } from "../support/overlay.js";

const TARGET = `<button id="target">Renew permit</button>`;
const GAP = `<div style="height: 3000px"></div>`;

describe("the overlay", () => {
  const fixture = useGuide();

  async function point(html, headers) {
    const shared = await fixture.share(html, headers);
    assert.equal((await shared.panel.ask("renew my permit")).outcome, "pointed");
    return shared;
  }

  const awkwardPages = {
    "a zoomed root": `<style>html { zoom: 0.8 }</style><p style="margin: 200px">${TARGET}`,
    "a transformed ancestor": `<div style="transform: translate(90px, 140px) scale(1.5) rotate(5deg); width: 200px">${TARGET}</div>`,
    "a scaled frame": `<iframe style="margin: 90px; padding: 9px; scale: 1.4" srcdoc='${TARGET}'></iframe>`,
    "a dropdown that overflows its parent": `<div style="overflow: hidden; height: 20px"><p style="position: absolute; top: 90px">${TARGET}</div>`,
    "styles that reset everything": `<style>* { all: unset !important } div, [popover] { display: none !important }</style>${TARGET}`,
    "a popover": `<div popover="manual">${TARGET}</div><script>document.querySelector("div").showPopover()</script>`,
  };
  for (const [name, html] of Object.entries(awkwardPages)) {
    test(`lands on its target in ${name}`, async () => {
      const { page } = await point(html);
      await beaconLandsOn(page, "target");
      assert.deepEqual(await takeActs(page), []);
    });
  }

  test("follows scrolling, a change of browser zoom and a silent move", async () => {
    const { page } = await point(`<p style="margin: 300px 30%">${TARGET}</p>${GAP}`);
    await page.evaluate(() => scrollTo(0, 120));
    await beaconLandsOn(page, "target");
    const zoom = (factor) => fixture.guide.inWorker(`chrome.tabs.setZoom(${factor})`);
    await zoom(1.5);
    await until("the zoom", () => page.evaluate(() => devicePixelRatio === 1.5));
    await beaconLandsOn(page, "target");
    await zoom(0);
    await page.$eval("p", (parent) => parent.animate({ translate: "90px 40px" }, { fill: "forwards" }).finished);
    await beaconLandsOn(page, "target");
  });

  test("follows a target that is replaced by a clone, and leaves when it is gone", async () => {
    const { page } = await point(`<main>${TARGET}</main>`);
    await page.$eval("main", (main) => (main.innerHTML = `<p style="margin: 200px">${main.innerHTML}`));
    await beaconLandsOn(page, "target");
    await page.$eval("main", (main) => main.remove());
    await overlayIsGone(page);
  });

  test("lets presses through to the target", async () => {
    const { page } = await point(TARGET);
    const { x, y } = await beacon(page);
    assert.equal(await page.evaluate((...at) => document.elementFromPoint(...at).id, x, y), "target");
  });

  test("moves the view only for take-me-there, which the page does not feel", async () => {
    const { page } = await point(`
      <input autofocus><div popover style="inset: 0 0 auto auto">Menu</div>${GAP}${TARGET}
      <script>document.querySelector("div").showPopover()</script>`);
    await page.focus("input");
    await takeActs(page);
    assert.equal(await arrow(page), "down");
    assert.equal(await beacon(page), undefined);
    assert.equal(await page.evaluate(() => scrollY), 0);

    await pressCard(page, "reveal");
    await beaconLandsOn(page, "target");
    await until("the scrolling to end", () => page.evaluate(() => scrollY + innerHeight >= document.body.scrollHeight));
    await pressCard(page, "dismiss");
    await overlayIsGone(page);
    assert.deepEqual(await takeActs(page), ["scroll"]);
    assert.ok(await page.$("input:focus"));
    assert.ok(await page.$(":popover-open"));
  });

  test("shows the way to a target in a pane, or under a bar that stays on screen", async () => {
    const inPane = await point(
      `<div style="overflow: auto; width: 200px"><p style="margin-left: 900px; width: 200px">${TARGET}</div>`,
    );
    assert.equal(await arrow(inPane.page), "right");
    const { page } = await point(
      `<header style="position: sticky; top: 0; height: 150px; background: gray"></header>${TARGET}${GAP}`,
    );
    await page.evaluate(() => scrollTo(0, 100));
    await until("the arrow", async () => (await arrow(page)) === "up");
  });

  test("can be pressed while a modal dialog makes the page inert, under a strict CSP", async () => {
    const { page } = await point(`<dialog open>${TARGET}</dialog>`, {
      "content-security-policy": "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
    });
    await page.$eval("dialog", (dialog) => (dialog.close(), dialog.showModal()));
    await page.waitForSelector("dialog > [data-browser-guide-controls]");
    await beaconLandsOn(page, "target");
    await pressCard(page, "dismiss");
    await overlayIsGone(page);
    assert.ok(await page.$("dialog:modal"));
    assert.ok(!(await takeActs(page)).includes("securitypolicyviolation"));
  });

  test("on a sandboxed page, says that the panel's buttons are the ones to use", async () => {
    const { page, panel } = await point(GAP + TARGET, { "content-security-policy": "sandbox allow-scripts" });
    await panel.shows("notice", /sandboxed/);
    assert.ok(await cardPart(page, "title"));
    await panel.press("reveal");
    await beaconLandsOn(page, "target");
  });

  test("numbers its beacons when it is unsure, and Esc in the panel or the page clears them", async () => {
    const { page, panel } = await fixture.share(
      `<p>Oats <button id="a">Edit</button><p>Rye <button id="b">Edit</button>`,
    );
    for (const keyboard of [panel.page.keyboard, page.keyboard]) {
      assert.deepEqual((await panel.ask("edit")).choices, ["Edit (Oats)", "Edit (Rye)"]);
      await beaconLandsOn(page, "a", 1);
      await beaconLandsOn(page, "b", 2);
      await panel.has("dismiss");
      await keyboard.press("Escape");
      await overlayIsGone(page);
    }
    await panel.lacks("dismiss");
  });

  test("points at what opens a closed section, then at the control inside", async () => {
    const { page, panel } = await fixture.share(`<details><summary id="more">More</summary>${TARGET}</details>`);
    assert.equal((await panel.ask("renew my permit")).body, "Open this first. “Renew permit” is inside.");
    await beaconLandsOn(page, "more");
    await page.click("summary");
    await beaconLandsOn(page, "target");
  });

  test("shows a page's markup as text, and draws nothing for what is not there", async () => {
    const { page, panel } = await fixture.share(`<button>Renew &lt;img src=x&gt;</button>`);
    assert.equal((await panel.ask("renew")).title, "Renew <img src=x>");
    assert.equal((await cardPart(page, "title")).node.children[0].nodeValue, "Renew <img src=x>");
    assert.equal((await panel.ask("where is my basket")).outcome, "not-found");
    await overlayIsGone(page);
  });
});
