import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { Guide } from "../harness/browser.ts";
import { createScratch } from "../harness/scratch.ts";
import { until } from "../harness/wait.ts";
import { countActs, takeActs } from "../support/acts.js";
import { useGuide } from "../support/fixture.js";
import { beacon, cardSays, overlayIsGone, pressBeacon, pressCard } from "../support/overlay.js";
import { everythingStored } from "../support/storage.js";

const CANARY = "canary-52ab-typed";
const CARD_FORM = `<p><label>Card number <input id=number></label></p><p><label>Expiry date <input id=expiry></label></p>
  <button id=save>Save card</button>`;
const checkout = (frame) => `<h1>Checkout</h1><p><label>Gift message <input id=gift></label></p>
  <h2>Payment</h2>${frame}<p><button id=order>Place order</button></p>`;

const frameAt = (page, host) => until(`a frame of ${host}`, () => page.frames().find((it) => it.url().includes(host)));

/** Waits until the beacon, which the top page draws, hugs an element of a frame. */
function beaconLandsIn(page, frame, selector) {
  return until(`the beacon on ${selector}`, async () => {
    const [ring, box] = [await beacon(page), await (await frame.$(selector))?.boundingBox()];
    const gaps = ring && box && [box.x - ring.left, box.y - ring.top, ring.right - box.x - box.width];
    return gaps?.every((gap) => gap >= 0 && gap < 9);
  });
}

