import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { Guide } from "../harness/browser.ts";
import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { BIN, BUILD, MODELS, ROOT } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { serve } from "../harness/server.ts";
import { beaconLandsOn } from "../support/overlay.js";

const STABLE = ".local/share/browser-guide";
const HOST = "NativeMessagingHosts/dev.browser_guide.helper.json";

/** Every file, link and folder, by its path within `folder`. */
function tree(folder, within = "") {
  return fs.readdirSync(path.join(folder, within), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(within, entry.name);
    return entry.isDirectory() ? [name, ...tree(folder, name)] : [name];
  });
}

describe("from the packed tarballs, in an empty home", () => {
  let scratch, home, env, guide, microphone, server;
  const packed = (ending) =>
    fs.readdirSync(scratch.folder).flatMap((name) => (name.endsWith(ending) ? [path.join(scratch.folder, name)] : []));
  const run = (program, args) => spawnSync(program, args, { cwd: home, env, encoding: "utf8" });
  function npx(...args) {
    const tarballs = packed(".tgz").flatMap((file) => ["--package", file]);
    const { status, stdout, stderr } = run("npx", ["--offline", "--yes", ...tarballs, "browser-guide", ...args]);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  before(async () => {
    scratch = createScratch();
    home = path.join(scratch.folder, "Zoë O'Neill à la maison");
    fs.mkdirSync(home);
    const npm = { npm_config_cache: path.join(scratch.folder, "npm"), npm_config_update_notifier: "false" };
    // The sound server keeps its cookie in the home that it was started with.
    const PULSE_COOKIE = path.join(scratch.folder, ".config/pulse/cookie");
    env = { ...scratch.env, ...npm, PULSE_COOKIE, HOME: home, BROWSER_GUIDE_MODELS: "" };
    const pack = ["installer/npm/pack.ts", "--build", BUILD, "--out", scratch.folder];
    execFileSync(process.execPath, ["--import", "tsx", ...pack], { cwd: ROOT });
    [microphone, server] = await Promise.all([startMicrophone(scratch), serve(path.join(ROOT, "e2e/sample"))]);
  });
  after(async () => {
    if (guide?.browser.connected) await guide.browser.close();
    await microphone?.stop();
    server?.close();
    scratch.remove();
  });

  test("init, a spoken question, doctor, an upgrade under a running helper, and a purge", async () => {
    const [profile, stable] = [path.join(scratch.folder, "profile"), path.join(home, STABLE)];
    const forProfile = ["--user-data-dir", profile];
    assert.match(npx("init", ...forProfile), /whisper-base +\d+ MB to download[^]*Load unpacked[^]*Zoë O'Neill/);
    assert.deepEqual(fs.readdirSync(home), [".local"]);
    const notices = fs.readFileSync(path.join(stable, "THIRD-PARTY-NOTICES.txt"), "utf8");
    for (const part of [/^whisper\.cpp\//m, /^opus\/COPYING/m, /^bip39 /m, /^rmcp /m, /^leptos /m, /whisper-base/]) {
      assert.match(notices, part);
    }
    assert.doesNotMatch(notices, /^(oxc_parser|xshell|serde_derive) /m);

    // Links, so that the purge cannot reach the models themselves.
    const models = path.join(home, ".cache/browser-guide/models");
    fs.mkdirSync(models, { recursive: true });
    const shared = fs.readdirSync(MODELS).filter((name) => fs.statSync(path.join(MODELS, name)).isFile());
    const linked = shared.filter((name) => /^(ggml-base\.bin|granite-107m-int8\.|adapted-|concepts-)/.test(name));
    for (const name of linked) fs.symlinkSync(path.join(MODELS, name), path.join(models, name));

    guide = await Guide.launch(scratch, { env, extension: path.join(stable, "extension") });
    const page = await guide.open(server.url("account.html"));
    const panel = await guide.share(page);
    const recording = await synthesize(scratch, "Where do I change my password?");
    assert.equal((await panel.say(() => microphone.play(recording))).outcome, "pointed");
    await beaconLandsOn(page, "password");
    // The wizard may have had a helper of its own before this one, and `doctor` starts another.
    const log = fs.readFileSync(path.join(home, ".config/browser-guide/helper.log"), "utf8");
    const pid = [...log.matchAll(/pid=(\d+)/g)].at(-1)[1];
    assert.match(npx("doctor", ...forProfile), /^ok +ping [^]*^ok +microphone [^]*Nothing is broken/m);

    // The helper is running. A build that differs from the package stands in for a newer release.
    const helper = path.join(stable, "bin/browser-guide-helper");
    const newer = path.join(scratch.folder, "newer");
    fs.cpSync(stable, newer, { recursive: true });
    fs.appendFileSync(path.join(newer, "bin/browser-guide-helper"), "newer");
    fs.rmSync(path.join(newer, "extension/icons/logo.svg"));
    assert.match(run(path.join(newer, "bin/browser-guide"), ["init", ...forProfile]).stdout, /press Reload/);
    assert.equal(fs.readFileSync(helper).subarray(-5).toString(), "newer");
    assert.ok(!fs.existsSync(path.join(stable, "extension/icons/logo.svg")));
    assert.equal(fs.readlinkSync(`/proc/${pid}/exe`), `${helper} (deleted)`);

    await guide.browser.close();
    assert.equal(run(path.join(stable, "bin/browser-guide"), ["uninstall", "--purge"]).status, 0);
    assert.deepEqual(
      tree(home).filter((name) => /browser.guide/.test(name)),
      [],
    );
    assert.ok(!fs.existsSync(path.join(profile, HOST)));
    assert.ok(linked.every((name) => fs.existsSync(path.join(MODELS, name))));
  });

  test("the zip for the store has the extension and its notices, and no key", () => {
    const files = unzipSync(fs.readFileSync(packed(".zip")[0]));
    const manifest = JSON.parse(strFromU8(files["manifest.json"]));
    assert.deepEqual([manifest.key, manifest.background.service_worker in files], [undefined, true]);
    for (const part of [/^bip39 /m, /^leptos /m]) assert.match(strFromU8(files["THIRD-PARTY-NOTICES.txt"]), part);
  });

  test("the launcher says when its platform's package is missing", () => {
    const launcher = packed(".tgz").find((file) => /browser-guide-\d[^/]*$/.test(file));
    execFileSync("tar", ["-xf", launcher], { cwd: scratch.folder });
    const { status, stderr } = run(process.execPath, [path.join(scratch.folder, "package/launcher.cjs")]);
    assert.equal(status, 1);
    assert.match(stderr, /browser-guide-linux-\w+, which holds the programs, is not installed[^]*hint:/);
  });
});

describe("init and uninstall", () => {
  let scratch;
  const at = (name) => path.join(scratch.folder, name);
  const read = (name) => fs.readFileSync(at(name), "utf8");
  const run = (args, env, program = path.join(BIN, "browser-guide")) =>
    spawnSync(program, args, { env: { ...scratch.env, PATH: "", BROWSER_GUIDE_MODELS: "", ...env }, encoding: "utf8" });
  function write(name, text = "") {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  }
  beforeEach(() => {
    scratch = createScratch();
    write(".config/chromium/Local State");
    write(".local/bin/other");
  });
  afterEach(() => scratch.remove());

  test("a dry run changes nothing, and uninstall undoes exactly what init did", () => {
    const original = tree(scratch.folder);
    assert.match(run(["init", "--dry-run", "--models"]).stdout, /Would register the helper with Chromium/);
    assert.deepEqual(tree(scratch.folder), original);

    assert.match(run(["init"]).stdout, /^Installed[^]*Linked the command/);
    assert.match(run(["init"], {}, at(".local/bin/browser-guide")).stdout, /^Already installed/);
    const installed = tree(scratch.folder);
    assert.match(run(["uninstall", "--purge", "--dry-run"]).stdout, /^Would remove/);
    assert.deepEqual(tree(scratch.folder), installed);

    assert.equal(run(["uninstall"]).status, 0);
    assert.deepEqual(tree(scratch.folder), original);
    assert.match(run(["uninstall"]).stdout, /^Nothing is installed/);
  });

  test("they keep what is not theirs, and only a purge deletes data", () => {
    const foreign = [".local/bin/browser-guide", `${STABLE}/mine`, ".cache/browser-guide/models/my.bin"];
    const ours = [
      ".config/browser-guide/memory.json",
      ".config/browser-guide/backup-1a2c.json",
      ".cache/browser-guide/models/ggml-base.bin",
    ];
    const damaged = ".config/browser-guide/credentials.json.damaged-1";
    for (const name of [...foreign, ...ours, damaged]) write(name, "{}");
    const claude = { type: "oauth", access: "theirs" };
    write(".config/browser-guide/credentials.json", JSON.stringify({ claude, gemini: { type: "api_key", key: "k" } }));
    assert.match(run(["init"]).stdout, /The command is .*share\/browser-guide\/bin/);

    assert.match(run(["uninstall"]).stdout, /Kept your settings/);
    const chosen = { BROWSER_GUIDE_HOME: at("elsewhere"), BROWSER_GUIDE_MODELS: at(".cache/browser-guide/models") };
    assert.match(run(["uninstall", "--purge"], chosen).stdout, /Kept the models.*BROWSER_GUIDE_MODELS names it/);
    for (const name of ours) assert.equal(read(name), "{}");

    assert.match(run(["uninstall", "--purge"]).stdout, /^Kept .*damaged-1, which cannot be read[^]*^Removed your/m);
    for (const name of ours) assert.ok(!fs.existsSync(at(name)), name);
    for (const name of [...foreign, damaged]) assert.equal(read(name), "{}");
    assert.deepEqual(JSON.parse(read(".config/browser-guide/credentials.json")), { claude, version: 1 });
  });

  test("an extension id is allowed from then on, and a malformed one is refused", () => {
    assert.equal(run(["init", "--extension-id", "*"]).status, 2);
    run(["init", "--extension-id", "a".repeat(32)]);
    run(["init"]);
    assert.equal(
      JSON.parse(read(`.config/chromium/${HOST}`)).allowed_origins[1],
      `chrome-extension://${"a".repeat(32)}/`,
    );
  });

  test("a damaged record is set aside, and a newer one is left alone", () => {
    write(`${STABLE}/install.json`, JSON.stringify({ version: 2 }));
    for (const command of ["init", "uninstall"]) assert.match(run([command]).stderr, /a newer Browser Guide/);
    write(`${STABLE}/install.json`, JSON.stringify({ version: 1, files: ["../../bin/other"] }));
    assert.match(run(["uninstall"]).stderr, /is damaged[^]*hint: run `browser-guide init`/);
    assert.match(run(["init"]).stderr, /was damaged/);
    run(["uninstall"]);
    assert.deepEqual([fs.existsSync(at(STABLE)), fs.readdirSync(at(".local/bin"))], [false, ["other"]]);
  });

  test("the command by itself, as cargo installs it, says what is missing", () => {
    const alone = at(".cargo/bin/browser-guide");
    fs.cpSync(path.join(BIN, "browser-guide"), alone);
    const missing =
      /missing:\n.*browser-guide-helper\n.*mcp-server\n.*extension\/manifest\.json\n\nhint: [^]*dev install/;
    assert.match(run(["init"], {}, alone).stderr, missing);
    assert.match(run(["mcp"], {}, alone).stderr, /could not start .*mcp-server[^]*hint:/);
    assert.ok(!fs.existsSync(at(STABLE)));
  });

  test("an agent is given the stable copy, and notes come from the server", () => {
    assert.match(run(["mcp", "--print-config", "codex"]).stderr, /run `browser-guide init` first/);
    run(["init"]);
    const { mcpServers } = JSON.parse(run(["mcp", "--print-config", "cursor"]).stdout);
    assert.deepEqual(mcpServers["browser-guide"], { command: at(`${STABLE}/bin/browser-guide`), args: ["mcp"] });
    const notes = ["notes", "--site", "example.com", "--json"];
    const [ours, servers] = [run(notes), run(notes, {}, path.join(BIN, "mcp-server"))];
    assert.deepEqual([ours.status, ours.stderr], [1, servers.stderr]);
  });

  test("every command has help, a version and completions", () => {
    const commands = [...run(["--help"]).stdout.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(([, name]) => name);
    assert.ok(commands.includes("uninstall"));
    const completions = run(["completions", "fish"]).stdout;
    for (const command of commands) {
      assert.match(run([command, "--version"]).stdout, /^browser-guide\S* \d+\.\d+\.\d+\n$/);
      assert.match(run([command, "--help"]).stdout, new RegExp(`Usage: browser-guide ${command}`));
      assert.ok(completions.includes(`-a "${command}"`), command);
    }
  });
});
