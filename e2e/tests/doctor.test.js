import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { startMicrophone } from "../harness/microphone.ts";
import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { KEY } from "../standins/service.js";

const USER = "zoe-tester";
const STABLE = ".local/share/browser-guide";
const HELPER = `${STABLE}/bin/browser-guide-helper`;
const SERVER = `${STABLE}/bin/mcp-server`;
const HOST = ".config/chromium/NativeMessagingHosts/dev.browser_guide.helper.json";
const DATA = ".config/browser-guide";

describe("doctor", () => {
  let scratch, microphone;
  const at = (name) => path.join(scratch.folder, name);
  // The only browser on this PATH is a script, so the machine's own do not count.
  const run = (args, env) =>
    spawnSync(path.join(BIN, "browser-guide"), args, {
      env: { ...scratch.env, USER, PATH: at("path"), BROWSER_GUIDE_MODELS: at("models"), ...env },
      encoding: "utf8",
    });
  const script = (body) => ({ text: `#!/bin/sh\n${body}\n`, mode: 0o755 });
  const edited = (name, change) => ({ [name]: { ...JSON.parse(fs.readFileSync(at(name), "utf8")), ...change } });
  const keyIs = (connection) => ({
    [`${DATA}/credentials.json`]: { openai: { type: "api_key", key: KEY, connection } },
  });

  function write(name, file) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true, mode: 0o700 });
    fs.writeFileSync(at(name), file.text ?? JSON.stringify(file));
    fs.chmodSync(at(name), file.mode ?? 0o600);
  }

  /** Runs it with these files in place of the real ones. `null` takes one away. */
  function runWith(files, args, env) {
    const aside = (index) => at(`aside-${index}`);
    Object.entries(files).forEach(([name, file], index) => {
      if (fs.existsSync(at(name))) fs.renameSync(at(name), aside(index));
      if (file) write(name, file);
    });
    const result = run(["doctor", ...args], env);
    Object.keys(files).forEach((name, index) => {
      fs.rmSync(at(name), { force: true });
      if (fs.existsSync(aside(index))) fs.renameSync(aside(index), at(name));
    });
    for (const secret of [scratch.folder, USER, KEY, "\x1b"]) assert.ok(!result.stdout.includes(secret), result.stdout);
    return result;
  }

  function examine(files = {}, env = {}, args = []) {
    const { status, stdout } = runWith(files, ["--json", ...args], env);
    const { checks, ...report } = JSON.parse(stdout);
    for (const check of checks) assert.equal(Boolean(check.remedy), check.status !== "ok", check.link);
    const having = (wanted) => checks.filter((check) => check.status === wanted);
    return { exit: status, report, having, links: (wanted) => having(wanted).map(({ link }) => link) };
  }

  before(async () => {
    scratch = createScratch();
    microphone = await startMicrophone(scratch);
    write("path/chromium", script("echo Chromium 156.0.1.2"));
    assert.equal(run(["init"]).status, 0);
  });
  after(async () => {
    await microphone?.stop();
    scratch.remove();
  });

  test("passes every link of a whole install", () => {
    const { exit, report, links } = examine(keyIs("connected"), {
      BROWSER_GUIDE_MODELS: scratch.env.BROWSER_GUIDE_MODELS,
    });
    const all = "browser manifest origin install binary extension ping mcp versions modes settings models models";
    assert.deepEqual(links("ok"), `${all} microphone speaker credential`.split(" "));
    assert.deepEqual([exit, report.version, report.status], [0, 1, "ok"]);
    assert.equal(report.engines.find(({ inUse }) => inUse).engine, "realtime");
  });

  const NO_SOUND = { PULSE_SERVER: "unix:/dev/null" };
  const faults = [
    ["browser", /no Chrome, Chromium/, () => ({ "path/chromium": null, ".config/chromium": null })],
    ["browser", /version 120.*needs 1\d\d/, () => ({ "path/chromium": script("echo Chromium 120.0.1.2") })],
    ["manifest", /not registered with Chromium/, () => ({ [HOST]: null })],
    ["manifest", /is damaged/, () => ({ [HOST]: { text: "{" } })],
    ["manifest", /no longer exists, \/npx\/USER\/helper/, () => edited(HOST, { path: `/npx/${USER}/helper` })],
    ["origin", /does not allow chrome-extension:/, () => edited(HOST, { allowed_origins: [] })],
    ["install", /install\.json is missing or damaged/, () => ({ [`${STABLE}/install.json`]: { text: "[" } })],
    ["binary", /^~\/\S+helper is missing/, () => ({ [HELPER]: null })],
    ["binary", /mcp-server is not executable/, () => ({ [SERVER]: { text: "", mode: 0o644 } })],
    ["extension", /overlay\.wasm is missing/, () => ({ [`${STABLE}/extension/worker/overlay.wasm`]: null })],
    ["ping", /said: no libasound/, () => ({ [HELPER]: script("echo no libasound >&2; exit 127") })],
    ["ping", /no proper reply/, () => ({ [HELPER]: script("echo stray text; read -r _") })],
    ["mcp", /no proper reply/, () => ({ [SERVER]: script("echo '{}'") })],
    ["versions", /extension is 0\.0\.1/, () => edited(`${STABLE}/extension/manifest.json`, { version: "0.0.1" })],
    ["modes", /memory\.json has mode 644/, () => ({ [`${DATA}/memory.json`]: { text: "{}", mode: 0o644 } })],
    ["settings", /speak/, () => ({ [`${DATA}/settings.json`]: { speak: "yes" } })],
    ["models", /whisper-base is damaged/, () => ({ "models/ggml-base.bin": { text: "cut short" } })],
    ["speaker", /read aloud/, () => ({ [`${DATA}/settings.json`]: { speak: true } }), NO_SOUND],
    ["credential", /rejected its key/, () => keyIs("rejected")],
  ];
  for (const [link, finding, files, env] of faults) {
    test(`names the broken link first: ${link}, ${finding.source}`, () => {
      const { exit, having } = examine(files(), env);
      assert.deepEqual([exit, having("broken")[0]?.link], [1, link]);
      assert.match(having("broken")[0].finding, finding);
    });
  }

  test("names a helper of another release", () => {
    const hello = JSON.stringify({ type: "hello", protocol: 1, version: "0.0.9" });
    const helper = script(`printf '\\${hello.length.toString(8)}\\0\\0\\0%s' '${hello}'`);
    const [broken] = examine({ [HELPER]: helper }).having("broken");
    assert.match(`${broken.link}: ${broken.finding}`, /^versions: .*helper is 0\.0\.9 with protocol 1/);
    assert.match(broken.remedy, /^run `browser-guide init`/);
  });

  test("a Snap or Flatpak is a fault only where there is no other browser", () => {
    const confined = { "snap/chromium/current/x": {}, ".var/app/com.google.Chrome/x": {} };
    const beside = examine({ ...confined, ".config/chromium/Last Version": { text: "156.0.1.2" } });
    assert.deepEqual([beside.exit, beside.links("warning")], [0, ["sandbox", "sandbox"]]);
    const alone = examine({ ...confined, ".config/chromium": null });
    assert.deepEqual([alone.exit, alone.links("broken")], [1, ["sandbox", "sandbox"]]);
    assert.match(JSON.stringify(alone.having("broken")), /Chrome \(Flatpak\).*Chromium \(Snap\)/);
    for (const folder of ["snap", ".var"]) fs.rmSync(at(folder), { recursive: true });
  });

  test("tells what is not set up, unplugged or unknown from what is broken", () => {
    const bare = examine({}, NO_SOUND);
    assert.deepEqual([bare.exit, bare.links("off")], [0, ["models", "models", "microphone", "speaker", "credential"]]);
    const unplugged = examine({ [`${DATA}/settings.json`]: { microphone: { id: "gone", name: `${USER}'s` } } });
    assert.deepEqual([unplugged.exit, unplugged.links("warning")], [0, ["microphone"]]);
    const unknown = examine({ "path/chromium": script("exit 1"), ...keyIs("unchecked") });
    assert.deepEqual([unknown.exit, unknown.links("unchecked")], [3, ["browser", "credential"]]);
  });

  test("as text, each fault has its hint, and the hint mends it", () => {
    fs.rmSync(at(HOST));
    fs.chmodSync(at(HELPER), 0o644);
    const { stdout } = runWith({}, []);
    assert.match(
      stdout,
      /^broken +manifest +The helper is not registered with Chromium\n +hint: run `browser-guide init`$/m,
    );
    assert.match(stdout, /^In use: No model\n\n3 links are broken/m);
    assert.equal(run(["init"]).status, 0);
    assert.match(runWith({}, []).stdout, /\nNothing is broken\.\n$/);
  });
});
