import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { ProbeWorld, callProbe } from "../harness/probe.ts";
import { frames, until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";
import { beaconLandsOn } from "../support/overlay.js";

// Most of these change only the colour of `Note`, which moves nothing and hides no element.
const NOTE = `<style>p { color: white }</style><p>Note</p>`;
const noteWhen = (selector) => `<style>${selector} { color: black }</style>${NOTE}`;
const inPage = (source) => (page) => page.evaluate(`{ ${source}; undefined }`);
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"/>`;

/** Each is a page, and something that changes what a reading of it gives. */
const CHANGES = {
  "text is edited": [`<p>Old</p>`, inPage(`document.querySelector("p").firstChild.data = "New"`)],
  "a script ticks a box": [`<input type=checkbox>`, inPage(`document.querySelector("input").checked = true`)],
  "a script empties a field that a style depends on": [
    `<style>:placeholder-shown + button { visibility: hidden }</style><input placeholder=Find value=x><button>Clear`,
    inPage(`document.querySelector("input").value = ""`),
  ],
  "a popover opens": [`<div popover>Menu</div>`, inPage(`document.querySelector("div").showPopover()`)],
  "the pointer comes": [noteWhen("p:hover"), (page) => page.hover("p")],
  "the mouse button goes down": [
    noteWhen("p:active"),
    (page) => page.mouse.down(),
    { before: (page) => page.hover("p") },
  ],
  "the focus leaves": [
    `<input autofocus>${noteWhen("input:not(:focus) ~ p")}`,
    inPage(`document.activeElement.blur()`),
    { before: (page) => page.focus("input") },
  ],
  "the route changes": [`<p>Note</p>`, inPage(`history.pushState(null, "", "#/billing")`)],
  "the window is resized": [`<p>Note</p>`, (page) => page.setViewport({ width: 500, height: 400 })],
  "the system turns dark": [
    `<style>@media (prefers-color-scheme: dark) { body p { color: black } }</style>${NOTE}`,
    (page) => page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]),
  ],
  "a box scrolls under a sticky bar": [
    `<div style="height: 90px; overflow: auto"><p style="position: sticky; top: 0">Bar</p><p style="height: 900px">`,
    inPage(`document.querySelector("div").scrollTop = 400`),
  ],
  "something far away comes to match `:has()`": [
    `${noteWhen("body:has(b) p")}<div><i></i></div>`,
    inPage(`document.querySelector("i").append(document.createElement("b"))`),
  ],
  "a sibling comes before": [
    `<div>${noteWhen("p:nth-of-type(even)")}</div>`,
    inPage(`document.querySelector("div").prepend(document.createElement("p"))`),
  ],
  "a part of a shadow tree is hovered": [
    `<style>div::part(note):hover { color: black }</style>
    <div><template shadowrootmode=open><style>p { color: white }</style><p part=note>Note</p></template></div>`,
    (page) => page.hover("div"),
  ],
  "a rule is inserted": [NOTE, inPage(`document.styleSheets[0].insertRule("body p { color: black }")`)],
  "a rule is edited": [NOTE, inPage(`document.styleSheets[0].cssRules[0].style.color = "black"`)],
  "an imported rule is edited": [
    `<style>@layer base; @import "white.css";</style><p>Note</p>`,
    inPage(`document.styleSheets[0].cssRules[1].styleSheet.cssRules[0].style.color = "black"`),
  ],
  "a sheet is switched off": [NOTE, inPage(`document.styleSheets[0].disabled = true`)],
  "a sheet is adopted": [
    NOTE,
    inPage(`const sheet = new CSSStyleSheet(); sheet.replaceSync("p { color: black }");
      document.adoptedStyleSheets = [sheet]`),
  ],
  "a script's animation runs": [
    NOTE,
    inPage(`document.querySelector("p").animate({ color: ["black", "black"] }, { duration: 1e6 })`),
  ],
  "a custom element is defined": [
    `<x-note></x-note>${noteWhen("x-note:defined ~ p")}`,
    inPage(`customElements.define("x-note", class extends HTMLElement {})`),
  ],
  "a custom state hides something": [
    `<style>x-menu:state(shut) { opacity: 0 }</style><x-menu>Menu</x-menu><script>
      customElements.define("x-menu", class extends HTMLElement { inside = this.attachInternals() })</script>`,
    inPage(`document.querySelector("x-menu").inside.states.add("shut")`),
  ],
  "a closed shadow root is attached": [
    `<div></div>`,
    inPage(`document.querySelector("div").attachShadow({ mode: "closed" }).innerHTML =
      "<button style='position: fixed'>Chat</button>"`),
  ],
  "a closed shadow root changes": [
    `<div></div><script>root = document.querySelector("div").attachShadow({ mode: "closed" });
      root.innerHTML = "<button aria-label=Old></button>"</script>`,
    inPage(`root.firstChild.ariaLabel = "New"`),
  ],
  "a rule in a shadow root is edited": [
    `<div><template shadowrootmode=open>${NOTE}</template></div>`,
    inPage(`document.querySelector("div").shadowRoot.styleSheets[0].cssRules[0].style.color = "black"`),
  ],
  "a slot is given a node": [
    `<div><button style="position: fixed">Chat</button></div><script>host = document.querySelector("div");
      host.attachShadow({ mode: "open", slotAssignment: "manual" }).innerHTML = "<slot></slot>"</script>`,
    inPage(`host.shadowRoot.firstChild.assign(host.firstChild)`),
  ],
  "a frame's page changes": [
    `<iframe srcdoc="<button aria-label=Old></button>"></iframe>`,
    inPage(`frames[0].document.querySelector("button").ariaLabel = "New"`),
  ],
  "a frame goes to another page": [
    `<iframe srcdoc="Old"></iframe>`,
    (page) =>
      page.$eval(
        "iframe",
        (frame) =>
          new Promise((done) => ((frame.onload = () => done()), (frame.contentWindow.location = "account.html"))),
      ),
  ],
  "design mode is turned on": [`<p>Note</p>`, inPage(`document.designMode = "on"`)],
  "an element gets an edit context": [
    `<div>Note</div>`,
    inPage(`document.querySelector("div").editContext = new EditContext()`),
  ],
  "a picture arrives late": [
    `<img alt=""><p>Note</p>`,
    async (page, held) => {
      await held.respond({ contentType: "image/svg+xml", body: PICTURE });
      await page.$eval("img", (picture) => picture.decode());
    },
    {
      async before(page) {
        await page.setRequestInterception(true);
        const held = page.waitForRequest((request) => request.url().endsWith("late.svg"));
        await page.$eval("img", (picture) => (picture.src = "late.svg"));
        return held;
      },
    },
  ],
  "a font arrives late": [
    `<span style="font-family: Late">Note</span>`,
    (page) =>
      page.evaluate(async () => {
        const installed = ["DejaVu Sans", "Liberation Sans", "Arial"].map((name) => `local("${name}")`);
        document.fonts.add(await new FontFace("Late", installed.join(), { sizeAdjust: "200%" }).load());
      }),
  ],
};

