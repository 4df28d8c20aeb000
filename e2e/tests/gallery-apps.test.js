import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { CUSTOMERS, REPORTS, STAGES, TEXT } from "../gallery/shared/content.ts";
import { Guide } from "../harness/browser.ts";
import { createScratch } from "../harness/scratch.ts";
import { until } from "../harness/wait.ts";
import { APPS, hurry, useGallery } from "../support/gallery.js";

/** Runs in the page. The text and the values of fields under `selector`, shadow trees included. */
function contents(selector) {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches?.("style, script")) return "";
    if (node.matches?.("input, textarea")) return node.value;
    return [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].map(read).join("");
  };
  return [...document.querySelectorAll(selector)].map(read).join("");
}

describe("the gallery", () => {
  const gallery = useGallery();
  let scratch, guide;
  before(async () => (guide = await Guide.launch((scratch = createScratch()))));
  after(async () => {
    await guide?.browser.close();
    scratch?.remove();
  });

  for (const app of APPS) {
    describe(app.title, () => {
      const faults = [];
      let page;
      before(async () => {
        page = await guide.browser.newPage();
        const { origin } = new URL(gallery.url(app));
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        page.on("request", (request) => {
          if (![`${origin}/`, "data:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
        });
        await page.goto(gallery.url(app));
        await app.ready(page);
        await hurry(page);
      });
      after(() => page?.close());

      test("each widget takes its value, and nothing else shows it", async () => {
        for (const { name, label, kind, canaries, enter } of app.widgets) {
          await enter(page);
          const others = app.widgets.filter((other) => other.name !== name).map((other) => `#${other.name}`);
          const elsewhere = await page.evaluate(contents, ["nav", "main > section", ...others].join());
          for (const canary of canaries) assert.ok(!elsewhere.includes(canary), `${canary} is outside ${name}`);
          const own = await page.evaluate(contents, `#${name}`);
          assert.ok(own.includes(label), `${label} is missing from ${own}`);
          // A slider may draw only its thumb, and a keypad draws dots.
          if (canaries.length > 0 && !["slider", "keypad"].includes(kind)) {
            assert.ok(own.includes(canaries[0]), `${canaries[0]} is missing from ${own}`);
          }
        }
        assert.match(await app.save(page), new RegExp(TEXT.saved));
      });

      test("a row's menu duplicates, edits and deletes", async () => {
        const names = CUSTOMERS.map(({ name }) => name);
        await app.openRowMenu(page, names[1]);
        await app.pressRowItem(page, "Duplicate");
        await app.openRowMenu(page, names[7]);
        await app.pressRowItem(page, "Edit");
        await app.closeDialog(page);
        await app.openRowMenu(page, names[2]);
        await app.pressRowItem(page, "Delete");
        await app.closeDialog(page, "Delete");
        assert.deepEqual(await app.customers(page), [
          ...names.filter((name) => name !== names[2]),
          `${names[1]} (copy)`,
        ]);
      });

      test("the dialog's fields take their values", async () => {
        await app.openDialog(page);
        for (const { canaries, enter } of app.dialogWidgets) {
          await enter(page);
          assert.ok((await page.evaluate(contents, "body")).includes(canaries[0]));
        }
        await app.closeDialog(page, "Done");
      });

      test("a menu opens on hover, and the list is reordered by dragging", async () => {
        assert.deepEqual(await app.hoverMenu(page), REPORTS);
        await app.leaveMenu(page);
        await app.drag(page, STAGES[0], STAGES[2]);
        assert.deepEqual(await app.stages(page), [STAGES[1], STAGES[2], STAGES[0], STAGES[3]]);
      });

      test("it follows the colour scheme", async () => {
        const colour = () => page.$eval("td", (cell) => getComputedStyle(cell).color);
        const light = await colour();
        await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
        await until("the text to change colour", async () => (await colour()) !== light);
        assert.notEqual(await colour(), light);
      });

      test("all that gave no error, and asked nothing of another server", () => assert.deepEqual(faults, []));
    });
  }
});
