import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { beaconLandsOn, overlayIsGone } from "../support/overlay.js";

describe("sharing a tab", () => {
  const fixture = useGuide();
  const badgeIs = (text) =>
    until(`the badge "${text}"`, async () => {
      const badge =
        "chrome.tabs.query({ active: true }).then(([tab]) => chrome.action.getBadgeText({ tabId: tab.id }))";
      return (await fixture.guide.inWorker(badge)) === text;
    });

  test("follows the same origin, and keeps a question until another is shared", async () => {
    const { page, panel } = await fixture.share("<button>Start</button>");
    await page.goto(fixture.server.url("account.html"));
    await panel.shows("sharing", /Sample shop.*Sharing this tab/);
    await badgeIs("ON");
    await panel.ask("where do I change my billing address?");
    await beaconLandsOn(page, "billing");

    await page.evaluate(() => history.pushState(null, "", "#/orders"));
    await overlayIsGone(page);

    await page.goto(fixture.server.url("account.html", "elsewhere.test"));
    await panel.shows("sharing", /This tab has left 127\.0\.0\.1:\d+To share the new site, press/);
    await badgeIs("");
    await panel.type("change my password");
    await panel.shows("answer", /Your question is kept/);
    await fixture.guide.pressToolbar(page);
    await beaconLandsOn(page, "password");
  });

  test("waits for a grant that reaches the page late", async () => {
    // Chrome does this by itself about once in a thousand presses on a busy machine, and never on request.
    await fixture.guide.inWorker(`{
      const inject = chrome.scripting.executeScript;
      chrome.scripting.executeScript = async () => {
        if (++globalThis.refusals === 3) chrome.scripting.executeScript = inject;
        throw new Error("Cannot access contents of the page.");
      };
      globalThis.refusals = 0;
    }`);
    const page = await fixture.open(fixture.server.url("account.html"));
    const panel = await fixture.guide.pressToolbar(page);
    await until("three refusals", () => fixture.guide.inWorker("refusals === 3"));
    await panel.shows("sharing", /Sharing this tab/);
    await panel.ask("change my password");
    await beaconLandsOn(page, "password");
  });

  test("keeps each tab's state apart, a restricted one too", async () => {
    const { page, panel } = await fixture.share();
    await panel.ask("sign out");
    await fixture.guide.pressToolbar(await fixture.open("chrome://version"));
    await panel.shows("sharing", /keeps extensions off this page/);
    await panel.lacks("answer");

    await fixture.open(fixture.host("<p>Never shared"));
    await panel.shows("sharing", /This tab isn’t shared/);
    await panel.shows("also-shared", /Sample shop/);
    await badgeIs("");

    await page.bringToFront();
    await panel.shows("answer-title", /Sign out/);
    await badgeIs("ON");
    await panel.press("stop");
    await overlayIsGone(page);
    await badgeIs("");
  });

  test("survives a restart of the worker", async () => {
    const { page, panel } = await fixture.share();
    await panel.ask("change my password");
    await fixture.guide.inWorker("globalThis.isFirstWorker = true");
    await fixture.guide.stopWorker(panel);
    assert.equal(await fixture.guide.inWorker("globalThis.isFirstWorker"), undefined);

    await page.$eval("#password", (button) => (button.outerHTML = `<p style="padding: 40px">${button.outerHTML}`));
    await beaconLandsOn(page, "password");
    await panel.ask("billing address edit");
    await beaconLandsOn(page, "billing");
    assert.equal((await panel.page.$$("[data-outcome]")).length, 2);
  });

  test("follows a kept site across three sub-domains, until it is given up", async () => {
    const { guide, server } = fixture;
    const at = (host) => server.url("account.html", host);
    await guide.allow(new URL("/*", at("shop.test")).href.replace("//", "//*."));

    const page = await fixture.open(at("www.shop.test"));
    const panel = await guide.share(page);
    await panel.press("keep");
    await panel.shows("keep-offer", /^shop\.test and its sub-domains$/);
    await panel.press("keep-offer");
    await panel.shows("keep", /Kept on this site/);

    for (const host of ["login.shop.test", "billing.shop.test", "help.eu.shop.test"]) {
      await page.goto(at(host));
      await panel.shows("sharing", new RegExp(`Sharing this tab · ${host}`));
      await panel.ask("change my password");
      await beaconLandsOn(page, "password");
    }
    await page.goto(at("other-shop.test"));
    await panel.shows("sharing", /This tab has left/);
    await page.goto(at("www.shop.test"));
    await panel.press("forget");
    await panel.shows("sharing", /This tab has left www\.shop\.test/);
  });
});
