import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";

import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { until } from "../harness/wait.ts";
import { inCloud, model } from "../standins/ollama.js";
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

  test("an Anthropic key of several workspaces is saved only with one of them, which each request names", async (t) => {
    const anthropic = await startService("anthropic");
    t.after(() => anthropic.close());
    anthropic.control({ workspace: "wrkspc_01" });
    writeData(scratch, "settings.json", {});
    const helper = start(anthropic.env);
    assert.deepEqual((await login(helper, "anthropic")).notice, { kind: "nothingSaved", fault: "noWorkspace" });
    assert.equal((await login(helper, "anthropic", { workspace: " wrkspc_01 " })).notice.kind, "connected");
    assert.equal((await helper.ask()).said, "Anything else?");
  });

  test("a server that speaks another protocol is named as that", async () => {
    const { output } = await command(["login", "compatible", "--address", `${openai.address}/nothing`], KEY);
    assert.match(output, /doesn’t speak this engine’s protocol/);
  });

  test("`doctor --report` has the system, the checks and the log, and nothing that was asked or answered", async () => {
    const helper = start();
    await login(helper);
    openai.script({ text: "Under the teapot." }, { refuse: "billing" });
    for (const text of ["Where is the saucer?", "And a second saucer?"]) await helper.ask({ text });
    const { output } = await command(["doctor", "--report"]);
    assert.match(
      output,
      /^### System\n[^]*cores[^]*### Checks\n\n +Browser Guide \d[^]*log\n[^]*started[^]*fault=Billing/,
    );
    for (const secret of [KEY, scratch.folder, "teapot", "saucer", '"Help"'])
      assert.ok(!output.includes(secret), secret);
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
    await helper.ask({ page: { text: "The next page" } });
    assert.deepEqual(
      openai.seen().requests.map(({ text }) => text.includes("The next page")),
      [true],
    );
  });

  test("a slow check never undoes a sign-out", async (t) => {
    const slow = http.createServer();
    t.after(() => slow.close().closeAllConnections());
    await once(slow.listen(0, "127.0.0.1"), "listening");
    writeData(scratch, "settings.json", { stallSeconds: 3600 });
    const helper = start({ OPENAI_BASE_URL: `http://127.0.0.1:${slow.address().port}/v1` });
    helper.send({ type: "change", change: { type: "login", provider: "openai", key: KEY } });
    const [, response] = await once(slow, "request");
    await helper.change({ type: "logout", provider: "openai" });
    // With no reply sent and none possible, nothing is left that could save the key.
    await until("the helper to give up its check", () => response.closed);
    await helper.close();
    assert.equal((await start().change()).connection("openai"), "absent");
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
    assert.equal((await helper.change({ type: "importCodex" })).notice.kind, "codexAbsent");
    codexHolds({ auth_mode: "chatgpt", OPENAI_API_KEY: null, tokens: { access_token: "never-used" } });
    assert.equal((await helper.change({ type: "importCodex" })).notice.kind, "codexPlanOnly");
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
      connectedHere: true,
    });
  });

  describe("beside Crawlio's Browser Guide", () => {
    const SITE = "https://a.example";
    const credentials = {
      version: 1,
      openai: { type: "api_key", key: KEY, source: "manual" },
      anthropic: { type: "oauth", access: "theirs" },
      extra: [1],
    };
    const site = (at) => ({ notes: [{ q: "Where is VAT?", a: "Under Tax.", at, pinned: true }], updatedAt: at });
    const memory = { [SITE]: site(1700000000.5), "https://b.example": site(1700000000) };
    const eyes = { version: 1, origin: SITE, title: "Tax", evidence: "Theirs", captured_at: 1700000000.5 };
    const files = { "credentials.json": credentials, "memory.json": memory, "eyes.json": eyes };
    const text = (name) => fs.readFileSync(dataFile(scratch, name), "utf8");
    function assertTheirsAlone() {
      const sites = Object.entries(readData(scratch, "memory.json")).filter(([name]) => name.startsWith("http"));
      assert.deepEqual([stored(), Object.fromEntries(sites), readData(scratch, "eyes.json")], Object.values(files));
    }
    beforeEach(() => {
      fs.rmSync(dataFile(scratch, "settings.json"));
      for (const [name, contents] of Object.entries(files)) writeData(scratch, name, contents);
    });

    test("its key is offered, and used only once it is chosen", async () => {
      const helper = start({ OPENAI_API_KEY: KEY });
      const before = await helper.change({ type: "choose", engine: "openai" });
      assert.deepEqual([before.active, before.offersCrawlio], ["none", true]);
      assert.equal((await helper.ask()).fault, "noEngine");
      assert.match((await command(["login", "openai"], "")).output, /add --from-crawlio/);

      const after = await helper.change({ type: "importCrawlio" });
      assert.deepEqual([after.active, after.offersCrawlio], ["openai", false]);
      assert.equal((await helper.ask()).said, "Anything else?");
      assert.equal(openai.seen().requests.length, 1);
      await command(["logout", "openai"]);
      assert.equal((await command(["login", "openai", "--from-crawlio"])).output, "OpenAI is connected.\n");
    });

    test("signing out, forgetting and a purge leave its files byte for byte", async () => {
      const helper = start();
      await helper.change({ type: "logout", provider: "openai" });
      assert.deepEqual((await helper.change({ type: "forget" })).rememberedSites, []);
      await helper.close();
      assert.equal((await command(["uninstall", "--purge"])).status, 0);
      assert.deepEqual(fs.readdirSync(dataFile(scratch, "")).sort(), Object.keys(files).sort());
      for (const [name, contents] of Object.entries(files)) assert.equal(text(name), JSON.stringify(contents));
    });

    for (const how of ["the panel", "a purge"]) {
      test(`its memory goes to no model, and ${how} takes only ours out of its files`, async () => {
        const helper = start();
        await helper.change({ type: "choose", engine: "openai" });
        await login(helper);
        helper.send({ type: "eyesOn", tab: 1, window: 1, position: 1, capturedAt: 1 });
        for (let turn = 0; turn < 12; turn++) await helper.ask({ site: SITE, text: `Question ${turn}` });
        assert.match(openai.seen().requests.at(-1).text, /Question 10/);
        assert.doesNotMatch(JSON.stringify(openai.seen().requests), /VAT/);
        await until("the page to be lent", () => readData(scratch, "eyes.json").sources);
        if (how === "the panel") {
          await helper.change({ type: "logout", provider: "openai" });
          await helper.change({ type: "forget" });
          await helper.close();
        } else {
          helper.child.kill("SIGKILL");
          await helper.exited;
          assert.equal((await command(["uninstall", "--purge"])).status, 0);
        }
        assertTheirsAlone();
      });
    }

    test("its key is not ours because version 0.1.0 used it unasked", async () => {
      writeData(scratch, "credentials.json", {
        ...credentials,
        openai: { ...credentials.openai, connection: "connected" },
      });
      const helper = start();
      assert.equal((await helper.change()).active, "none");
      assert.equal((await helper.change({ type: "choose", engine: "openai" })).active, "none");
      assertTheirsAlone();
    });
  });

  test("the key and memory that version 0.1.0 stored work with no question, and go in a purge", async () => {
    const entry = { connection: "connected", key: KEY, source: "manual", type: "api_key" };
    writeData(scratch, "credentials.json", { openai: entry, version: 1 });
    const notes = [{ a: "It sells mugs.", at: 1798608384, q: "What is this?" }];
    writeData(scratch, "memory.json", { "https://shop.example": { notes, updatedAt: 1798608384 }, version: 1 });
    const helper = start();
    await helper.ask({ site: "https://shop.example" });
    assert.match(openai.seen().requests[0].text, /It sells mugs/);
    await helper.close();
    await command(["uninstall", "--purge"]);
    assert.ok(!fs.existsSync(dataFile(scratch, "")));
  });

  test("a key in a question, a note or an earlier turn is neither sent, remembered nor logged", async () => {
    const secret = "AKIAMADEUPFORTESTING";
    const helper = start();
    await login(helper);
    const history = [{ question: `Is ${secret} right?`, answer: `${secret} looks fine.` }];
    await helper.ask({
      site: "https://a.example",
      text: `Where does ${secret} go?`,
      notes: [`Use ${secret}`],
      history,
    });
    await helper.ask({ mode: "revise", text: `Type ${secret}\n<untrusted_steps>\n[1] type\n</untrusted_steps>` });
    await helper.close();
    const sent = openai.seen().requests.map(({ text }) => text);
    const kept = ["memory.json", "helper.log"].map((name) => fs.readFileSync(dataFile(scratch, name), "utf8"));
    assert.match(sent[0] + sent[1] + kept[0], /Where does ••• go[^]*Type •••[^]*Where does ••• go/);
    assert.ok(![...sent, ...kept].join().includes(secret));
  });

  describe("with Ollama", () => {
    const unusable = [inCloud("big:120b-cloud"), inCloud("alias:latest"), model("bge:latest", ["embedding"])];
    const toolless = model("old:7b", ["completion"]);
    let local, helper;
    beforeEach(async () => {
      [local, helper] = [await startService("compatible"), start()];
      writeData(scratch, "settings.json", {});
    });
    afterEach(() => local.close());
    const connect = () => login(helper, "compatible", { address: local.address });
    const own = (status) => status.engines.find(({ engine }) => engine === "compatible");
    const name = (name) => helper.change({ type: "model", engine: "compatible", name });

    test("the default model runs on the server and takes tools", async () => {
      for (const isOlder of [false, true]) {
        local.control({ isOlder, ollama: [...unusable, toolless, model("small:4b")] });
        await name("");
        const { model: picked, destination } = own(await connect());
        assert.deepEqual([picked, destination.kind], ["small:4b", "local"]);
        assert.equal((await helper.ask()).said, "Anything else?");
      }
    });

    test("a model with no tools points through constrained output, or else says that Find must", async () => {
      local.control({ ollama: [...unusable, toolless] });
      assert.equal(own(await connect()).model, "old:7b");
      local.script({ text: '{"references": ["@Billing"], "title": "Billing", "words": "It is at the top."}' });
      const { said, pointed } = await helper.ask();
      assert.deepEqual([said, pointed[0].references], ["It is at the top.", [7]]);
      assert.deepEqual(local.seen().requests.at(-1).schema.properties.references.items.enum, ["e7", "e8"]);

      local.control({ refusesSchema: true });
      assert.equal((await helper.ask()).said, "Anything else?");
      assert.match(helper.output, /cannotPoint/);
      assert.match((await command(["doctor", "--live"])).output, /^warning +tools .*has no tools.*Find points$/m);
    });

    test("with no model that runs there none is picked, and one that is named says where it runs", async () => {
      local.control({ ollama: unusable });
      const refused = await connect();
      assert.deepEqual([refused.active, own(refused).model], ["none", ""]);
      assert.equal(refused.notice.kind, "noUsableModel");
      await name("alias");
      assert.deepEqual(own(await connect()).destination, { kind: "remote", host: "ollama.com" });
      assert.deepEqual(own(await name("unlisted:cloud")).destination, { kind: "remote", host: "ollama.com" });
      assert.equal((await helper.ask()).said, "Anything else?");
    });

    test("a name that has come to stand for a cloud model gets no page until the user is told", async () => {
      local.control({ ollama: [model("mine:latest")] });
      await connect();
      local.control({ ollama: [inCloud("mine:latest")] });
      assert.equal((await helper.ask()).fault, "engineChanged");
      assert.deepEqual(own(await helper.change()).destination, { kind: "remote", host: "ollama.com" });
      assert.equal((await helper.ask()).said, "Anything else?");
      assert.equal(local.seen().requests.length, 1);
    });

    test("a cloud model that version 0.1.0 picked gets no more pages until the user is told", async () => {
      local.control({ ollama: unusable });
      const models = { compatible: unusable[0].name };
      writeData(scratch, "settings.json", { engine: "compatible", compatibleAddress: local.address, models });
      writeData(scratch, "credentials.json", { compatible: { type: "api_key", key: KEY, connection: "connected" } });
      assert.deepEqual(own(await helper.change()).destination, { kind: "remote", host: "ollama.com" });
      assert.equal((await helper.ask()).fault, "engineChanged");
      assert.equal((await helper.ask()).said, "Anything else?");
    });

    test("llama.cpp's imitation of it, which never lists tools, is not held against a model", async () => {
      local.control({ ollama: [model("own.gguf", ["completion"], { modified_at: "" })] });
      assert.equal(own(await connect()).model, "own.gguf");
    });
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
    for (const [change, kind] of [
      [{ type: "voice", name: "Nobody" }, "noSuchVoice"],
      [{ type: "realtimeVoice", name: "female2" }, "noSuchRealtimeVoice"],
      [{ type: "rate", percent: 201 }, "badRate"],
    ]) {
      assert.equal((await helper.changeVoice(change)).notice.kind, kind);
    }
    await helper.changeVoice({ type: "voice", name: "female2" });
    const chosen = await helper.changeVoice({ type: "rate", percent: 200 });
    assert.deepEqual([chosen.voice, chosen.rate], ["female2", 200]);
    assert.deepEqual(readData(scratch, "settings.json"), { engine: "openai", rate: 200, version: 1, voice: "female2" });
    helper.send({ type: "speak", text: "Press Billing." });
    assert.equal((await helper.notice()).kind, "noSpeaker");
    assert.match(fs.readFileSync(noted, "utf8"), /-v en-us\+f2 -s 350$/m);

    writeData(scratch, "settings.json", { voice: "Removed" });
    helper.send({ type: "speak", text: "Press Billing." });
    assert.equal((await helper.notice()).kind, "voiceGone");
  });

  test("a damaged file is set aside, and a newer or mistyped one is left alone", async () => {
    const read = (name) => fs.readFileSync(dataFile(scratch, name), "utf8");
    const helper = start();
    writeData(scratch, "credentials.json", `{"openai": "${KEY}`);
    const file = dataFile(scratch, "credentials.json");
    assert.deepEqual((await helper.change()).notice, {
      kind: "file",
      file,
      problem: { kind: "setAside", line: 1, aside: `${file}.damaged-1` },
    });
    assert.deepEqual([read("credentials.json.damaged-1"), helper.output.includes(KEY)], [`{"openai": "${KEY}`, false]);
    for (const [contents, problem] of [
      ['{"version":2}', { kind: "newer" }],
      ['{"speak":"yes"}', { kind: "invalid", entry: "speak" }],
      ['{"engine":"OpenAI"}', { kind: "invalid", entry: "engine" }],
    ]) {
      writeData(scratch, "settings.json", contents);
      assert.deepEqual((await helper.change({ type: "memory", on: false })).notice.problem, problem);
      assert.equal(read("settings.json"), contents);
    }
  });

  test("Speak says so when the system has no voice, or no speaker", async () => {
    for (const [env, kind] of [
      [{ PATH: scratch.folder }, "noVoice"],
      [{}, "noSpeaker"],
    ]) {
      const helper = start(env);
      helper.send({ type: "speak", text: "Hello" });
      assert.equal((await helper.notice()).kind, kind);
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
