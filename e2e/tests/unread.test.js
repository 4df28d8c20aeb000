import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { useGuide } from "../support/fixture.js";
import { beacon, beaconLandsOn, cardSays, overlayIsGone, pressBeacon } from "../support/overlay.js";

const FILES = ["Budget", "Minutes", "Rota"].map(
  (name) => `<tr id=${name}><td>${name}<td><span><button id=rename-${name}>Rename</button></span>`,
);
const table = (css) => `<style>td { padding: 12px 40px } ${css}</style><table>${FILES.join("")}</table>`;

describe("what the markup alone does not show", () => {
  const fixture = useGuide();

  for (const [way, css] of [
    ["display", "span { display: none } tr:hover span { display: inline }"],
    ["a nested rule", "span { visibility: hidden; &:is(tr:hover *) { visibility: visible } }"],
    ["a rule for when there is no hover", "tr:not(:hover) span { opacity: 0 }"],
  ]) {
    test(`an action that is hidden by ${way} gets its beacon once its row is hovered`, async () => {
      const { page, panel } = await fixture.share(table(css));
      assert.match((await panel.ask("rename minutes")).body, /Move the pointer over this/);
      await beaconLandsOn(page, "Minutes");
      await page.hover("#Minutes td");
      await beaconLandsOn(page, "rename-Minutes");
      await page.hover("#Rota td");
      await beaconLandsOn(page, "Minutes");
    });
  }

  test("a step on such an action is replayed by way of its row", async () => {
    const { page, panel } = await fixture.share(table("span { display: none } tr:hover span { display: inline }"));
    await panel.press("nav-recordings");
    await panel.press("record");
    await cardSays(page, "title", /^Recording$/);
    await page.hover("#Rota td");
    await page.click("#rename-Rota");
    await panel.shows("recorder", /Rename.*Rota/);
    await panel.press("record-stop");
    await overlayIsGone(page);
    await page.mouse.move(700, 500);
    await panel.press("replay");
    await cardSays(page, "body", /Move the pointer over the highlighted part/);
    await beaconLandsOn(page, "Rota");
    await page.hover("#Rota td");
    await beaconLandsOn(page, "rename-Rota");
    await pressBeacon(page);
    await panel.has("tour", '[data-standing="finished"]');
  });

  test("words that CSS draws are read if they can be seen, and are masked like any others", async () => {
    const { panel } = await fixture.share(`<style>
      #a::before { content: "Print \\"all\\"" } #b::after { content: attr(data-words) } #c::before { content: "\\2605" / "Keep" }
      #d::after { content: attr(data-value); visibility: hidden } #e::after { content: "Password: " attr(data-value) }
      </style><button id=a></button><button id=b data-words=Scale></button><button id=c></button>
      <p id=d data-value=Mirrored></p><p id=e data-value=Xk29-qmzv81></p><p id=b class=fs-mask data-words=Private></p>`);
    const text = await panel.preview();
    assert.match(text, /button "Print \\"all\\""[^]*button "Scale"[^]*button "Keep"[^]*Password: •••/);
    assert.doesNotMatch(text, /Mirrored|Private/);
  });

  test("words that CSS draws and tooltips are left out where they tell a value", async () => {
    const { page, panel } = await fixture.share(`<style>
      input + span::after { content: "Never" } input:checked + span::after { content: "Always" }
      [role=switch]::after { content: "Stopped" } [aria-pressed=true]::after { content: "Running" }
      .grow::after { content: attr(data-value) } .flat::after { content: attr(data-value); display: block; height: 0; overflow: hidden }
      </style><p><input type=checkbox aria-label=Smoker checked><span></span><p><input type=checkbox aria-label=Driver><span></span>
      <p><button role=switch>Tracking</button><button aria-pressed=true>Timer</button>
      <div class=grow><input id=typed oninput="parentNode.dataset.value = dataset.tooltip = copy.dataset.value = value"></div>
      <p id=copy class=flat>`);
    await page.type("#typed", "canary");
    const text = await panel.preview();
    assert.match(text, /switch "Tracking"[^]*button "Timer"/);
    assert.doesNotMatch(text, /Never|Always|Stopped|Running|canary/);
  });

  test("a link of an image map gets a beacon on its part of the picture", async () => {
    const picture = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='400' height='200'/>`;
    const { page, panel } = await fixture.share(`<body style="margin: 0"><img usemap=#zoo alt=Plan src="${picture}">
      <map name=zoo><area href=#a alt="Penguin pool" shape=circle coords=200,100,30><area href=#b alt=Broken coords=x></map>`);
    assert.equal((await panel.ask("penguin pool")).outcome, "pointed");
    const { x, y, left, right } = await beacon(page);
    assert.ok(Math.hypot(x - 200, y - 100) < 2 && right - left < 90);
  });

  test("a virtual list is said to have more rows, and which way", async () => {
    const { page, panel } =
      await fixture.share(`<div id=pane style="height: 300px; overflow: auto"><div id=room></div></div>
      <script>(pane.onscroll = () => {
        const first = Math.min(989, Math.floor(pane.scrollTop / 30));
        room.style.padding = first * 30 + "px 0 " + (989 - first) * 30 + "px";
        room.innerHTML = Array.from({ length: 11 }, (_, at) => "<div style='height: 30px'>Town " + (first + at) + "</div>").join("");
      })()</script>`);
    assert.match((await panel.ask("zanzibar")).body, /Scroll it down/);
    await page.evaluate(`pane.scrollTop = 1e6; pane.onscroll()`);
    assert.match((await panel.ask("zanzibar")).body, /Scroll it up,/);
  });
});
