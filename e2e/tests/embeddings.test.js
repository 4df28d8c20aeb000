import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";

import { MODELS } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { takeActs } from "../support/acts.js";
import { useGuide } from "../support/fixture.js";
import { Helper } from "../support/helper.js";
import { beaconLandsOn } from "../support/overlay.js";

const MODEL = "granite-107m-int8.safetensors";
const POLICY = `<main><h1>Library rules</h1>
  <p id="loans">Books may be kept for <a href="/loans">three weeks</a>, and renewed twice.</p>
  <p id="privacy">We never sell your personal data to anyone.</p>
  <p>The reading room opens at nine.</p><button>Join</button></main>`;

describe("Find by meaning", () => {
  const fixture = useGuide({ helper: true });

  async function share(html) {
    const shared = await fixture.share(html);
    await shared.panel.shows("engine", /by meaning/);
    return shared;
  }

  test("finds a control from other words, and from another language", async () => {
    const { page, panel } = await share();
    await page.setViewport({ width: 1000, height: 1600 });
    const questions = {
      "somebody may have guessed my secret word": "password",
      "muốn đổi mật khẩu": "password",
      "helmikuun lasku": "february",
    };
    for (const [question, target] of Object.entries(questions)) {
      assert.match((await panel.ask(question)).outcome, /pointed|unsure/, question);
      await beaconLandsOn(page, target);
    }
    assert.equal((await panel.ask("make the video louder")).outcome, "not-found");
    assert.deepEqual(await takeActs(page), []);
  });

  test("answers from the page as it is now, and not as it was studied", async () => {
    const { page, panel } = await share(`<button id="first">Print</button><button>Rename</button>`);
    await panel.ask("print");
    await page.evaluate(() => (document.getElementById("first").textContent = "Umbrellas"));
    await panel.ask("paraguas");
    await beaconLandsOn(page, "first");
  });

  test("Ask quotes the passage that answers, though it shares no word with the question", async () => {
    const { page, panel } = await share(POLICY);
    await panel.press("mode-ask");
    const answer = await panel.ask("¿comparten mi información con otros?");
    assert.deepEqual(
      [answer.title, answer.choices],
      ["Quoted from the page", ["“We never sell your personal data to anyone.”"]],
    );
    await beaconLandsOn(page, "privacy");
  });
});

describe("Ask with no helper", () => {
  const fixture = useGuide();

  test("outlines the page, quotes and points at a passage, and admits to having none", async () => {
    const { page, panel } = await fixture.share(POLICY);
    assert.match((await panel.ask("What is this page?")).body, /“Library rules”.*Main actions: Join/s);
    await panel.press("mode-ask");
    const { outcome, reply, choices } = await panel.ask("how long can I keep books?");
    assert.deepEqual(
      [outcome, reply, choices],
      ["answered", "", ["“Books may be kept for three weeks, and renewed twice.”"]],
    );
    await beaconLandsOn(page, "loans");
    assert.equal((await panel.ask("is there a car park?")).title, "The page does not seem to say");
    assert.deepEqual(await takeActs(page), []);
  });

  test("quotes a folded answer without what it obscures, marks its words, and points at what opens it", async () => {
    const { page, panel } = await fixture.share(`<details><summary id="fines">Are there fines?</summary>
      <p>Fines are 20 cents a day. <span style="-webkit-text-security: disc">Tell them aardvark.</span></p></details>`);
    await panel.press("mode-ask");
    assert.deepEqual((await panel.ask("how much are the fines?")).choices, ["“Fines are 20 cents a day.”"]);
    assert.deepEqual(await panel.page.$$eval("mark", (marks) => marks.map((it) => it.textContent)), ["Fines", "20"]);
    await beaconLandsOn(page, "fines");
    assert.deepEqual(await takeActs(page), []);
  });
});

describe("the helper's comparisons", () => {
  const scratch = createScratch();
  after(() => scratch.remove());

  async function compare(comparison, env) {
    const helper = new Helper(scratch, env);
    try {
      const { hasEmbeddings } = await helper.change();
      helper.send({
        type: "compare",
        id: 1,
        comparison: { terms: [], hasPassages: false, wantsScent: false, ...comparison },
      });
      const messages = await helper.through("compared");
      return {
        hasEmbeddings,
        ...messages.at(-1).similarities,
        notice: messages.find(({ type }) => type === "notice")?.notice,
      };
    } finally {
      await helper.close();
    }
  }

  test("agree with the model and its adapter in PyTorch, read by its own tokenizer", async () => {
    const expected = {
      "Shipping address": 746,
      パスワードを変更: 475,
      "Größe ändern (ＰＤＦ)": 416,
      "настройки 🛒 2024": 509,
      "LOG OUT": 420,
    };
    const { texts } = await compare({ question: "¿Dónde cambio mi dirección?", texts: Object.keys(expected) });
    // In thousandths. Rounding to 8 bits moves a cosine by up to 20.
    Object.values(expected).forEach((cosine, at) => assert.ok(Math.abs(texts[at].direct - cosine) < 25, `${at}`));
  });

  test("take empty, huge and odd texts, and keep none on disk", async () => {
    const odd = ["", "\u0000\u200b", "</s><s>", "x".repeat(100_000), "canary-label-7391"];
    const { texts } = await compare({ question: "", terms: Array(50).fill("a"), texts: odd });
    assert.deepEqual(
      texts.map((text) => text.terms.length),
      Array(odd.length).fill(8),
    );
    const folder = path.join(scratch.folder, ".config/browser-guide");
    const files = fs
      .readdirSync(folder)
      .map((name) => path.join(folder, name))
      .filter((file) => fs.statSync(file).isFile());
    assert.ok(files.length > 0 && files.every((file) => !fs.readFileSync(file, "utf8").includes("canary-label")));
  });

  test("say when the model is damaged, and still answer", async () => {
    const models = path.join(scratch.folder, "models");
    fs.mkdirSync(models);
    const ask = () => compare({ question: "pay", texts: ["Billing"] }, { BROWSER_GUIDE_MODELS: models });
    assert.equal((await ask()).hasEmbeddings, false);
    fs.writeFileSync(path.join(models, MODEL), "not a model");
    for (const size of [11, fs.statSync(path.join(MODELS, MODEL)).size]) {
      fs.truncateSync(path.join(models, MODEL), size);
      const { texts, notice } = await ask();
      assert.deepEqual(texts, []);
      assert.equal(notice.kind, "embeddingsUnusable");
    }
  });
});