describe("a frame of another origin", () => {
  const fixture = useGuide();
  const on = (host, html) => fixture.host(html).replace("127.0.0.1", host);
  const frameOf = (host, html = CARD_FORM, more = "") =>
    `<iframe id=pay title="Secure card entry" width=420 height=170 src="${on(host, html)}" ${more}></iframe>`;
  const pattern = (host) => new URL("/*", fixture.server.url("", host)).href;

  /** Chrome cannot show its prompt here, so that is answered beforehand. */
  async function allow(guide, page, panel, host) {
    await panel.shows("allow-frames", new RegExp(host));
    await guide.allow(pattern(host));
    await page.bringToFront();
    await panel.press("allow-frames");
    await panel.lacks("allow-frames");
  }

  /** Shares a page whose frames of `host` are then allowed, by way of a question that nothing answers. */
  async function shareAndAllow(html, host) {
    const { page, panel } = await fixture.share(html);
    await panel.ask("xylophone");
    await allow(fixture.guide, page, panel, host);
    return { page, panel, frame: await frameAt(page, host) };
  }

  test("is pointed at and named, and once allowed is searched, while its own tabs stay unshared", async () => {
    const { page, panel } = await fixture.share(checkout(frameOf("pay.test")));
    const answer = await panel.ask("card expiry date");
    assert.match(answer.body, /comes from pay\.test:\d+\. The guide can’t read inside it/);
    await beaconLandsIn(page, page.mainFrame(), "#pay");
    assert.doesNotMatch(await panel.preview(), /Expiry/);

    const again = await panel.answerTo(() => allow(fixture.guide, page, panel, "pay.test"));
    assert.deepEqual([again.question, again.title], ["card expiry date", "Expiry date"]);
    await beaconLandsIn(page, await frameAt(page, "pay.test"), "#expiry");
    assert.match(await panel.preview(), /frame "Secure card entry".* site="pay\.test:\d+"\n +- textbox "Card number"/);

    await fixture.open(on("pay.test", "<button>Refund</button>"));
    await panel.shows("sharing", /isn’t shared/);
    await fixture.guide.stopWorker(panel);
    await page.bringToFront();
    await panel.shows("sharing", /Sharing this tab/);
    await page.goto(on("pay.test", "<button>Refund</button>"));
    await panel.shows("sharing", /This tab has left/);
    assert.equal(await fixture.guide.badge(), "");
  });

  test("keeps its beacon as it scrolls, is scrolled on a press, and may hold another", async () => {
    const inner = frameOf("inner.test", `<p style="height: 500px"></p><button id=deep>Verify purchase</button>`);
    const { page, panel } = await shareAndAllow(checkout(frameOf("outer.test", inner)), "outer.test");
    await allow(fixture.guide, page, panel, "inner.test");
    await until("the inner frame", async () => /Verify purchase/.test(await panel.preview()));
    assert.equal((await panel.ask("verify purchase")).outcome, "pointed");
    assert.equal(await beacon(page), undefined);
    await pressCard(page, "reveal");
    const frame = await frameAt(page, "inner.test");
    await beaconLandsIn(page, frame, "#deep");
    await frame.$eval("p", (room) => (room.style.height = "470px"));
    await beaconLandsIn(page, frame, "#deep");
  });

  test("is told from its like in shadow trees, and is followed to its next page", async () => {
    const host = (frame) => `<div><template shadowrootmode=open>${frame}</template></div>`;
    const next = on("steps.test", "<button id=finish>Finish signing</button>");
    const html =
      host(frameOf("steps.test", `<a id=on href="${next}">Onward</a>`)) +
      host(frameOf("steps.test").replace("420", "300"));
    const { page, panel } = await shareAndAllow(html, "steps.test");
    await until("both frames", async () => /Onward[^]*Card number/.test(await panel.preview()));
    const frame = await until("the first", () => page.frames().find((it) => it.url() === /src="(.*?)"/.exec(html)[1]));
    await frame.$eval("#on", (link) => link.click());
    await frame.waitForSelector("#finish");
    await panel.ask("finish signing");
    await beaconLandsIn(page, frame, "#finish");
  });

  test("is read no more once its site is blocked, and is not offered", async () => {
    const { page, panel } = await shareAndAllow(checkout(frameOf("bank.test")), "bank.test");
    await until("the frame", async () => /Expiry/.test(await panel.preview()));
    await panel.press("settings");
    await panel.has("forget-kept", '[aria-label*="bank.test"][aria-label*="only inside other pages"]');
    await panel.type("bank.test", "blocked-site");
    await panel.press("settings");
    assert.doesNotMatch(await panel.preview(), /Expiry/);
    await page.reload();
    assert.match((await panel.ask("card expiry date")).body, /can’t read inside/);
    await panel.lacks("allow-frames");
    assert.doesNotMatch(await panel.preview(), /Expiry/);
  });

  test("is left unread inside a private region, and holds up no answer when it hangs", async () => {
    const secret = `<div class=fs-mask>${frameOf("slow.test", "<button>Hidden away</button>")}</div>`;
    const { page, panel } = await shareAndAllow(checkout(frameOf("slow.test") + secret), "slow.test");
    const text = await until("the frame", async () => /[^]*Expiry[^]*/.exec(await panel.preview())?.[0]);
    assert.doesNotMatch(text, /Hidden away/);
    await (
      await frameAt(page, "slow.test")
    ).evaluate(
      () =>
        void setTimeout(() => {
          for (;;);
        }),
    );
    assert.equal((await panel.ask("place order")).outcome, "pointed");
  });

  test("needs no grant if it is the site's own, in a sandbox", async () => {
    const { page, panel } = await fixture.share(checkout(`<iframe sandbox height=170 srcdoc="${CARD_FORM}"></iframe>`));
    assert.equal((await panel.ask("expiry date")).title, "Expiry date");
    await beaconLandsIn(page, await frameAt(page, "srcdoc"), "#expiry");
  });

  async function record(page, panel, task) {
    await panel.press("nav-recordings");
    await panel.press("record");
    await cardSays(page, "title", /^Recording$/);
    await task();
    await page.click("#order");
    await panel.shows("recorder", /Place order/);
    await panel.press("record-stop");
    await overlayIsGone(page);
    await panel.press("review");
  }

  test("is not heard once it is in a private region", async () => {
    const html = checkout(`<div id=around>${frameOf("ward.test")}</div>`);
    const { page, panel, frame } = await shareAndAllow(html, "ward.test");
    await until("the frame", async () => /Expiry/.test(await panel.preview()));
    await page.evaluate(`around.className = "fs-mask"`);
    await record(page, panel, () => frame.click("#save"));
    assert.doesNotMatch(await panel.export("export-guide"), /Save card/);
  });

  test("is never taken for another site's frame of its size in a shadow tree", async () => {
    const host = (frame) => `<div><template shadowrootmode=open>${frame}</template></div>`;
    const hidden = `<div class=fs-mask>${host(frameOf("clinic.test", "<button>Hidden away</button>"))}</div>`;
    const { page, panel } = await shareAndAllow(frameOf("clinic.test"), "clinic.test");
    await page.goto(fixture.host(frameOf("clinic.test").replace("420", "300") + hidden + host(frameOf("ads.test"))));
    const text = await until("the frame", async () => /[^]*Expiry[^]*/.exec(await panel.preview())?.[0]);
    assert.doesNotMatch(text, /Hidden away/);
  });

  test("is still heard after the page has replaced it many times", async () => {
    const { page, panel } = await shareAndAllow(checkout(frameOf("many.test")), "many.test");
    await record(page, panel, async () => {
      for (let count = 1; count <= 18; count += 1) {
        const next = frameOf("many.test", `<button id=go>Round ${count}</button>`);
        await page.$eval("#pay", (old, markup) => void (old.outerHTML = markup), next);
        await until("the next frame", async () => (await panel.preview()).includes(`Round ${count}"`));
      }
      await (await frameAt(page, "many.test")).click("#go");
      await panel.shows("recorder", /Press “Round 18”/);
    });
  });

  test("leaves a marked gap in a recording if it cannot be heard", async () => {
    const { page, panel } = await fixture.share(checkout(frameOf("closed.test")));
    await record(page, panel, async () => {
      await panel.shows("allow-frames", /closed\.test/);
      await (await frameAt(page, "closed.test")).click("#number");
      await panel.shows("recorder", /Do this part yourself, in “Secure card entry”/);
    });
    const { steps } = JSON.parse(await panel.export("export-guide"));
    assert.deepEqual(
      steps.map((step) => [step.do, step.afterGap]),
      [
        ["open", undefined],
        ["read", true],
        ["click", undefined],
      ],
    );
    assert.match(await panel.export("export-playwright"), /Stopped before step 2/);
  });

  test("has its steps recorded, and followed in a fresh profile with nothing done to either page", async (context) => {
    const {
      page: first,
      panel: recorder,
      frame: heard,
    } = await shareAndAllow(checkout(frameOf("till.test")), "till.test");
    await until("the frame", async () => /Expiry/.test(await recorder.preview()));
    await record(first, recorder, async () => {
      await first.type("#gift", CANARY);
      await recorder.shows("recorder", /Gift message/);
      await heard.click("#number");
      await first.keyboard.type(CANARY);
      await heard.click("#save");
      await recorder.shows("recorder", /Save card/);
    });
    const file = path.join(fixture.scratch.folder, "task.guide.json");
    fs.writeFileSync(file, await recorder.export("export-guide"));
    assert.ok(!(fs.readFileSync(file, "utf8") + (await everythingStored(fixture.guide))).includes(CANARY));

    const scratch = createScratch();
    const guide = await Guide.launch(scratch);
    context.after(() => guide.browser.close().then(scratch.remove));
    const page = await guide.open(first.url());
    const frame = await frameAt(page, "till.test");
    for (const document of [page, frame]) await document.evaluate(countActs, true);
    const panel = await guide.share(page);
    await panel.press("nav-recordings");
    await panel.import(file);
    await panel.press("replay");

    /** Waits for a step, shows that neither page has felt the guide, and does what the step says. */
    async function follow(words, text) {
      await cardSays(page, "title", words);
      await panel.has("tour", '[data-standing="pointed"]');
      assert.deepEqual([await takeActs(page), await takeActs(frame)], [[], []]);
      await pressBeacon(page);
      if (text) await page.keyboard.type(text);
      if (text) await page.keyboard.press("Tab");
      const felt = [...(await takeActs(page)), ...(await takeActs(frame))];
      assert.ok(felt.includes("click"), "the counters count");
    }
    await follow(/Fill in “Gift message”/, "Many happy returns");
    await cardSays(page, "body", /comes from another site\. Allow that site/);
    await allow(guide, page, panel, "till.test");
    // Answering Chrome's prompt took the focus to another tab and back.
    for (const document of [page, frame]) await takeActs(document);
    await follow(/Fill in “Card number”/, "4242");
    await follow(/Press “Save card”/);
    await follow(/Press “Place order”/);
    await panel.has("tour", '[data-standing="finished"]');
  });
});
