import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";

import { enunciate, synthesize } from "../harness/microphone.ts";
import { BIN, EXTENSION, MODELS } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { readData, writeData } from "../support/helper.js";

describe("browser-guide", () => {
  let scratch;
  beforeEach(() => (scratch = createScratch()));
  afterEach(() => scratch.remove());
  const inScratch = (name) => path.join(scratch.folder, name);
  const run = (args, env) =>
    spawnSync(path.join(BIN, "browser-guide"), args, {
      cwd: scratch.folder,
      env: { ...scratch.env, ...env },
      encoding: "utf8",
    });
  function assertFails(args, message, env) {
    const { status, stdout, stderr } = run(args, env);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
  }

  test("transcribe gives the words, the language and the time", async () => {
    const file = await synthesize(scratch, "Where do I change my password?");
    assert.match(run(["transcribe", file]).stdout, /^where do I change my password\W*\n$/i);

    await synthesize(scratch, "¿Dónde puedo cambiar mi contraseña, por favor?", "es");
    const { version, text, language, ms } = JSON.parse(run(["transcribe", file, "--json"]).stdout);
    assert.deepEqual([version, language, typeof ms], [1, "es", "number"]);
    assert.match(text, /cambiar/i);
  });

  test("transcribe names what is wrong, and what to do", async () => {
    const file = await synthesize(scratch, "Hello there");
    assertFails(["transcribe", "absent.wav"], /could not read absent\.wav: No such file[^]*hint: check the path/);
    assertFails(["transcribe", "alsa.conf"], /not a WAV file[^]*hint: convert it/);
    const env = { BROWSER_GUIDE_MODELS: scratch.folder };
    assertFails(["transcribe", file], /no speech model[^]*models pull/, env);
    fs.writeFileSync(inScratch("ggml-base.bin"), "cut short");
    assertFails(["transcribe", file], /is damaged[^]*models pull/, env);
    fs.writeFileSync(file, fs.readFileSync(file).fill(0, 44));
    assertFails(["transcribe", file], /no speech was heard/);
  });

  test("transcribe hears all of a file whose header has a stale length or a wrong block size", async () => {
    const file = await synthesize(scratch, "Where do I change my password?");
    const intact = fs.readFileSync(file);
    for (const damage of [(bytes) => bytes.writeUInt32LE(30_000, 40), (bytes) => bytes.writeUInt16LE(4, 32)]) {
      const bytes = Buffer.from(intact);
      damage(bytes);
      fs.writeFileSync(file, bytes);
      assert.match(run(["transcribe", file]).stdout, /^where do I change my password\W*\n$/i);
    }
  });

  test("transcribe hears two sentences, and spells a word as --words does", async () => {
    const file = await enunciate(scratch, "This page is new to me. How do I open jupiter lab from here?");
    assert.match(run(["transcribe", file]).stdout, /^This page is new.*Jupiter lab from here/i);
    assert.match(
      run(["transcribe", file, "--words", "Grafana,JupyterLab"]).stdout,
      /^This page is new.*JupyterLab from here/i,
    );
  });

  test("models use takes a whole ggml file, keeps the other settings, and refuses any other file", async () => {
    const file = await synthesize(scratch, "Where do I change my password?");
    const env = { BROWSER_GUIDE_MODELS: scratch.folder };
    writeData(scratch, "settings.json", { version: 1, speak: true });
    fs.copyFileSync(path.join(MODELS, "ggml-base.bin"), inScratch("mine.bin"));
    assert.equal(run(["models", "use", "mine.bin"], env).status, 0);
    const speechModel = fs.realpathSync(inScratch("mine.bin"));
    assert.deepEqual(readData(scratch, "settings.json"), { version: 1, speak: true, speechModel });
    assert.match(run(["models", "list"], env).stdout, /^ +whisper-base +absent[^]*^\* .*mine\.bin +ready$/m);
    assert.match(run(["transcribe", file], env).stdout, /change my password/i);

    fs.truncateSync(speechModel, fs.statSync(speechModel).size - 1);
    assertFails(["transcribe", file], /mine\.bin is not a whole ggml file[^]*models use/, env);
    for (const other of [file, scratch.folder]) assertFails(["models", "use", other], /not a whole ggml file/, env);
    assertFails(["models", "use", "small"], /no speech model whisper-small[^]*models pull whisper-small/, env);
    assertFails(["models", "pull", "huge"], /no model named huge[^]*whisper-tiny/, env);
  });

  test("models pull needs no network for a model that is there, and says when it has none", () => {
    const offline = { HF_ENDPOINT: "http://127.0.0.1:1" };
    assert.match(run(["models", "pull"], offline).stdout, /whisper-base is ready/);
    assertFails(["models", "pull"], /could not fetch.*refused[^]*carries on/, {
      ...offline,
      BROWSER_GUIDE_MODELS: scratch.folder,
    });
  });

  test("init registers the helper with each browser it finds, for our extension alone", () => {
    const noBrowsers = { PATH: "" };
    assertFails(["init"], /found no Chrome[^]*--user-data-dir/, noBrowsers);
    const browsers = ["chromium", "BraveSoftware/Brave-Browser"].map((name) => inScratch(`.config/${name}`));
    for (const folder of browsers) fs.mkdirSync(folder, { recursive: true });
    assert.equal(run(["init"], noBrowsers).status, 0);

    const { key } = JSON.parse(fs.readFileSync(path.join(EXTENSION, "manifest.json"), "utf8"));
    const digest = createHash("sha256").update(key, "base64").digest("hex").slice(0, 32);
    const id = digest.replaceAll(/./g, (digit) => "abcdefghijklmnop"[parseInt(digit, 16)]);
    for (const folder of browsers) {
      const host = JSON.parse(
        fs.readFileSync(path.join(folder, "NativeMessagingHosts/dev.browser_guide.helper.json"), "utf8"),
      );
      assert.deepEqual(host.allowed_origins, [`chrome-extension://${id}/`]);
      assert.equal(host.path, inScratch(".local/share/browser-guide/bin/browser-guide-helper"));
    }
    assert.ok(!fs.existsSync(inScratch(".config/google-chrome")));
  });
});
