import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { parse } from "@puppeteer/replay";

import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";

const RECORDED = JSON.stringify({
  title: "Find tea",
  steps: [
    { type: "navigate", url: "https://shop.example/" },
    { type: "change", selectors: [['aria/Search[role="searchbox"]'], ["#q"]], value: "typed in private" },
    { type: "click", selectors: [['aria/Go[role="button"]'], ["#go"]], offsetX: 1, offsetY: 1 },
  ],
});

describe("convert", () => {
  let scratch, guide;
  const convert = (input, ...args) =>
    spawnSync(path.join(BIN, "browser-guide"), ["convert", ...args], {
      input,
      cwd: scratch.folder,
      env: scratch.env,
      encoding: "utf8",
    });
  function assertFails(input, args, message) {
    const { status, stdout, stderr } = convert(input, ...args, "--to", "plan");
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
    return stderr;
  }
  before(() => {
    scratch = createScratch();
    guide = convert(RECORDED, "-", "--to", "guide").stdout;
  });
  after(() => scratch.remove());

  test("prints the file alone, with notices on standard error", () => {
    const { status, stdout, stderr } = convert(RECORDED, "-", "--to", "guide");
    assert.deepEqual([status, JSON.parse(stdout).title, stdout.includes("private")], [0, "Find tea", false]);
    assert.match(stderr, /^note: What was typed in the file was left out/);
  });

  test("writes each format, with a parameter's value", () => {
    const as = (format) => convert(guide, "-", "--to", format, "--param", "search=a=b").stdout;
    assert.equal(parse(JSON.parse(as("recorder"))).steps.find(({ type }) => type === "change").value, "a=b");
    assert.match(as("plan"), /click.*button "Go"/);
    assert.match(as("playwright"), /@playwright\/test[^]*"a=b"/);
    assert.match(as("markdown"), /^# Find tea[^]*Go/);
  });

  test("lets a script delete only with --allow-risky", () => {
    const deleting = guide.replace('"Go"', '"Delete"');
    const [stopping, allowed] = [[], ["--allow-risky"]].map((flag) =>
      convert(deleting, "-", "--to", "playwright", ...flag),
    );
    assert.match(stopping.stdout, /Stopped before step 3/);
    assert.match(stopping.stderr, /Step 3 deletes.*--allow-risky/);
    assert.doesNotMatch(allowed.stdout + allowed.stderr, /Stopped|risky/);
  });

  test("refuses 15 MB of junk within 128 MB of memory", () => {
    const junk = (count) => `[${Array(count).fill('{"a":0}')}]`;
    const own = (kind) => `"format":"browser-guide/${kind}","version":1`;
    for (const [input, message] of [
      [`{"title":"Junk","steps":${junk(1_900_000)}}`, /more than 1000 steps/],
      [`{"title":"Junk","steps":[${Array(19_000).fill(junk(100))}]}`, /Step 1 /],
      [`{${own("guide")},"steps":${junk(1_900_000)}}`, /more than 1000 steps/],
      [`{${own("guide")},"steps":[{"do":"read","more":${junk(1_900_000)}}]}`, /Step 1 /],
      [`{${own("library")},"notes":${junk(1_900_000)}}`, /more than/],
    ]) {
      const command = ["-c", 'ulimit -d 131072; exec "$0" convert - --to plan', path.join(BIN, "browser-guide")];
      const { status, stderr } = spawnSync("sh", command, { input, env: scratch.env, encoding: "utf8" });
      assert.equal(status, 1, stderr);
      assert.match(stderr, message);
    }
  });

  test("reads a file as Windows saves it", () => {
    fs.writeFileSync(path.join(scratch.folder, "é.json"), `\ufeff${guide.replaceAll("\n", "\r\n")}`, "utf16le");
    assert.equal(convert("", "é.json", "--to", "guide").stdout, guide);
  });

  test("takes one recording of a library by its title", () => {
    const library = (...titles) => {
      const recordings = titles.map((title) => ({ ...JSON.parse(guide), title }));
      return JSON.stringify({ format: "browser-guide/library", version: 1, notes: [], recordings });
    };
    assert.equal(JSON.parse(convert(library("A", "B"), "-", "--to", "guide", "--title", "B").stdout).title, "B");
    assertFails(library("A", "B"), ["-"], /holds 2 recordings[^]*--title:\n +"A"\n +"B"/);
    assertFails(library("A"), ["-", "--title", "C"], /no recording is called "C"/);
    assertFails(library("A", "A"), ["-", "--title", "A"], /2 recordings are called "A"/);
    assertFails(library(), ["-"], /holds no recording/);
  });

  test("names what is wrong, and never repeats a value", () => {
    assertFails("", ["absent.json"], /could not read absent\.json[^]*hint:/);
    assertFails("{", ["-"], /not valid JSON at line 1/);
    assertFails("", ["/dev/zero"], /larger than 16 MB/);
    assertFails(guide, ["-", "--param", "size=1"], /no parameter named size.*search/);
    assert.doesNotMatch(assertFails(guide, ["-", "--param", "hunter2"], /NAME=VALUE/), /hunter2/);
    assert.equal(convert(guide, "-", "--to", "pdf").status, 2);
  });
});
