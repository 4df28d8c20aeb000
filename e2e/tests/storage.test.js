import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { pick, save } from "../support/notes.js";
import { stored } from "../support/storage.js";

describe("the library's records", () => {
  const fixture = useGuide({ lasting: true });
  const texts = async () => (await stored(fixture.guide, "note")).map(({ text }) => text);

  test("are safe from eviction", async () => {
    const { panel } = await fixture.share();
    await until("Chrome to promise that", () => panel.page.evaluate(() => navigator.storage.persisted()));
  });

  test("say so when the disk is full, are written once it has room, and outlast the browser", async () => {
    const { page, panel } = await fixture.share("<button id=a>Export</button>");
    const origin = `chrome-extension://${fixture.guide.extensionId}`;
    const session = await panel.page.createCDPSession();
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await panel.press("nav-notes");
    await pick(page, panel, "#a");
    await save(panel, "First");
    await panel.shows("notice", /couldn’t save your notes/);
    assert.deepEqual(await texts(), []);

    await session.send("Storage.overrideQuotaForOrigin", { origin });
    await pick(page, panel, "#a");
    await save(panel, "Second");
    await until("both notes to be stored", async () => (await texts()).length === 2);
    await fixture.restart();
    assert.deepEqual(await texts(), ["First", "Second"]);
  });
});
