import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, test } from "node:test";

import { EXTENSION } from "../harness/paths.ts";
import { until } from "../harness/wait.ts";
import { Agent } from "../support/agent.js";
import { useGuide } from "../support/fixture.js";
import { dataFile } from "../support/helper.js";
import { pick, save } from "../support/notes.js";
import { cardSays } from "../support/overlay.js";

describe("a recording that is under way", () => {
  const fixture = useGuide({ lasting: true });

  test("is offered after the browser has quit", async () => {
    const { page, panel } = await fixture.share("<button id=a>Export</button> <button id=b>Print</button>");
    await panel.press("nav-recordings");
    await panel.press("record");
    await cardSays(page, "title", /^Recording$/);
    for (const selector of ["#a", "#b"]) await page.click(selector);
    await until("both steps to be stored", async () =>
      (await fixture.guide.inWorker("chrome.storage.local.get()")).recording?.includes(`"name":"Print"`),
    );
    await fixture.restart();
    const again = (await fixture.share()).panel;
    await again.shows("offer", /was interrupted after 3 steps/);
    await again.press("keep-recording");
    await again.press("review");
    assert.match(await again.export("export-plan"), /"Export"[^]*"Print"/);
  });
});

describe("removing the extension and installing it again", () => {
  const fixture = useGuide({ helper: true });
  let agent;
  before(async () => (agent = await Agent.start(fixture.scratch)));
  after(() => agent?.close());
  const backups = () => fs.readdirSync(dataFile(fixture.scratch, "")).filter((name) => /^backup-.*\.json$/.test(name));

  test("ends sharing with agents, and offers the notes back", async () => {
    const { page, panel } = await fixture.share("<button id=a>Export</button>");
    await panel.press("nav-notes");
    await pick(page, panel, "#a");
    await save(panel, "Only on Fridays");
    await panel.press("share-agents");
    await until("the agent to have the note", async () => (await agent.notes()).text.includes("Fridays"));
    const [old] = await until("the backup", () => backups().length > 0 && backups());

    await fixture.guide.browser.uninstallExtension(fixture.guide.extensionId);
    await until("the helper to end", () => !fs.readdirSync(dataFile(fixture.scratch, "")).some(isHeld));
    await fixture.guide.browser.installExtension(EXTENSION);
    await until("the agent to lose the note", async () => !(await agent.notes()).text.includes("Fridays"));
    await fixture.guide.leaveWizard();

    const again = await fixture.guide.share(page);
    await again.shows("offer", /Notes: 1\. Recordings: 0/);
    await again.press("restore-backup");
    await again.shows("notice", /Restored/);
    await cardSays(page, "note-words", /Only on Fridays/);
    await until("the backup to pass to the new install", () => backups().length === 1 && !backups().includes(old));
    assert.doesNotMatch((await agent.notes()).text, /Fridays/);
  });
});

const isHeld = (name) => /^notes-.*\.lock$/.test(name);
