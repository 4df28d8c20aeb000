import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { KEY, startService } from "../standins/service.js";
import { Agent } from "../support/agent.js";
import { useGuide } from "../support/fixture.js";
import { APPS, hurry, useGallery } from "../support/gallery.js";
import { dataFile, writeData } from "../support/helper.js";
import { pick, save } from "../support/notes.js";
import { cardSays } from "../support/overlay.js";
import { everythingStored } from "../support/storage.js";

const FORMATS = ["guide", "plan", "recorder", "playwright", "markdown"];

/** Numbers that the guide makes itself, such as boxes, times and ports, could spell a canary by chance. */
const withoutOwnNumbers = (text) =>
  text.replaceAll(/(?<=[:[,]\s*)-?\d+(\.\d+)?(?=\s*[,\]}])|\be\d+\b|127\.0\.0\.1:\d+|\w{12,}(?<=\d\w*\d\w*)/g, "");

function assertLacks(canaries, places) {
  for (const [place, text] of Object.entries(places)) {
    assert.ok(text.length > 100, `${place} is empty`);
    const searched = withoutOwnNumbers(text);
    for (const canary of canaries) {
      const at = searched.search(new RegExp(`(?<![\\d.])${canary}(?!\\d|px)`, "i"));
      assert.equal(at, -1, `${canary} is in ${place}: ${searched.slice(Math.max(0, at - 150), at + 80)}`);
    }
  }
}

describe("what is entered in a real component library", () => {
  let service, agent;
  const gallery = useGallery();
  const fixture = useGuide(async (scratch) => {
    service = await startService("gemini");
    writeData(scratch, "credentials.json", { gemini: { type: "api_key", key: KEY } });
    return { helper: true, env: service.env };
  });
  before(async () => (agent = await Agent.start(fixture.scratch)));
  after(() => Promise.all([service?.close(), agent?.close()]));

  for (const app of APPS) {
    test(`is in no snapshot, request, store, export or reply to an agent: ${app.title}`, async () => {
      const page = await fixture.open(gallery.url(app));
      await hurry(page);
      await app.ready(page);
      const panel = await fixture.guide.share(page);
      await panel.shows("engine", /Gemini/);
      const untouched = await panel.preview();
      await panel.press("nav-recordings");
      await panel.press("record");
      await cardSays(page, "title", /^Recording$/);
      for (const widget of app.widgets) await widget.enter(page);
      await app.openDialog(page);
      for (const widget of app.dialogWidgets) await widget.enter(page);
      const inDialog = await panel.preview();
      await app.closeDialog(page);
      await app.save(page);
      await panel.press("record-stop");

      await panel.press("review");
      const exported = {};
      for (const format of FORMATS) exported[format] = await panel.export(`export-${format}`);
      await panel.press("nav-notes");
      await page.$eval("#keywords", (field) => field.scrollIntoView({ block: "center" }));
      await pick(page, panel, "#keywords");
      await save(panel, `A note in ${app.name}`);
      if (await panel.page.$('[data-testid="share-agents"][aria-checked="false"]')) await panel.press("share-agents");
      await panel.press("eyes");
      await panel.press("nav-guide");
      await panel.ask("What have I filled in?");
      const snapshot = await panel.preview();
      await until("the page to reach the agent", async () => (await agent.page()).text.includes("Keywords"));
      await until("the note to reach the agent", async () => (await agent.notes()).text.includes(`in ${app.name}`));
      await agent.recording();
      const folder = dataFile(fixture.scratch, "");
      const files = fs.readdirSync(folder).filter((name) => name.endsWith(".json"));

      const widgets = [...app.widgets, ...app.dialogWidgets];
      assertLacks(
        widgets.flatMap(({ canaries }) => canaries),
        {
          snapshot,
          inDialog,
          ...exported,
          requests: JSON.stringify(service.seen().requests.map(({ text }) => text)),
          stores: await everythingStored(fixture.guide),
          files: files.map((name) => fs.readFileSync(dataFile(fixture.scratch, name), "utf8")).join(),
          agent: agent.heard,
        },
      );
      // A code or a PIN could get out one digit at a time.
      const lonely = (text) => text.match(/"\d"/g)?.join() ?? "";
      assert.equal(lonely(snapshot), lonely(untouched));
      assert.doesNotMatch(exported.plan, /"\d{1,2}"/);
      for (const { chosen } of widgets.filter((widget) => widget.chosen)) {
        const line = (text) => text.split("\n").find((it) => it.toLowerCase().includes(`"${chosen.toLowerCase()}"`));
        assert.ok(line(snapshot), `${chosen} can no longer be found`);
        assert.equal(line(snapshot), line(untouched));
        assert.ok(!exported.plan.includes(chosen), exported.plan);
      }
      for (const { label } of app.widgets) assert.ok(snapshot.includes(label), `${label} is missing:\n${snapshot}`);
    });
  }
});
