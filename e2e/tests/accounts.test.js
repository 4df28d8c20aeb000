import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";

import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { pause } from "../harness/wait.ts";
import { KEY, startService } from "../standins/service.js";
import { Helper, dataFile, readData, writeData } from "../support/helper.js";

describe("credentials and private files", () => {
  let scratch, openai, helpers;
  beforeEach(async () => {
    [scratch, openai, helpers] = [createScratch(), await startService("openai"), []];
    writeData(scratch, "settings.json", { engine: "openai" });
  });
  afterEach(async () => {
    await Promise.all(helpers.map((helper) => helper.close()));
    openai.close();
    scratch.remove();
  });
  const start = (env) => helpers[helpers.push(new Helper(scratch, { ...openai.env, ...env })) - 1];
  const login = (helper, provider = "openai", more) => helper.change({ type: "login", provider, key: KEY, ...more });
  const stored = () => readData(scratch, "credentials.json");

  function command(args, input) {
    return new Promise((resolve) => {
      const options = { env: { ...scratch.env, ...openai.env } };
      execFile(path.join(BIN, "browser-guide"), args, options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, output: stdout + stderr }),
      ).stdin.end(input);
    });
  }

  function codexHolds(auth) {
    fs.mkdirSync(path.join(scratch.folder, ".codex"), { recursive: true });
    fs.writeFileSync(path.join(scratch.folder, ".codex/auth.json"), JSON.stringify(auth));
  }

  test("login reads the key from standard input, checks it, and never prints it", async () => {
    assert.deepEqual(await command(["login", "openai"], `\ufeff${KEY}\r\n`), {
      status: 0,
      output: "OpenAI is connected.\n",
    });
    for (const [input, message] of [
      ["wrong", /rejected that key/],
      ["", /isn’t an API key/],
      [["sk", "ant", "oat01", "x"].join("-"), /plan’s token/],
    ]) {
      const { status, output } = await command(["login", "openai"], input);
      assert.match(output, message);
      assert.deepEqual([status, output.includes(KEY), stored().openai.key], [1, false, KEY]);
    }
    assert.match((await command(["doctor"])).output, /OpenAI +Connected; gpt-6-luna at a server on this computer/);
    assert.equal((await command(["logout", "openai"])).output, "OpenAI is disconnected.\n");
    assert.deepEqual(stored(), { version: 1 });
  });

  test("being offline is not being signed out, and an expired key is not shown as connected", async () => {
    const offline = start({ OPENAI_BASE_URL: "http://127.0.0.1:1/v1" });
    assert.equal((await login(offline)).connection("openai"), "unchecked");
    const helper = start();
    await helper.ask();
    assert.equal((await offline.ask()).fault, "offline");
    assert.equal((await helper.change()).connection("openai"), "connected");
    openai.control({ key: "rotated" });
    assert.equal((await helper.ask()).fault, "keyRejected");
    assert.equal((await helper.change()).connection("openai"), "rejected");
  });

  test("the page goes to no other engine than the one that the user was shown", async () => {
    const helper = start();
    await login(helper);
    assert.equal((await helper.ask({ engine: "compatible" })).fault, "engineChanged");
    assert.deepEqual(openai.seen().requests, []);
  });

  test("a slow check never undoes a sign-out", async () => {
    const slow = http.createServer();
    await once(slow.listen(0, "127.0.0.1"), "listening");
    const helper = start({ OPENAI_BASE_URL: `http://127.0.0.1:${slow.address().port}/v1` });
    helper.send({ type: "change", change: { type: "login", provider: "openai", key: KEY } });
    const [, response] = await once(slow, "request");
    await helper.change({ type: "logout", provider: "openai" });
    response.end('{"data":[]}');
    await pause(300);
    slow.close();
    assert.equal((await helper.change()).connection("openai"), "absent");
  });

  test("a server needs no key, fits a 4k context, and gives way to no other engine", async (t) => {
    const local = await startService("compatible");
    t.after(local.close);
    local.control({ key: "" });
    writeData(scratch, "settings.json", {});
    const helper = start();
    await login(helper, "compatible", { key: "", address: new URL(local.address).origin });
    const { active, pageBytes } = await login(helper);
    const history = Array(6).fill({ question: "Why? ".repeat(40), answer: "Because. ".repeat(200) });
    await helper.ask({ page: { text: "x".repeat(pageBytes) }, history });
    const { model, bytes } = local.seen().requests[0];
    assert.deepEqual([active, model], ["compatible", "small-model"]);
    // 600 of its 4,096 tokens are for the answer, and a token is rarely less than 2.4 bytes.
    assert.ok(bytes / 2.4 < 4096 - 600, String(bytes));
    assert.equal((await helper.change({ type: "logout", provider: "compatible" })).active, "none");
  });

  test("Codex's key is imported on request, and read once more after a rejection", async () => {
    const helper = start();
    assert.match((await helper.change({ type: "importCodex" })).notice, /Codex isn’t signed in/);
    codexHolds({ auth_mode: "chatgpt", OPENAI_API_KEY: null, tokens: { access_token: "never-used" } });
    assert.match((await helper.change({ type: "importCodex" })).notice, /ChatGPT plan, which has no API key/);
    codexHolds({ auth_mode: "apikey", OPENAI_API_KEY: KEY });
    assert.equal((await helper.change()).connection("openai"), "absent");
    assert.equal((await helper.change({ type: "importCodex" })).connection("openai"), "connected");

    openai.control({ key: "rotated" });
    assert.equal((await helper.ask()).fault, "keyRejected");
    codexHolds({ OPENAI_API_KEY: "rotated" });
    assert.equal((await helper.ask()).said, "Anything else?");
    assert.deepEqual(stored().openai, {
      type: "api_key",
      key: "rotated",
      source: "codex-cli",
      connection: "connected",
    });
  });

  test("Crawlio's files are read, and nothing in them is destroyed or sent", async (t) => {
    const anthropic = await startService("anthropic");
    t.after(anthropic.close);
    const theirs = { anthropic: { type: "oauth", accessToken: "theirs" }, extra: [1] };
    writeData(scratch, "credentials.json", {
      version: 1,
      openai: { type: "api_key", key: KEY, source: "manual" },
      ...theirs,
    });
    const site = {
      notes: [{ q: "Where is VAT?", a: "Under Tax.", at: 1700000000.5, pinned: true }],
      updatedAt: 1700000000.5,
    };
    writeData(
      scratch,
      "memory.json",
      "\ufeff" +
        JSON.stringify({ "https://a.example": site, "https://b.example": site }, null, 1).replaceAll("\n", "\r\n"),
    );

    const helper = start(anthropic.env);
    assert.equal((await helper.change()).connection("anthropic"), "absent");
    await helper.ask({ site: "https://a.example" });
    assert.match(openai.seen().requests[0].text, /Where is VAT\?/);
    assert.equal((await login(helper, "anthropic")).notice, "Anthropic is connected.");
    await helper.change({ type: "logout", provider: "anthropic" });

    assert.deepEqual(stored(), {
      version: 1,
      openai: { type: "api_key", key: KEY, source: "manual", connection: "connected" },
      ...theirs,
    });
    const memory = readData(scratch, "memory.json");
    assert.deepEqual([memory["https://b.example"], memory["https://a.example"].notes[0]], [site, site.notes[0]]);
  });

  test("the status names the command, the data folder and the sites that are remembered", async () => {
    const helper = start();
    const { command, dataFolder } = await login(helper);
    assert.deepEqual([command, dataFolder], [fs.realpathSync(path.join(BIN, "browser-guide")), dataFile(scratch, "")]);
    for (const site of ["https://b.example", "https://a.example"]) await helper.ask({ site });
    assert.deepEqual((await helper.change()).rememberedSites, ["https://a.example", "https://b.example"]);
    const { rememberedSites } = await helper.change({ type: "forget", site: "https://a.example" });
    assert.deepEqual(rememberedSites, ["https://b.example"]);
  });

  test("a voice and a rate are checked, kept beside older settings, and read with", async () => {
    // The real espeak-ng, behind a script that notes how it was run.
    const [folder, noted] = ["bin", "espeak.log"].map((name) => path.join(scratch.folder, name));
    fs.mkdirSync(folder);
    const script = `#!/bin/sh\nPATH='${scratch.env.PATH}'\nespeak-ng "$@" && echo "$@" >> '${noted}'\n`;
    fs.writeFileSync(path.join(folder, "espeak-ng"), script, { mode: 0o755 });
    const helper = start({ PATH: folder });
    const usual = await helper.changeVoice();
    assert.deepEqual([usual.voice, usual.rate, usual.realtimeVoice], [null, 100, "marin"]);
    assert.ok(usual.voices.includes("female2") && usual.realtimeVoices.includes("cedar"));
    for (const [change, message] of [
      [{ type: "voice", name: "Nobody" }, /doesn’t have that voice/],
      [{ type: "realtimeVoice", name: "female2" }, /doesn’t have that voice/],
      [{ type: "rate", percent: 201 }, /from 50% to 200%/],
    ]) {
      assert.match((await helper.changeVoice(change)).notice, message);
    }
    await helper.changeVoice({ type: "voice", name: "female2" });
    const chosen = await helper.changeVoice({ type: "rate", percent: 200 });
    assert.deepEqual([chosen.voice, chosen.rate], ["female2", 200]);
    assert.deepEqual(readData(scratch, "settings.json"), { engine: "openai", rate: 200, version: 1, voice: "female2" });
    helper.send({ type: "speak", text: "Press Billing." });
    assert.match((await helper.through("notice")).at(-1).text, /^No speaker/);
    assert.match(fs.readFileSync(noted, "utf8"), /-v en-us\+f2 -s 350$/m);

    writeData(scratch, "settings.json", { voice: "Removed" });
    helper.send({ type: "speak", text: "Press Billing." });
    assert.match((await helper.through("notice")).at(-1).text, /no longer on this computer/);
  });

  test("a damaged file is set aside, and a newer or mistyped one is left alone", async () => {
    const read = (name) => fs.readFileSync(dataFile(scratch, name), "utf8");
    const helper = start();
    writeData(scratch, "credentials.json", `{"openai": "${KEY}`);
    assert.match(
      (await helper.change()).notice,
      /credentials\.json is damaged: it isn’t valid JSON at line 1\. It was moved to/,
    );
    assert.deepEqual([read("credentials.json.damaged-1"), helper.output.includes(KEY)], [`{"openai": "${KEY}`, false]);
    for (const [contents, message] of [
      ['{"version":2}', /newer Browser Guide/],
      ['{"speak":"yes"}', /isn’t understood.*: speak\./],
      ['{"engine":"OpenAI"}', /isn’t understood.*: engine\./],
    ]) {
      writeData(scratch, "settings.json", contents);
      assert.match((await helper.change({ type: "memory", on: false })).notice, message);
      assert.equal(read("settings.json"), contents);
    }
  });

  test("Speak says so when the system has no voice, or no speaker", async () => {
    for (const [env, message] of [
      [{ PATH: scratch.folder }, /no voice/],
      [{}, /No speaker was found/],
    ]) {
      const helper = start(env);
      helper.send({ type: "speak", text: "Hello" });
      assert.match((await helper.through("notice")).at(-1).text, message);
    }
  });

  test("eight helpers writing at once lose nothing", async () => {
    await login(start());
    const sites = Array.from({ length: 8 }, (_, index) => `https://site${index}.example`);
    const questions = Array.from({ length: 12 }, (_, index) => `Question ${index}`);
    await Promise.all(
      sites.map(async (site) => {
        const helper = start();
        for (const text of questions) await helper.ask({ site, text });
      }),
    );
    const memory = readData(scratch, "memory.json");
    for (const site of sites)
      assert.deepEqual(
        memory[site].notes.map(({ q }) => q),
        questions.slice(2),
      );
  });

  test("1,000 kills during writes corrupt nothing, and lose nothing that was confirmed", async () => {
    const ballast = "x".repeat(100_000);
    writeData(scratch, "settings.json", { ballast });
    let interrupted = 0;
    for (let round = 1; round <= 1000; round++) {
      const helper = new Helper(scratch, {});
      for (let write = 0; write < 50; write++) {
        helper.send({ type: "change", change: { type: "model", engine: "gemini", name: String(100 * round + write) } });
      }
      await helper.through("status");
      const spinUntil = performance.now() + (round % 20) / 10;
      while (performance.now() < spinUntil);
      helper.child.kill("SIGKILL");
      await helper.exited;
      const settings = readData(scratch, "settings.json");
      const confirmed = helper.output.split('"status"').length - 1;
      assert.ok(settings.ballast === ballast && Number(settings.models.gemini) >= 100 * round + confirmed - 1);
      if (fs.existsSync(dataFile(scratch, "settings.json.draft"))) interrupted++;
    }
    assert.ok(interrupted > 0, "some kills must land inside a write, or this shows nothing");
  });
});
