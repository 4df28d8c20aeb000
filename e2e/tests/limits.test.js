import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { ProbeWorld } from "../harness/probe.ts";
import { useGuide } from "../support/fixture.js";

describe("a page beyond the limits", () => {
  const fixture = useGuide();

  /** Builds the page after it is shared, under a button that comes first. */
  async function grown(grow) {
    const { page, panel } = await fixture.share(`<button>Export</button><main></main>`);
    await page.$eval("main", grow);
    await page.evaluate(() => document.body.getBoundingClientRect().height);
    return { page, panel };
  }

  async function assertPartial(panel, reason) {
    assert.equal((await panel.ask("export")).outcome, "unsure");
    assert.match((await panel.preview()).trim().split("\n").at(-1), reason);
  }

  test("of 200,000 elements side by side is read in part, while its timers keep running", async () => {
    const { page, panel } = await grown((main) => {
      main.innerHTML = "<div></div>".repeat(200_000);
    });
    // A timer of the page's own counts the turns that it gets between the start of the walk and its end.
    await page.evaluate(() => setInterval(() => dispatchEvent(new Event("turn")), 1));
    const world = await ProbeWorld.of(fixture.guide, page);
    await world.evaluate(`{
      const walk = Read.page;
      const count = () => globalThis.turns++;
      globalThis.turns = 0;
      Read.page = (...all) => (addEventListener("turn", count), walk(...all).finally(() => removeEventListener("turn", count)));
    }`);
    await panel.ask("export");
    assert.ok((await world.evaluate("turns")).value > 5);
    await assertPartial(panel, /^partial: the page is too (large|busy)/);
  });

  test("of 200,000 elements in rows is read in part", async () => {
    const { panel } = await grown((main) => {
      const rows = "<p><b></b><b></b><b></b><b></b><b></b><b></b><b></b><b></b><b>Bolt</b></p>".repeat(100);
      main.innerHTML = `<section>${rows}</section>`.repeat(200);
    });
    await assertPartial(panel, /^partial: the page is too (large|busy)/);
  });

  test("of 5,000 levels is read down to the limit", async () => {
    const { panel } = await grown((main) => {
      let inner = main;
      for (let level = 0; level < 5000; level += 1) {
        inner = inner.appendChild(document.createElement("div"));
        // Chromium itself cannot lay out that many levels.
        inner.hidden = level === 700;
      }
    });
    await assertPartial(panel, /^partial: the page is nested too deeply/);
  });

  test("that never stops replacing itself is read in part", async () => {
    const { panel } = await grown((main) => {
      const replace = () => (main.innerHTML = "<div></div>".repeat(20_000));
      replace();
      setInterval(replace, 20);
    });
    await assertPartial(panel, /^partial: the page (changed|is too busy)/);
  });
});
