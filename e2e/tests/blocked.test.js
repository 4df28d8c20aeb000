import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { callProbe } from "../harness/probe.ts";
import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { beaconLandsOn } from "../support/overlay.js";

describe("a blocked site", () => {
  const fixture = useGuide();

  /** The addresses of the documents that any script of ours has run in, from now on. */
  async function watchInjections(page) {
    const [cdp, touched] = [await page.createCDPSession(), []];
    let url = page.url();
    cdp.on("Page.frameNavigated", ({ frame }) => (url = frame.parentId ? url : frame.url));
    cdp.on("Runtime.executionContextCreated", ({ context }) => {
      if (context.origin.startsWith("chrome-extension:")) touched.push(url);
    });
    await Promise.all([cdp.send("Page.enable"), cdp.send("Runtime.enable")]);
    return touched;
  }

  test("gets no script when a link leads there from a kept domain, with a beacon or a walkthrough showing", async () => {
    const { guide, server } = fixture;
    const [open, closed] = ["www.shop.test", "payroll.shop.test"].map((host) => server.url("linked.html", host));
    server.put("linked.html", `<!doctype html><title>Shop</title><h1>Shop</h1><a id=pay href="${closed}">Payroll</a>`);
    await guide.allow(new URL("/*", open).href.replace("//www.", "//*."));
    const page = await fixture.open(open);
    const panel = await guide.share(page);
    await panel.press("keep");
    await panel.press("keep-offer");
    await panel.shows("keep", /Kept on this site/);
    await panel.press("settings");
    await panel.type("payroll.shop.test", "blocked-site");
    await panel.has("unblock");
    await panel.press("settings");

    const touched = await watchInjections(page);
    for (const mode of ["find", "walk", "find", "walk", "find", "walk"]) {
      await panel.press(`mode-${mode}`);
      await panel.type("payroll");
      await beaconLandsOn(page, "pay");
      await Promise.all([page.waitForNavigation(), page.click("#pay")]);
      await panel.shows("sharing", /never runs on this site/);
      // A journey that went on here would take the card from the next question.
      await panel.page.evaluate(`document.querySelector('[data-testid="tour-end"]')?.click()`);
      await panel.lacks("tour");
      await page.goto(open);
      await panel.shows("sharing", /Sharing this tab/);
    }
    await until("the probe in the last page", () => callProbe(guide, { type: "greet" }));
    assert.deepEqual([...new Set(touched)], [open]);
  });

  test("is not read by a probe that is still there, for a call that was meant for another site", async () => {
    const { page, panel } = await fixture.share();
    await panel.preview();
    assert.equal(await callProbe(fixture.guide, { type: "read", origin: "https://other.test" }), null);
    assert.equal((await callProbe(fixture.guide, { type: "read", origin: new URL(page.url()).origin })).type, "tree");
  });

  test("may be any site while the stored list is damaged", async () => {
    const { page, panel } = await fixture.share();
    await fixture.guide.inWorker(`chrome.storage.local.set({ blocked: ["bank.test"] })`);
    await fixture.guide.stopWorker(panel);
    await panel.shows("sharing", /blocked on every site/);
    await panel.shows("offer", /Repairing it keeps bank\.test/);
    await panel.press("repair-blocked");
    await panel.lacks("offer");
    await fixture.guide.share(page);
  });
});
