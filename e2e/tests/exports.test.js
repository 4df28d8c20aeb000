import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { APPS, hurry, useGallery } from "../support/gallery.js";
import { cardSays } from "../support/overlay.js";
import { runPlaywrightFile, runRecorderFile } from "../support/runners.js";
import { stored } from "../support/storage.js";

const RUNNERS = { playwright: runPlaywrightFile, recorder: runRecorderFile };
/** For a step that is meant to find nothing. */
const SHORT = { patience: 2500 };

const PEOPLE = [
  ["Hannah Okafor", "hannah@northwind.example", "Active"],
  ["Marcus Lindqvist", "marcus@fabrikam.example", "Past due"],
  ["Yuki Tanabe", "yuki@contoso.example", "Active"],
  ["Diego Ferreira", "diego@tailspin.example", "Active"],
];
const LAYOUTS = {
  table: (rows) => `<table>${rows.map((cells) => `<tr><td>${cells.join("<td>")}`).join("")}</table>`,
  cards: (rows) => rows.map((cells) => `<div class="card"><div>${cells.join("</div><div>")}</div></div>`).join(""),
  "shadow root": (rows) =>
    `<x-list><template shadowrootmode="open"><section>${LAYOUTS.table(rows)}</section></template></x-list>`,
};

/** Each row has a menu, and each choice from it is reported to the server. */
function customers(layout, { people = PEOPLE, items = ["Edit account", "Delete"], hasMenu = () => true } = {}) {
  const button = (name) => `<button aria-label="More actions" onclick="openMenu('${name}')">⋮</button>`;
  const rows = people.map((cells) => [...cells, hasMenu(cells[0]) ? button(cells[0]) : ""]);
  return `<!doctype html><meta charset="utf-8"><title>Customers</title>
    <nav><a href="?kind=customer">Customers</a> <a href="?kind=supplier">Suppliers</a></nav>
    ${LAYOUTS[layout](rows)}<ul role="menu" id="menu"></ul>
    <script>
      function openMenu(name) {
        menu.innerHTML = ${JSON.stringify(items)}.map((item) => '<li role="menuitem">' + item).join("");
        menu.onclick = ({ target }) => {
          const request = new XMLHttpRequest();
          request.open("POST", "/" + encodeURIComponent(target.textContent + ": " + name), false);
          request.send();
          menu.innerHTML = "";
        };
      }
    </script>`;
}

/** Records what `act` does, and leaves the panel at the review. */
async function record(fixture, page, act, lastStep) {
  const panel = await fixture.guide.share(page);
  await panel.press("nav-recordings");
  await panel.press("record");
  await cardSays(page, "title", /^Recording$/);
  await act();
  await panel.shows("recorder", lastStep);
  await panel.press("record-stop");
  await panel.press("review");
  return panel;
}

async function scriptsOf(fixture, panel, change = (format, text) => text) {
  const scripts = [];
  for (const [format, runner] of Object.entries(RUNNERS)) {
    const file = path.join(fs.mkdtempSync(path.join(fixture.scratch.folder, "export-")), format);
    fs.writeFileSync(file, change(format, await panel.export(`export-${format}`)));
    scripts.push({ format, run: (options) => runner(file, fixture.scratch, options) });
  }
  return scripts;
}

async function leaveReview(panel) {
  await panel.press("back");
  await panel.has("replay");
  await panel.press("back");
}

