import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { Agent } from "../support/agent.js";
import { useGuide } from "../support/fixture.js";
import { dataFile } from "../support/helper.js";
import { draw, pick, save } from "../support/notes.js";
import { cardSays, pressCard } from "../support/overlay.js";

const SECRETS = /5555|hunter2|AKIAMADEUP|tucked-away/;
const PAGE = `<style>body { margin: 80px } button { margin: 30px }</style>
  <h1>Checkout</h1><p>Card 5555 5555 5555 4444, key AKIAMADEUPFORTESTING</p><input aria-label="Code" value="hunter2">
  <p style="display: flex"><button id="pay" class="primary" data-testid="pay">Pay</button><button id="undo">Start over</button>`;

describe("a coding agent, with the real browser", () => {
  const fixture = useGuide({ helper: true });
  let agent;
  before(async () => (agent = await Agent.start(fixture.scratch)));
  after(() => agent?.close());

  const sees = (pattern, options) =>
    until(`the agent to see ${pattern}`, async () => pattern.exec((await agent.page(options)).text));
  const files = () => ["eyes.json", "notes.json"].map((name) => dataFile(fixture.scratch, name)).filter(fs.existsSync);
  async function lend(url) {
    const page = await fixture.open(url);
    await page.evaluate(() => (document.title = String(Math.random())));
    const panel = await fixture.guide.share(page);
    await panel.press("eyes");
    const [, tab] = /(\d+)/.exec(await panel.shows("eyes-status", /\d/));
    return { page, panel, tab: Number(tab) };
  }

  test("sees a page only while Eyes is on, and follows its changes and reloads", async () => {
    await fixture.share();
    await sees(/Eyes is off/);
    const { page, panel } = await lend(`${fixture.host(PAGE)}?token=tucked-away`);
    // Pages are written in order, so the tab that was only shared would be here by now.
    assert.doesNotMatch((await sees(/button "Pay"/)).input, /Also lent/);
    assert.equal(await fixture.guide.badge(), "EYES");
    assert.equal(fs.statSync(files()[0]).mode & 0o777, 0o600);
    assert.doesNotMatch(agent.heard + fs.readFileSync(files()[0], "utf8"), SECRETS);

    const waiting = agent.page({ since: (await agent.page()).revision, wait_seconds: 30 });
    await page.$eval("#pay", (button) => (button.textContent = "Pay twice"));
    assert.match((await waiting).untrusted, /Pay twice/);
    await fixture.guide.stopWorker(panel);
    await page.reload();
    await sees(/button "Pay"/);
    await panel.press("eyes");
    await sees(/Eyes is off/);
    await until("the file to go", () => files().length === 0);
  });

  test("finds the end of a long page, and tells two tabs on one URL apart", async () => {
    const url = fixture.host(
      `<ul>${"<li>Bolt <button>Add</button>".repeat(2000)}</ul><button>Export price list</button>`,
    );
    const [one, two] = [await lend(url), await lend(url)];
    await two.page.$eval("ul", (list) => list.remove());
    const { input } = await sees(/Export price list/, { tab: one.tab, query: "export price list" });
    assert.ok(Buffer.byteLength(input) < 10_000);
    await until("the second tab alone to change", async () =>
      /^(?![^]*Bolt)[^]*Export price list/.test((await agent.page({ tab: two.tab })).text),
    );
    await sees(/Bolt/, { tab: one.tab });
    await one.page.close();
    await two.page.goto(fixture.server.url("account.html", "elsewhere.test"));
    await sees(/Eyes is off/);
  });

  test("reads a note, a drawing, an image and a cue's press, after the tab has closed too", async () => {
    const { page, panel } = await fixture.share(PAGE);
    await panel.press("nav-notes");
    await pick(page, panel, "#undo");
    await panel.press("look-cue");
    await panel.press("cue-signal");
    await save(panel, "Try it now");
    await draw(page, panel, "#pay", "circle");
    await save(panel, "This is misaligned");
    // Notes and pages are written in order, so once this page shows, a copy of the notes would too.
    await panel.press("eyes");
    await sees(/button "Pay"/);
    assert.match((await agent.notes()).words, /Sharing is off/i);
    await panel.press("eyes");
    await panel.press("share-agents");
    await pressCard(page, "cue-button");
    await cardSays(page, "title", /was recorded/);
    await panel.press("copy-image");
    await panel.press("photo-share");
    await panel.shows("notice", /can now see this image/);
    await page.close();

    const { untrusted } = await until("the image", async () => {
      const reply = await agent.notes();
      return reply.images.length === 1 && reply;
    });
    for (const part of [
      /This is misaligned/,
      /circled in red/,
      /#pay|data-testid/,
      /primary/,
      /display: flex/,
      /viewport/i,
      /Try it now/,
    ]) {
      assert.match(untrusted, part);
    }
    assert.doesNotMatch(untrusted + fs.readFileSync(files()[0], "utf8").replace(/"jpeg":"[^"]*"/, ""), SECRETS);
    const { panel: again } = await fixture.share();
    await again.press("nav-notes");
    await again.press("share-agents");
    await until("the mirror to go", () => files().length === 0);
  });

  test("sees nothing once the browser is killed", async () => {
    await lend(fixture.host(PAGE));
    await sees(/button "Pay"/);
    fixture.guide.browser.process().kill("SIGKILL");
    await until("the browser to end", () => !fixture.guide.browser.connected);
    await sees(/Eyes is off/);
  });
});
