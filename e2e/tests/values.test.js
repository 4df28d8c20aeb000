import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide, useWidgetPages } from "../support/fixture.js";
import { cardSays, overlayIsGone } from "../support/overlay.js";
import { records } from "../support/storage.js";

const STYLE = `<style>.shell { position: relative; display: flex; gap: 4px; width: 320px; padding: 6px; border: 1px solid }
  .shell input { border: 0; flex: 1 } .chip { background: #ddd; padding: 2px 6px } .press { cursor: pointer }</style>`;

/** Each is a page in `e2e/widgets/`, what must not be read of it, and what must. */
const PAGES = {
  "enrol.html": [/Bipolar|Zoroastrian|Asylum/, ["Mill Street", "Immigration status", "Religion"]],
  "loan.html": [/Gambling|Bankrupt|separated/, ["More actions", "Credit history"]],
  "medicines.html": [/Sertraline|Methadone/, ["Vitamins", "Past medicines"]],
  "compose.html": [/divorce/, ['"To"', "Attach a file"]],
  "code-slots.html": [/[ЖЩЮЯФЦ]/, ["One-time code", "Send a new code"]],
  "query-editor.html": [/layoffs/, ["list_suppliers"]],
  "chosen-value.html": [/CANARY/, ["Condition", "Medicine", "Ward"]],
  "mirrored-typing.html": [/CANARY|"\d"/, ["Digits", "Remarks"]],
  "webhook.html": [/33,470|marigold/, ["Reveal", "Delivery log"]],
  "css-bullets.html": [/CANARY/, ["GUEST_WIFI"]],
};

/** Each shows ZEBRA, or a number of sevens, as what was entered. KEPT is its label, or other page text. */
const WIDGETS = {
  "a select that is one button": `<label for=a>KEPT</label><button id=a aria-haspopup=menu title=ZEBRA>ZEBRA</button>`,
  "a select whose label repeats its value": `<button aria-haspopup=listbox aria-label="KEPT: ZEBRA">ZEBRA</button>`,
  "a select that calls itself a list box": `<p>KEPT</p><div role=listbox aria-expanded=false><div role=option>ZEBRA</div></div>`,
  "a select around a hidden input": `<p>KEPT</p><div class="shell press"><input type=hidden><div>ZEBRA</div></div>`,
  "a select that is a button, a hidden input and a list": `<p>KEPT</p><div><button>ZEBRA</button><input type=hidden>
    <ul hidden><li>One<li>Two</ul></div>`,
  "the same, with its list elsewhere": `<p>KEPT</p><x-select><button>ZEBRA</button><input type=hidden></x-select>`,
  "a clear select over its own drawing": `<p>KEPT</p><div style="position: relative; width: 200px"><span>ZEBRA</span>
    <select style="position: absolute; inset: 0; width: 100%; opacity: 0"><option>ZEBRA</select></div>`,
  "a select with no role": `<label>KEPT</label><div class="shell press"><span>ZEBRA</span><span>▾</span></div>`,
  "a select with no frame": `<label for=a>KEPT</label><div style="display: flex"><span>ZEBRA</span>
    <input id=a role=combobox style="border: 0"></div>`,
  "a select with a picture of its value": `<label for=a>KEPT</label><div class=shell><img alt=ZEBRA src=ZEBRA.png>
    <span>Other</span><input id=a role=combobox></div>`,
  "a select in a closed shadow root": `<div><template shadowrootmode=closed>${STYLE}<label for=a>KEPT</label>
    <div class=shell><slot></slot><input id=a role=combobox></div></template>ZEBRA</div>`,
  "chips under their input": `<div><label>KEPT <input></label><div><span class=chip>ZEBRA <button>×</button></span></div></div>`,
  "chips in an ordinary input's box": `<div class=shell><span>KEPT</span><span class=chip>ZEBRA</span><input></div>`,
  "a select that holds its own label": `<div class=shell role=combobox><label for=a>KEPT</label><span>ZEBRA</span>
    <input id=a role=combobox style="opacity: 0"></div>`,
  "a chosen file": `<div><input type=file hidden><button>Add</button><p>KEPT: .pdf or .png</p>
    <p>ZEBRA scan.pdf <button aria-label="Remove ZEBRA scan.pdf">×</button></p></div>`,
  "a date on a button": `<p>KEPT</p><button aria-haspopup=dialog>7 July 1777 – 7 July 2077</button>`,
  "a slider's number": `<div><label for=a>KEPT: 777 €</label><input id=a type=range><span>777</span></div>
    <p role=tooltip>777 €</p>`,
  "a code beside a hidden input": `<p>KEPT</p><div><input style="position: absolute; opacity: 0; width: 0">
    <span class=chip>7</span><span class=chip>7</span><span class=chip>7</span></div>`,
  "a keypad's display": `<section><p>KEPT</p><p>777.77</p><div>${"0123456789".replaceAll(/\d/g, "<button>$&</button> ")}</div></section>`,
  "a smeared secret on a button": `<p>KEPT</p><button><span style="filter: blur(3px)">ZEBRA</span></button>`,
};

/** These look like the widgets above, and are page text. */
const PAGE_TEXT = `
  <header style="background: #eee; display: flex"><b>Brand</b><a href=/a>Home</a><input role=combobox placeholder=Search></header>
  <div class=shell><span>Nickname</span><input placeholder=Optional><button>Check</button></div>
  <div style="border: 1px solid; padding: 24px"><p>Choose a plan</p><input role=combobox aria-label=Plan></div>
  <p><button aria-haspopup=menu>Actions</button> <button aria-haspopup=dialog>Invoice 2041</button></p>
  <p><label for=u>Avatar</label><button id=u>Upload</button></p>
  <form><input type=hidden><select hidden></select><button class=press>Apply</button></form>
  <nav>${"123456".replaceAll(/\d/g, "<button>$&</button> ")}<span>Page 3 of 12</span></nav>`;

