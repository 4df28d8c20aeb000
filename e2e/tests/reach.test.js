import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide, useWidgetPages } from "../support/fixture.js";
import { APPS, hurry, useGallery } from "../support/gallery.js";
import { beacon, beaconLandsOn, overlayIsGone } from "../support/overlay.js";

/** Each is a page in `e2e/widgets/`, a question, and the id of the answer that can be pressed. */
const TWINS = [
  ["behind-backdrop-sheet.html", "save", "n2"],
  ["behind-backdrop-sheet.html", "phone", "n1"],
  ["behind-backdrop.html", "add glaze", "n6"],
  ["two-dialogs-picker.html", "close", "n2"],
  ["two-dialogs-confirm.html", "delete", "n2"],
  ["two-dialogs.html", "cancel", "n1"],
  ["clipped-carousel.html", "order seedlings", "n1"],
];
const SHEET = `<div style="position: fixed; top: 30%; left: 30%; padding: 30px; background: white; z-index: 2" class=sheet>
  <button id=front>Save</button></div>`;
const COVERS = {
  "a pseudo-element": `<style>.sheet::before { content: ""; position: fixed; inset: 0; z-index: -1 }</style>${SHEET}`,
  "a clear backdrop in a shadow root": `<div><template shadowrootmode=closed><div style="position: fixed; inset: 0"></div>
    <slot></slot></template>${SHEET}</div>`,
  "a mask over part of the page": `<div style="position: absolute; inset: 0 0 50% 0; background: #fffc"></div>${SHEET}`,
};

describe("a beacon", () => {
  const fixture = useGuide();
  const pages = useWidgetPages();
  const gallery = useGallery();
  async function share(url) {
    const page = await fixture.open(url);
    return { page, panel: await fixture.guide.share(page) };
  }

  for (const [file, question, id] of TWINS) {
    test(`goes to the "${question}" that can be pressed in ${file}`, async () => {
      const { page, panel } = await share(pages.url(file));
      await panel.ask(question);
      await beaconLandsOn(page, id);
    });
  }

  for (const [name, cover] of Object.entries(COVERS)) {
    test(`is not sure of what lies under ${name}`, async () => {
      const { page, panel } = await fixture.share(`<p><button>Save</button> <button>Sign out</button></p>${cover}`);
      assert.equal((await panel.ask("save")).outcome, "pointed");
      await beaconLandsOn(page, "front");
      const { outcome, body } = await panel.ask("sign out");
      assert.deepEqual([outcome, body], ["unsure", "Close the dialog in front of it first."]);
    });
  }

  test("is sure of what lies over a backdrop that is only a background, in view or not", async () => {
    const { panel } = await fixture.share(`<div style="position: fixed; inset: 0; background: teal"></div>
      <p style="position: relative"><button>Save</button></p>
      <p style="position: relative; margin-top: 200vh"><button>Sign out</button></p>`);
    for (const question of ["save", "sign out"]) assert.equal((await panel.ask(question)).outcome, "pointed");
  });

  for (const app of APPS) {
    test(`is sure only of what is in a dialog of ${app.title} while that is open`, async () => {
      const { page, panel } = await share(gallery.url(app));
      await hurry(page);
      await app.ready(page);
      assert.equal((await panel.ask("company")).outcome, "pointed");
      await panel.press("dismiss");
      await overlayIsGone(page);
      await app.openDialog(page);
      assert.equal((await panel.ask("cancel")).outcome, "pointed");
      assert.equal((await panel.ask("company")).outcome, "unsure");
    });
  }

  test("lands on one half of a link that has no box and runs over two columns", async () => {
    const { page, panel } = await share(pages.url("column-link-contents.html"));
    await panel.ask("reserve a study desk");
    await beaconLandsOn(page, "n1");
  });

  test("leaves a row that a virtual list gives to someone else, and comes back with the right one", async () => {
    const { page, panel } = await share(pages.url("recycled-rows.html"));
    const rowOfBeacon = async () => {
      const ring = await beacon(page);
      return (
        ring && page.evaluate(({ x, y }) => document.elementFromPoint(x, y).parentNode.firstChild.textContent, ring)
      );
    };
    await panel.ask("remove Damson Abbot");
    assert.equal(await until("the beacon", rowOfBeacon), "Damson Abbot");
    await page.$eval("#port", (list) => (list.scrollTop = 400));
    await overlayIsGone(page);
    await page.$eval("#port", (list) => (list.scrollTop = 0));
    assert.equal(await until("the beacon", rowOfBeacon), "Damson Abbot");
  });
});