describe("a page that was read before", () => {
  const fixture = useGuide();

  async function shared(html) {
    fixture.server.put("white.css", "p { color: white }");
    const { page, panel } = await fixture.share(html);
    // Opening the panel resizes the page, so the size is fixed first.
    await page.setViewport({ width: 800, height: 600 });
    const world = await ProbeWorld.of(fixture.guide, page);
    await world.evaluate(`{
      const describe = Describe.element;
      globalThis.tagsRead = [];
      Describe.element = (element, ...rest) => (tagsRead.push(element.localName), describe(element, ...rest));
    }`);
    return { page, panel, world };
  }

  /** The elements that were read since the last call. The root and the head are looked at every time. */
  const readSince = async (world) =>
    (await world.awaited("tagsRead.splice(0)")).filter((tag) => !/^(html|head|style|script)$/.test(tag));

  const drawn = (page) => frames(page, 4);

  /** Reads the page, and gives a way to read it again. */
  async function readOnce(page) {
    await drawn(page);
    const { json } = await callProbe(fixture.guide, { type: "read" });
    const { document, serial } = JSON.parse(json);
    return () => callProbe(fixture.guide, { type: "reread", document, serial });
  }

  test("is not walked again for later questions, and still follows a change", async () => {
    const { page, panel, world } = await shared(`<button id=a>Export</button><p><button id=b>Print</button></p>`);
    await drawn(page);
    await panel.ask("export");
    assert.deepEqual(await readSince(world), ["body", "button", "p", "button"]);
    await panel.ask("print");
    await beaconLandsOn(page, "b");
    assert.deepEqual(
      (await readSince(world)).filter((tag) => tag !== "div"),
      [],
    );

    await page.$eval("#a", (button) => (button.textContent = "Archive"));
    await panel.ask("archive");
    await beaconLandsOn(page, "a");
    assert.ok(!(await readSince(world)).includes("p"));
  });

  for (const [change, [html, make, { before } = {}]] of Object.entries(CHANGES)) {
    test(`is read again when ${change}`, async () => {
      const { page } = await shared(html);
      const prepared = await before?.(page);
      const reread = await readOnce(page);
      assert.deepEqual(await reread(), { type: "unchanged" });
      await make(page, prepared);
      assert.equal((await reread()).type, "tree");
    });
  }

  test("is not walked again for a scroll of the page alone", async () => {
    const { page, world } = await shared(`<nav style="position: fixed">Bar</nav><p style="height: 300vh">Note</p>`);
    const reread = await readOnce(page);
    await page.evaluate(() => scrollTo(0, 400));
    await drawn(page);
    await readSince(world);
    assert.deepEqual([await reread(), await readSince(world)], [{ type: "unchanged" }, ["body", "nav"]]);
  });

  test("is not sent again after a change that makes no difference", async () => {
    const { page, world } = await shared(`<p><b>Note</b></p>`);
    const reread = await readOnce(page);
    await page.$eval("p", (note) => (note.dataset.tick = "1"));
    await readSince(world);
    assert.deepEqual([await reread(), await readSince(world)], [{ type: "unchanged" }, ["body", "p"]]);
  });

  test("has only a new row and its neighbours read, and only that sent", async () => {
    const row = (number) => `<tr><td>Part ${number}</td><td><button>Remove</button></td></tr>`;
    const rows = Array.from({ length: 500 }, (_, number) => row(1000 + number));
    const { page, world } = await shared(`<table>${rows.join("")}</table><footer><a href=#top>Top</a></footer>`);
    const reread = await readOnce(page);
    await page.$eval("tr:nth-child(9)", (ninth, html) => ninth.insertAdjacentHTML("afterend", html), row(7777));
    await readSince(world);
    const { json } = await reread();
    assert.deepEqual(
      JSON.parse(json).strings.filter((words) => words.startsWith("Part")),
      ["Part 7777"],
    );
    assert.ok((await readSince(world)).length < 20);
  });

  test("is read in full after any change if it has a style sheet that cannot be read", async () => {
    fixture.server.put("far.css", "body:has(.on) p { color: black }");
    const link = `<link rel=stylesheet href="${fixture.server.url("far.css", "cdn.test")}">`;
    const { page } = await shared(`${NOTE}${link}<div><i></i></div>`);
    const reread = await readOnce(page);
    assert.deepEqual(await reread(), { type: "unchanged" });
    await page.$eval("i", (far) => (far.className = "on"));
    assert.match((await reread()).json, /"p"/);
  });

  test("is read again when it changed behind the walk", async () => {
    for (const change of [`root.lastChild.title = "New"`, `root.styleSheets[0].cssRules[0].style.color = "black"`]) {
      const { page, world } = await shared(`<div><template shadowrootmode=open>${NOTE}</template></div>
        ${"<i></i>".repeat(100)}<script>root = document.querySelector("div").shadowRoot;
        addEventListener("turn", () => { ${change} })</script>`);
      // Every slice ends after 50 steps, and the page takes its turn at once.
      await world.evaluate(`Slices.begin = (steps = 0) =>
        ({ isOver: () => ++steps === 50, letPageRun: async () => dispatchEvent(new Event("turn")) })`);
      const reread = await readOnce(page);
      assert.equal((await reread()).type, "tree", change);
    }
  });

  test("is read in full for an overlay that holds another document", async () => {
    const { page } = await shared(`<p>Note</p>`);
    await readOnce(page);
    assert.equal((await callProbe(fixture.guide, { type: "reread", document: 0, serial: 1 })).type, "tree");
  });

  test("runs none of our code while nobody asks, even if it keeps changing", async () => {
    const { page, panel, world } = await shared(`<button>Export</button><p>0</p>`);
    const worker = await fixture.guide.browser.waitForTarget((target) => target.url().endsWith("/worker/main.js"));
    const sessions = [world.session, await worker.createCDPSession()];
    for (const session of sessions) {
      await session.send("Profiler.enable");
      await session.send("Profiler.startPreciseCoverage", { callCount: true });
    }
    async function ourCalls() {
      const taken = await Promise.all(sessions.map((session) => session.send("Profiler.takePreciseCoverage")));
      const ours = taken.flatMap(({ result }) => result).filter(({ url }) => url.startsWith("chrome-extension:"));
      return ours.flatMap(({ url, functions }) =>
        functions.filter(({ ranges }) => ranges[0].count > 0).map(({ functionName }) => `${url} ${functionName}`),
      );
    }
    async function callsWhileIdle() {
      // The page's own frames are the clock, so a page that is starved does not pass for an idle one.
      const callsInFrames = () => frames(page, 90).then(ourCalls);
      await until("our code to come to rest", async () => (await callsInFrames()).length === 0);
      return callsInFrames();
    }

    await panel.preview();
    const busy = (await ourCalls()).join();
    assert.ok(busy.includes("/probe/") && busy.includes("/worker/"), "calls are counted in both places");
    assert.deepEqual(await callsWhileIdle(), []);
    await page.$eval("p", (clock) => void setInterval(() => (clock.textContent = String(Date.now())), 20));
    assert.deepEqual(await callsWhileIdle(), []);
    await sessions[1].detach();
  });
});
