/** The shipped helper over its frames and `browser-guide mcp` under the official client, with no browser. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";

import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { until } from "../harness/wait.ts";
import { startHub } from "../standins/hub.js";
import { Agent } from "../support/agent.js";
import { Helper, dataFile, readData, writeData } from "../support/helper.js";

const CART = "http://localhost:3000/cart";
const address = { site: { scheme: "http", host: "localhost", port: 3000 }, path: "/cart" };

function eyesOn(tab, ...names) {
  const nodes = names.map((name, at) => ({ role: "button", name, element: at + 1 }));
  const snapshot = { document: 1, address, title: "Cart", nodes };
  return { type: "eyesOn", tab, window: 1, position: tab, capturedAt: Date.now(), snapshot };
}
const mirror = (profile, library) => ({ type: "mirror", profile, library });
const notes = (text) => ({ notes: [{ id: 1, text, look: "pin", page: CART, madeAt: 1 }] });

let scratch, helpers;
const start = (env, under) => helpers[helpers.push(new Helper(scratch, env, under)) - 1];
const exists = (name) => fs.existsSync(dataFile(scratch, name));
const mode = (name) => fs.statSync(dataFile(scratch, name)).mode & 0o777;
const log = () => fs.readFileSync(dataFile(scratch, "helper.log"), "utf8");
const noticesOf = (helper) =>
  [...helper.output.matchAll(/"type":"notice","notice":\{"kind":"(\w+)/g)].map(([, kind]) => kind);

function inScratch() {
  beforeEach(() => void ([scratch, helpers] = [createScratch(), []]));
  afterEach(async () => {
    await Promise.all(helpers.map((helper) => helper.close()));
    scratch.remove();
  });
}

describe("Eyes and shared notes", () => {
  let agent;
  inScratch();
  beforeEach(async () => void (agent = await Agent.start(scratch)));
  afterEach(() => agent.close());

  async function pageAfter(change, args) {
    const { revision } = await agent.page(args);
    await change();
    return (await agent.page({ ...args, since: revision, wait_seconds: 30 })).text;
  }
  const notesShow = (pattern) => until(`notes with ${pattern}`, async () => pattern.test((await agent.notes()).text));

  test("a page is shown, changed and hidden, in a private file", async () => {
    assert.match((await agent.page()).text, /never set up/);
    const helper = start();
    await helper.change();
    assert.match((await agent.page()).text, /^Eyes is off/);
    assert.match(await pageAfter(() => helper.send(eyesOn(7, "Pay"))), /^Eyes is on: tab 7[^]*button "Pay"/);
    assert.deepEqual([mode(""), mode("eyes.json")], [0o700, 0o600]);
    assert.match(await pageAfter(() => helper.send(eyesOn(7, "Paid"))), /Changed[^]*button "Paid"/);
    assert.match(await pageAfter(() => helper.send({ type: "eyesOff", tab: 7 })), /^Eyes is off/);
    await until("the file to go", () => !exists("eyes.json"));
  });

  test("a helper that ends takes its own pages away, and one that is killed reads as off", async () => {
    const [first, second] = [start(), start()];
    await pageAfter(() => first.send(eyesOn(1, "First")));
    second.send(eyesOn(2, "Second"));
    await until("both tabs", async () => /Also lent/.test((await agent.page()).text));
    await first.close();
    assert.doesNotMatch(JSON.stringify(readData(scratch, "eyes.json")), /First/);

    assert.match(await pageAfter(() => second.child.kill("SIGKILL")), /^Eyes is off/);
    assert.ok(exists("eyes.json"));
    await start().close();
    assert.deepEqual(fs.readdirSync(dataFile(scratch, "")).sort(), ["eyes.json.lock", "helper.log"]);
  });

  test("notes are mirrored, outlast the helper, and go when sharing is switched off", async () => {
    const helper = start();
    helper.send(mirror("work", notes("Too narrow")));
    helper.send(mirror("work", notes("Too wide")));
    await helper.close();
    assert.match((await agent.notes()).untrusted, /^note 1: .*\n {2}says: "Too wide"/);
    assert.equal(mode("notes.json"), 0o600);
    const printed = spawnSync(path.join(BIN, "browser-guide"), ["notes"], { env: scratch.env, encoding: "utf8" });
    assert.match(printed.stdout, /says: "Too wide"/);

    const next = start();
    next.send(mirror("", notes("Nobody's")));
    assert.match((await next.through("refused")).at(-1).reason, /profile/);
    next.send(mirror("work"));
    await notesShow(/^Sharing is off/);
    assert.ok(!exists("notes.json"));
  });

  test("the copy of a profile that has gone is deleted by a command", async () => {
    const helper = start();
    helper.send(mirror("gone", { notes: [{ ...notes("Theirs").notes[0], isImported: true }] }));
    await helper.close();
    assert.match((await agent.notes()).untrusted, /says: "Theirs"\n {2}imported: /);
    const clear = () => spawnSync(path.join(BIN, "browser-guide"), ["notes", "--clear"], { env: scratch.env });
    assert.match(String(clear().stdout), /^Deleted/);
    assert.match((await agent.notes()).text, /^Sharing is off/);
    assert.match(String(clear().stdout), /^Nothing is shared/);
  });

  test("a new install ends the copy of the one before it, and agents never see a backup", async () => {
    const [removed, running] = [start(), start()];
    removed.send(mirror("removed", notes("Taken back")));
    removed.send({
      type: "backup",
      profile: "removed",
      library: JSON.stringify(notes("Private")),
      notes: 1,
      recordings: 0,
    });
    await removed.close();
    running.send(mirror("running", notes("Still shared")));
    await notesShow(/^2 notes/);
    const installed = start();
    installed.send({ type: "installed" });
    await installed.close();
    assert.match((await agent.notes()).text, /^1 note[^]*Still shared/);
    assert.deepEqual([exists("backup-removed.json"), agent.heard.includes("Private")], [true, false]);
  });

  test("on a full disk, a note that was deleted is no longer served", async () => {
    const roomy = start();
    roomy.send(mirror("work", notes("Deleted")));
    roomy.send(mirror("other", notes("Another profile's")));
    await roomy.close();
    assert.match((await agent.notes()).text, /Deleted/);
    const full = start({}, ["sh", "-c", `trap "" XFSZ; ulimit -f 0; exec "$0"`]);
    full.send(mirror("work", notes("Left")));
    assert.equal((await full.notice()).kind, "notesNotWritten");
    assert.doesNotMatch((await agent.notes()).text, /Deleted/);
  });

  test("neither the helper nor the server follows a link or waits on a pipe in the data folder", async () => {
    const outside = path.join(scratch.folder, "outside.json");
    const contents = JSON.stringify({ version: 1, sources: { work: notes("Outside") } });
    fs.writeFileSync(outside, contents);
    fs.mkdirSync(dataFile(scratch, ""), { recursive: true, mode: 0o755 });
    for (const name of ["notes.json", "helper.log"]) fs.symlinkSync(outside, dataFile(scratch, name));
    assert.equal(spawnSync("mkfifo", [dataFile(scratch, "settings.json")]).status, 0);

    const { notice } = await start().change();
    assert.deepEqual(notice.problem, { kind: "disk", error: { kind: "notAFile" } });
    assert.match((await agent.notes()).text, /notes\.json couldn’t be used: it’s a link/);
    assert.deepEqual([fs.readFileSync(outside, "utf8"), mode("")], [contents, 0o700]);
  });

  test("a full library and a huge page get through, and none of either is logged", async () => {
    const helper = start();
    const images = [1, 2].map((at) => ({ page: `${CART}/${at}`, jpeg: `/9j/${"A".repeat(4 << 20)}`, at }));
    helper.send(mirror("work", { ...notes("CANARY"), images }));
    const names = Array.from({ length: 30_000 }, (_, at) => `CANARY order ${at}`);
    assert.match(await pageAfter(() => helper.send(eyesOn(7, ...names, "Archive"))), /Part 1 of \d+/);
    assert.match((await agent.page({ query: "archive" })).untrusted, /^match: button "Archive"/);
    assert.match((await agent.notes({ all: true })).words, /^1 note, 0 cue presses and 2 images/);
    await helper.close();
    assert.deepEqual([exists("eyes.json"), /CANARY|localhost/.test(log())], [false, false]);
  });

  test("a file that cannot be written gives one notice until it has worked again", async () => {
    const helper = start();
    const block = () => fs.mkdirSync(dataFile(scratch, "eyes.json.draft"), { recursive: true });
    block();
    for (const name of ["CANARY", "Two", "Three"]) {
      helper.send(eyesOn(7, name));
      // Writes are made in order, so the page has been tried once this note shows.
      helper.send(mirror("work", notes(name)));
      await notesShow(new RegExp(name));
    }
    fs.rmdirSync(dataFile(scratch, "eyes.json.draft"));
    assert.match(await pageAfter(() => helper.send(eyesOn(7, "Four"))), /"Four"/);
    await helper.change();
    assert.deepEqual(noticesOf(helper), ["pagesNotWritten"]);

    block();
    assert.match(await pageAfter(() => helper.send(eyesOn(7, "Five"))), /^Eyes is off/, "the old page is not shown");
    await until("a second notice", () => noticesOf(helper).length === 2);
    assert.match(log(), /eyes\.json couldn’t be used/);
    assert.doesNotMatch(log(), /CANARY/);
  });
});

describe("downloading the models from the panel", () => {
  let hub;
  inScratch();
  beforeEach(async () => void (hub = await startHub()));
  afterEach(() => hub.close());
  const startEmpty = () => start({ ...hub.env, BROWSER_GUIDE_MODELS: path.join(scratch.folder, "models") });
  /** What ends a download, without the progress before it. */
  const ending = async (helper) => (await helper.through("status")).slice(-3);

  test("it shows progress, runs once, names each failure and carries on from where it stopped", async () => {
    const helper = startEmpty();
    const { missingBytes } = await helper.change();
    assert.equal(Math.ceil(missingBytes / 1e6), 515);
    helper.send({ type: "pullModels" });
    const first = await hub.next();
    assert.match(first.url, /^\/openai\/whisper-base\/resolve\/\w{40}\/config\.json$/);
    assert.deepEqual(await helper.through("pulling"), [
      { type: "pulling", fetched: 0, total: missingBytes, isOver: false },
    ]);

    helper.send({ type: "pullModels" });
    assert.equal((await helper.change()).notice, undefined, "it answers meanwhile");
    let sent = 0;
    await until("progress", () => {
      first.send(1);
      sent++;
      return /"fetched":[1-9]/.test(helper.output);
    });
    first.end();
    (await hub.next()).refuse(404);
    const [{ notice }, last, status] = await ending(helper);
    assert.equal(notice.kind, "downloadStopped");
    assert.deepEqual([last.fetched, last.isOver, status.missingBytes, hub.count()], [sent, true, missingBytes, 2]);
    assert.equal(noticesOf(helper).length, 1);

    helper.send({ type: "pullModels" });
    const resumed = await hub.next();
    assert.equal(resumed.range, `bytes=${sent}-`);
    resumed.send(4000);
    await until("the checksum", () => noticesOf(helper)[1] === "downloadCorrupt");
  });

  test("only what is in use and missing counts", async () => {
    writeData(scratch, "settings.json", { speechModel: path.join(scratch.folder, "own.bin") });
    const helper = startEmpty();
    assert.equal(Math.ceil((await helper.change()).missingBytes / 1e6), 224);

    const model = path.join(scratch.folder, "models/granite-107m-int8.safetensors");
    fs.mkdirSync(path.dirname(model));
    fs.writeFileSync(model, "");
    fs.truncateSync(model, 111_763_627);
    helper.send({ type: "pullModels" });
    const [, last, status] = await ending(helper);
    assert.deepEqual([last.isOver, status.missingBytes, status.hasEmbeddings, hub.count()], [true, 0, true, 0]);
  });
});
