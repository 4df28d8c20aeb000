import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { pick, save } from "../support/notes.js";
import { stored } from "../support/storage.js";

describe("the library's records", () => {
  const fixture = useGuide({ lasting: true });
  const texts = async () => (await stored(fixture.guide, "note")).map(({ text }) => text);

  test("take in a file as Windows tools save it, and none whose letters would be misread", async () => {
    const { panel } = await fixture.share();
    await panel.press("nav-recordings");
    const guide = (title) =>
      JSON.stringify({ format: "browser-guide/guide", version: 1, title, steps: [{ do: "read" }] });
    const files = {
      "é 8": (text) => Buffer.from(`\uFEFF${text}`),
      "é LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
      "é BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    };
    const choose = (name, bytes) => {
      fs.writeFileSync(path.join(fixture.scratch.folder, name), bytes);
      return panel.import(path.join(fixture.scratch.folder, name));
    };
    await choose("legacy.json", Buffer.from(guide("é"), "latin1"));
    await panel.shows("notice", /isn’t text/);
    for (const [title, encode] of Object.entries(files)) {
      await choose(`${title}.json`, encode(guide(title)));
      await panel.has("replay");
      await panel.press("back");
    }
    const titles = async () => (await stored(fixture.guide, "recording")).map(({ title }) => title);
    await until("three recordings", async () => (await titles()).length === 3);
    assert.deepEqual(await titles(), Object.keys(files));
  });

  test("say so when there is no room, are written once there is, and outlast the browser", async () => {
    const { page, panel } = await fixture.share("<button id=a>Export</button>");
    const room = "chrome.storage.local.QUOTA_BYTES - (await chrome.storage.local.getBytesInUse()) - 20";
    await fixture.guide.inWorker(`(async () => chrome.storage.local.set({ filler: "x".repeat(${room}) }))()`);
    await panel.press("nav-notes");
    await pick(page, panel, "#a");
    await save(panel, "First");
    await panel.shows("notice", /couldn’t save your notes/);
    assert.deepEqual(await texts(), []);

    await fixture.guide.inWorker("chrome.storage.local.remove('filler')");
    await pick(page, panel, "#a");
    await save(panel, "Second");
    await until("both notes to be stored", async () => (await texts()).length === 2);
    await fixture.restart();
    assert.deepEqual(await texts(), ["First", "Second"]);
  });
});
