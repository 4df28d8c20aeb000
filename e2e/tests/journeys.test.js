import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { beaconLandsOn, cardSays, pressBeacon, pressCard } from "../support/overlay.js";

const GOAL = "how do I change my password";

for (const helper of [false, true]) {
  describe(`a journey with ${helper ? "the" : "no"} helper`, () => {
    const fixture = useGuide({ helper, hasMouse: true });
    const stored = () => fixture.guide.storedMaps();

    test("leads across pages, says that it has arrived, and shows the route the next time", async () => {
      const page = await fixture.open(fixture.server.url("site/overview.html"));
      const panel = await fixture.guide.share(page);
      await panel.press("mode-find");
      await panel.ask(GOAL);
      await panel.press("pursue");
      for (const [id, label] of [
        ["to-settings", "Orders"],
        ["tab-security", "Language"],
      ]) {
        await beaconLandsOn(page, id);
        await cardSays(page, "title", /^Probably under/);
        await until("the page to be learnt", async () => (await stored()).includes(label));
        await Promise.all([page.waitForNavigation(), pressBeacon(page)]);
      }
      await beaconLandsOn(page, "password");
      await panel.has("tour", '[data-standing="arrived"]');
      await until("the page to be learnt", async () => (await stored()).includes("Change password"));
      await panel.press("tour-end");

      await page.goto(fixture.server.url("site/orders.html"));
      await panel.press("mode-walk");
      await panel.type(GOAL);
      await panel.shows("tour-detail", /Settings › Security › Change password/);
      await until("the page to be learnt", async () => (await stored()).match(/"keys"/g).length > 3);
      assert.doesNotMatch(await stored(), /teapot|napkins|example\.com|\.html/i);
      await panel.press("tour-end");

      await panel.press("settings");
      await panel.press("show-map");
      await panel.shows("map-labels", /Change password/);
      await panel.press("forget-map");
      await until("the map to go", async () => !(await stored()).includes("Change password"));
      await panel.press("settings");
    });

    test("never points at an area to hover over that has a harmful control in its middle", async () => {
      const { panel } = await fixture.share(`
        <style>.card { width: 300px } .card a { display: none } .card:hover a { display: block }</style>
        <div class="card"><button style="width: 100%; height: 80px">Delete</button><a href="/password">Change password</a></div>`);
      await panel.press("mode-walk");
      await panel.type(GOAL);
      await panel.has("tour", '[data-standing="not-found"]');
    });

    test("moves into a menu that shows on hover, and on at “Not this”", async () => {
      const { page, panel } = await fixture.share(`
        <style>li { width: 200px; padding: 20px } li ul { display: none } li:hover ul { display: block }</style>
        <nav><ul><li><a href="/orders">Orders</a></li>
        <li><a id="account" href="/account">Account</a><ul><li><a id="password" href="/password">Change password</a></li></ul></li></ul></nav>`);
      await panel.press("mode-walk");
      await panel.type(GOAL);
      await panel.shows("tour-detail", /Change password/);
      await page.hover("#account");
      await beaconLandsOn(page, "password");
      await panel.has("tour", '[data-standing="arrived"]');
      await pressCard(page, "proceed");
      await panel.shows("tour-instruction", /^(Probably under|I can’t find it)/);
    });
  });
}