describe("what someone typed or chose", () => {
  const fixture = useGuide();
  const pages = useWidgetPages();
  const seen = async (html) => (await fixture.share(STYLE + html)).panel.preview();
  const body = (text) => text.slice(text.indexOf("\n"));

  for (const [file, [entered, kept]] of Object.entries(PAGES)) {
    test(`is not read from ${file}`, async () => {
      const text = await (await fixture.guide.share(await fixture.open(pages.url(file)))).preview();
      assert.doesNotMatch(text, entered);
      for (const words of kept) assert.ok(text.includes(words), `${words} is missing from\n${text}`);
    });
  }

  test("is not read from any of these widgets", async () => {
    const parts = Object.entries(WIDGETS).map(([name, html], at) => {
      const own = html.replaceAll(/\b(for|id)=a\b/g, `$1=a${at}`);
      return `<h2>${name}</h2><article>${own.replaceAll("KEPT", `Kept${"I".repeat(at)}x`)}</article>`;
    });
    const text = body(await seen(parts.join("")));
    assert.doesNotMatch(text, /ZEBRA|777|"7 ?7/i);
    parts.forEach((_, at) =>
      assert.ok(text.includes(`Kept${"I".repeat(at)}x`), `label ${at} is missing from\n${text}`),
    );
  });

  test("is told from the page's own words near a field", async () => {
    const text = await seen(PAGE_TEXT);
    const kept =
      "Brand|Home|Search|Nickname|Optional|Check|Choose a plan|Actions|Invoice 2041|Upload|Apply|Page 3 of 12";
    for (const words of kept.split("|")) assert.ok(text.includes(words), `${words} is missing from\n${text}`);
  });

  test("is not read from the suggestions that repeat it", async () => {
    const { page, panel } =
      await fixture.share(`<input id=a role=combobox aria-label=Tag aria-expanded=true aria-controls=b
      oninput="b.firstChild.textContent = 'Add ' + this.value"><div id=b role=listbox><div role=option>Recent</div></div>`);
    await page.click("#a");
    assert.match(await panel.preview(), /option "Recent"/);
    await page.keyboard.type("ZEBRA");
    assert.doesNotMatch(await panel.preview(), /ZEBRA/);
  });

  const keypad = [..."1234567890"].map((digit) => `<button id=k${digit}>${digit}</button>`).join(" ");
  /** Each is a page, what a person does there (a selector to press, or words to type), and the steps that it gives. */
  const TASKS = {
    "chips and a day": [
      "chips-leak.html",
      ["#tags", "zebracanary\n", "#open", "#day", "#save"],
      "type press click pick click",
    ],
    "a drawn select": ["rec-chosen-value.html", ["#shell", "#o2", "#next"], "click pick click"],
    "a suggestion and a radio button": [
      "rec-custom-controls.html",
      ["#town", "zebracanary", "#hit", "#r2", "#save"],
      "type pick pick click",
    ],
    "a mirrored editor": ["mirrored-typing.html", ["#n2", "zebracanary", "nav a"], "type click"],
    "a keypad": [
      `<h1>PIN</h1><div style="width: 90px">${keypad}</div><p><button id=go>Continue</button>`,
      ["#k4", "#k9", "#k4", "#k1", "#go"],
      "type click",
    ],
  };
  for (const [name, [file, actions, verbs]] of Object.entries(TASKS)) {
    test(`is in no recording of ${name}`, async () => {
      const page = await fixture.open(file.endsWith(".html") ? pages.url(file) : fixture.host(file));
      const panel = await fixture.guide.share(page);
      await panel.press("nav-recordings");
      await panel.press("record");
      await cardSays(page, "title", /^Recording$/);
      for (const action of actions) await (/^(#|nav )/.test(action) ? page.click(action) : page.keyboard.type(action));
      await panel.shows("recorder", new RegExp(String(verbs.split(" ").length + 1)));
      await panel.press("record-stop");
      await panel.press("review");
      const plan = await panel.export("export-plan");
      assert.equal(plan.match(/(?<=^\[\d+\] )[\w-]+/gm).join(" "), `open ${verbs}`, plan);
      assert.doesNotMatch(plan, /"(\d+|Circle)"/);
      const stored = await until("the recording to be stored", async () => {
        const library = JSON.stringify(await records(fixture.guide));
        return library.includes(new URL(page.url()).pathname) && library;
      });
      assert.doesNotMatch(stored, /canary|Jan 23|Kestrel/i);
    });
  }

  test("is asked for again in a replay, from the whole group", async () => {
    const html = `<fieldset id=group><legend>Smoker</legend><label><input type=radio name=a id=yes>Yes</label>
      <label><input type=radio name=a id=no>No</label></fieldset><div style="width: 90px">${keypad}</div>
      <p><button id=go>Continue</button>`;
    const { page, panel } = await fixture.share(html);
    await panel.press("nav-recordings");
    await panel.press("record");
    await cardSays(page, "title", /^Recording$/);
    for (const selector of ["#yes", "#k1", "#k2", "#go"]) await page.click(selector);
    await panel.shows("recorder", /4/);
    await panel.press("record-stop");
    await overlayIsGone(page);
    await panel.press("replay");
    await cardSays(page, "title", /Smoker/);
    await page.click("#no");
    await cardSays(page, "progress", /3 of 4/);
    for (const selector of ["#k7", "#k7", "#k3"]) await page.click(selector);
    await cardSays(page, "progress", /3 of 4/);
    await page.click("#go");
    await panel.has("tour", '[data-standing="finished"]');
  });
});
