import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { useGuide } from "../support/fixture.js";

describe("what the guide sees", () => {
  const fixture = useGuide();
  const seen = async (html) => (await fixture.share(html)).panel.preview();
  const body = (text) =>
    text
      .replaceAll(/ \[e\d+\]/g, "")
      .trim()
      .split("\n")
      .slice(1);

  test("is the whole page in reading order, through shadow roots, slots and frames", async () => {
    const text = await seen(`
      <h1>Top</h1>
      <div id="closed"><button slot="late">Slotted</button><p slot="nowhere">Unslotted</p></div>
      <div><template shadowrootmode="open"><a href="/x">In the open</a></template></div>
      <iframe title="Ours" srcdoc="<label for=a>Framed</label><input id=a>"></iframe>
      <iframe title="Theirs" src="${fixture.server.url("account.html", "other.test")}"></iframe>
      <canvas></canvas>
      <div style="margin-top: 5000px; cursor: pointer">Far below</div>
      <script>window.closed_ = document.getElementById("closed").attachShadow({ mode: "closed" });
        closed_.innerHTML = "<button>Closed</button><slot name=late></slot>"</script>`);
    assert.deepEqual(body(text), [
      '- heading "Top" level=1',
      "- group",
      '  - button "Closed"',
      '  - button "Slotted"',
      '- link "In the open"',
      '- frame "Ours"',
      '  - textbox "Framed"',
      `- frame "Theirs" site="${new URL(fixture.server.url("", "other.test")).host}" (gap: the guide cannot read inside it)`,
      "- canvas (gap: the guide cannot read inside it)",
      '- button "Far below"',
    ]);
  });

  test("holds nothing typed, chosen or hidden, and no query", async () => {
    const { page, panel } = await fixture.share(`
      <label>Name <input id="name" value="SECRET"></label>
      <label>Password <input type="password" id="shown"></label>
      <label>Notes <textarea>SECRET</textarea></label>
      <label>Clinic <select><option>SECRET</option></select></label>
      <input type="hidden" value="SECRET"><p hidden>SECRET</p>
      <div contenteditable aria-label="Letter"><h2>SECRET</h2></div>
      <div role="combobox" aria-label="City"><span title="SECRET">SECRET</span></div>
      <div role="slider" aria-label="Salary" aria-valuetext="SECRET">SECRET</div>
      <div class="CodeMirror"><pre>SECRET</pre></div>
      <iframe srcdoc="<p>SECRET</p><script>document.designMode = 'on'</script>"></iframe>
      <a href="/file?token=SECRET">https://files.example/a?token=SECRET</a>
      <input type="submit" value="Send it">
      <script>history.replaceState(null, "", "?code=SECRET#/billing?tab=SECRET")</script>`);
    await page.type("#name", "SECRET");
    await page.type("#shown", "SECRET");
    await page.$eval("#shown", (field) => (field.type = "text"));
    const text = await panel.preview();
    assert.doesNotMatch(text, /SECRET/);
    for (const kept of ["#/billing", '"Password"', '"Notes"', '"Clinic"', '"Letter"', '"City"', 'button "Send it"']) {
      assert.ok(text.includes(kept), `${kept} is missing from\n${text}`);
    }
  });

  test("survives fields that shadow a form's members, and a lone surrogate", async () => {
    const names =
      "id children firstChild nextSibling getAttribute getAttributeNames localName nodeType parentNode matches";
    const { panel } = await fixture.share(`
      <form>${names.replaceAll(/\w+/g, "<input type=hidden name=$&>")}<button>Book</button></form>
      <img name="title"><img name="documentElement"><div id="Probe"></div><div id="Dom"></div>
      <script>document.forms[0].insertAdjacentHTML("beforeend", "<a href=/>Half \\ud83d</a>")</script>`);
    assert.deepEqual(body(await panel.preview()), ["- form", '  - button "Book"', '  - link "Half \ufffd"']);
    assert.equal((await panel.ask("book")).outcome, "pointed");
  });

  test("has a control's name in the letter case that the page draws", async () => {
    const text = await seen(`<nav style="text-transform: uppercase"><a href="/"><b>Log</b> out</a></nav>`);
    assert.deepEqual(body(text), ["- navigation", '  - link "LOG OUT"']);
  });

  test("follows the page while it is open, and references survive the change", async () => {
    const { page, panel } = await fixture.share(
      `<ul></ul><label><input type="checkbox" onclick="this.disabled = true"> Daily</label>`,
    );
    await panel.press("preview");
    const [line] = (await panel.shows("preview-text", /Daily/)).match(/checkbox "Daily" \[e\d+\]/);
    await page.$eval("ul", (list) => (list.innerHTML = "<li><button>New</button>"));
    await panel.shows("preview-text", /New/);
    await page.click("input");
    assert.ok((await panel.shows("preview-text", /disabled/)).includes(line));
    await panel.press("preview");
  });
});