describe("a script exported from a row's menu", () => {
  const fixture = useGuide();
  const site = { html: "", done: [] };
  const server = http.createServer(({ method, url }, response) => {
    if (method === "POST") site.done.push(decodeURIComponent(url.slice(1)));
    response.writeHead(200, { "content-type": "text/html" }).end(url.includes("kind=customer") ? site.html : "Posts");
  });
  before(() => once(server.listen(0, "127.0.0.1"), "listening"));
  after(() => server.close().closeAllConnections());

  async function recordChoice(layout, item) {
    site.html = customers(layout);
    const page = await fixture.open(`http://127.0.0.1:${server.address().port}/list?kind=customer&utm_source=mail`);
    const choose = async () => {
      await (await page.$$("pierce/button"))[1].click();
      await page.click(`::-p-text(${item})`);
    };
    return record(fixture, page, choose, new RegExp(item));
  }

  async function outcome(script, html, options) {
    Object.assign(site, { html, done: [] });
    const failure = await script.run(options).catch((error) => error.message);
    return { done: site.done, failure };
  }

  for (const layout of Object.keys(LAYOUTS)) {
    test(`presses in its own row or not at all: ${layout}`, async () => {
      const panel = await recordChoice(layout, "Edit account");
      assert.doesNotMatch(await panel.export("export-guide"), /Okafor|northwind|Tanabe|contoso/);
      const scripts = await scriptsOf(fixture, panel);
      await leaveReview(panel);
      const nextRelease = { people: PEOPLE.toReversed(), items: ["Delete", "Edit account"] };
      const doubts = [{ hasMenu: (name) => name === "Yuki Tanabe" }];
      if (layout === "table") doubts.push({ people: [...PEOPLE, PEOPLE[1]] }, { people: [PEOPLE[0]] });
      for (const script of scripts) {
        const expected = { done: ["Edit account: Marcus Lindqvist"], failure: undefined };
        assert.deepEqual(await outcome(script, customers(layout, nextRelease)), expected);
        for (const doubt of doubts) {
          const { done, failure } = await outcome(script, customers(layout, doubt), SHORT);
          assert.deepEqual(done, [], script.format);
          assert.match(failure, /More actions|no such control/);
        }
      }
    });
  }

  test("stops before it deletes, unless its author allowed that", async () => {
    const panel = await recordChoice("table", "Delete");
    await panel.shows("review-risk", /3\. Press “Delete”\s+Careful/);
    for (const script of await scriptsOf(fixture, panel)) {
      const { done, failure } = await outcome(script, site.html);
      assert.deepEqual(done, []);
      assert.match(failure, /Stopped before step 3, which deletes/);
    }
    await panel.press("allow-risky");
    for (const script of await scriptsOf(fixture, panel)) {
      assert.deepEqual(await outcome(script, site.html), { done: ["Delete: Marcus Lindqvist"], failure: undefined });
    }
    await leaveReview(panel);
  });
});

describe("a script exported from a component library", () => {
  const fixture = useGuide();
  const gallery = useGallery();
  const IS_DONE = '!document.querySelector("tbody").textContent.includes("Cedar Dental")';

  function withCheck(format, text) {
    if (format === "playwright")
      return text.replace("\n});\n", `\nawait page.waitForFunction(() => ${IS_DONE});\n});\n`);
    const flow = JSON.parse(text);
    return JSON.stringify({ ...flow, steps: [...flow.steps, { type: "waitForExpression", expression: IS_DONE }] });
  }

  for (const app of APPS) {
    test(`deletes the recorded row in ${app.title}`, async () => {
      const page = await fixture.open(gallery.url(app));
      await hurry(page);
      await app.ready(page);
      const remove = async () => {
        await app.openRowMenu(page, "Cedar Dental");
        await app.pressRowItem(page, "Delete");
        await app.closeDialog(page, "Delete");
      };
      const panel = await record(fixture, page, remove, /4 steps/);
      assert.doesNotMatch(await panel.export("export-guide"), /Birch|Dune/i);
      assert.match(await panel.export("export-plan"), /menuitem "Delete".*\n.*button "Delete"/);
      await panel.press("allow-risky");
      const scripts = await scriptsOf(fixture, panel, withCheck);
      await leaveReview(panel);
      for (const script of scripts) await script.run();
    });
  }
});

describe("a backup of a full store", () => {
  const [first, second] = [useGuide(), useGuide()];

  test("is saved as a file, and comes back whole in a new profile", async () => {
    const conditions = { urlContains: "", present: null, absent: null, waitSeconds: null };
    const rest = { look: "notice", target: null, page: "https://a.test/", scope: { on: "page" }, conditions };
    const note = (id) => ({ id, text: `${id} `.padEnd(2000, "word "), ...rest, layout: null, madeAt: 1 });
    const count = Math.floor((9 * 2 ** 20 - 200) / (JSON.stringify(JSON.stringify(note(9999))).length - 1));
    const notes = Array.from({ length: count }, (_, at) => note(at + 1));
    const library = JSON.stringify({ version: 1, lastId: count, library: { notes } });
    await first.guide.inWorker(`chrome.storage.local.set(${JSON.stringify({ library })})`);
    const { panel } = await first.share();
    await first.guide.stopWorker(panel);

    const folder = fs.mkdtempSync(path.join(first.scratch.folder, "saved-"));
    const session = await first.guide.browser.target().createCDPSession();
    await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: folder });
    await panel.press("nav-recordings");
    await panel.press("export-all");
    await panel.press("file-save");
    const file = path.join(folder, "browser-guide-library.json");
    await until("the file", () => fs.existsSync(file));

    const fresh = (await second.share()).panel;
    await fresh.press("nav-recordings");
    await fresh.import(file);
    await fresh.shows("notice", /Imported/);
    await until("the notes to be stored", async () => (await stored(second.guide, "note")).length === count);
  });
});
