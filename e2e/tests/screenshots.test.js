import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { KEY, startService } from "../standins/service.js";
import { useGuide } from "../support/fixture.js";
import { writeData } from "../support/helper.js";

const PICTURE = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg"/>`)}`;
const MODULE = `<i style="width: 4px; height: 4px; background: black"></i>`;

describe("a screenshot", () => {
  let service;
  const fixture = useGuide(async (scratch) => {
    service = await startService("gemini");
    writeData(scratch, "credentials.json", { gemini: { type: "api_key", key: KEY } });
    return { helper: true, env: service.env };
  });
  after(() => service?.close());
  const imagesSent = () => service.seen().requests.at(-1).images;

  /** The pointer and the panel's opening are changes too, so the page is left to settle first. */
  async function ask(html) {
    const shared = await fixture.share(`<body style="background: white"><h1>Shop</h1>${html}`);
    await shared.page.evaluate(
      () => new Promise((settled) => requestAnimationFrame(() => requestAnimationFrame(settled))),
    );
    await shared.panel.shows("engine", /Gemini/);
    const asked = service.seen().requests.length;
    assert.equal((await shared.panel.ask("What is this?")).outcome, "answered");
    assert.equal(service.seen().requests.length, asked + 1);
    return { ...shared, note: await shared.panel.text("screenshot-note") };
  }

  test("is not taken unless the user opts in", async () => {
    const { panel, note } = await ask("");
    assert.deepEqual([note, imagesSent()], ["", []]);
    await panel.press("screenshots");
  });

  test("is sent when nothing private is on screen", async () => {
    const { note } = await ask(
      `<svg width="24" height="24"></svg><input hidden><p style="margin-top: 3000px"><input value="far below">`,
    );
    assert.match(note, /Sent with a screenshot/);
    assert.equal(Buffer.from(imagesSent()[0], "base64").subarray(0, 2).toString("hex"), "ffd8");
  });

  const obstacles = {
    "a field": [() => "<input>", /a field is on screen/],
    "a field in a closed shadow root": [
      () => `<div><template shadowrootmode="closed"><select></select></template></div>`,
      /a field/,
    ],
    "a field in a frame": [() => `<iframe srcdoc="<textarea></textarea>"></iframe>`, /a field/],
    "a box to tick": [() => `<input type="checkbox">`, /a field/],
    "a select that the page draws": [() => `<button aria-haspopup="listbox">Gold</button>`, /a field/],
    "a canvas": [() => `<canvas width="58" height="58"></canvas>`, /a picture that could hold a code/],
    "a picture": [() => `<img width="200" height="40" src='${PICTURE}'>`, /a picture/],
    "a background picture": [() => `<p style='height: 90px; background: url(${PICTURE})'>`, /a picture/],
    "a code that is drawn with boxes": [
      () => `<div style="display: flex; flex-wrap: wrap; width: 84px">${MODULE.repeat(441)}</div>`,
      /a picture/,
    ],
    "an editor": [() => "<div contenteditable>Dear all</div>", /an editor is on screen/],
    "a code block": [() => "<pre>let x = 1</pre>", /code is on screen/],
    "a likely secret": [() => "<p>Card <b>4000 0011</b> 1122 2238</p>", /something private is on screen/],
    "a region marked private": [() => "<p data-browser-guide-private>Diagnosis</p>", /something private/],
    "an unreadable frame": [
      () => `<iframe src="${fixture.server.url("account.html", "other.test")}"></iframe>`,
      /a frame that the guide can’t read/,
    ],
    "a page that changes": [
      () => `<script>setInterval(() => (document.body.title = Math.random()), 1)</script>`,
      /the page changed/,
    ],
    "a page that is only partly read": [
      () =>
        `<script>let at = document.body; for (let n = 0; n < 600; n++) at = at.appendChild(document.createElement("div"))</script>`,
      /too large to check/,
    ],
  };
  for (const [name, [html, reason]] of Object.entries(obstacles)) {
    test(`is left out, with the reason, for ${name}`, async () => {
      assert.match((await ask(html())).note, reason);
      assert.deepEqual(imagesSent(), []);
    });
  }

  test("can be blacked out, and is then sent only once the user has approved it", async () => {
    const { page, panel } = await ask(
      `<input style="position: fixed; inset: 40% 10%; background: red" value="private">
      <canvas width="90" height="90" style="background: red"></canvas>`,
    );
    const asked = service.seen().requests.length;
    await panel.press("black-out");
    await panel.press("decline");
    await panel.press("black-out");
    const shown = await (await panel.page.waitForSelector('[data-testid="picture"]')).evaluate(({ src }) => src);
    await panel.answerTo(() => panel.press("approve"));
    assert.equal(service.seen().requests.length, asked + 1);
    assert.ok(shown === `data:image/jpeg;base64,${imagesSent()[0]}`);
    const pixels = await page.evaluate(async (url) => {
      const picture = await createImageBitmap(await (await fetch(url)).blob());
      const canvas = new OffscreenCanvas(100, 100).getContext("2d");
      canvas.drawImage(picture, 0, 0, 100, 100);
      const red = canvas
        .getImageData(0, 0, 100, 100)
        .data.filter((value, at, all) => at % 4 === 0 && value > all[at + 1] + 30);
      return {
        red: red.length,
        field: canvas.getImageData(12, 41, 1, 1).data[0],
        ground: canvas.getImageData(50, 90, 1, 1).data[0],
      };
    }, shown);
    assert.deepEqual(pixels, { red: 0, field: 0, ground: 255 });
  });
});
