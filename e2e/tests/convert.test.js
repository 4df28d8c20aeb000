import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { parse } from "@puppeteer/replay";

import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { startDjango } from "../support/django.js";
import { runPlaywrightFile, runRecorderFile } from "../support/runners.js";

const RECORDED = JSON.stringify({
  title: "Find tea",
  steps: [
    { type: "navigate", url: "https://shop.example/" },
    { type: "change", selectors: [['aria/Search[role="searchbox"]'], ["#q"]], value: "typed in private" },
    { type: "click", selectors: [['aria/Go[role="button"]'], ["#go"]], offsetX: 1, offsetY: 1 },
  ],
});

/** Signs in, adds a group in a tab that the person opened from a link, and then one in the first tab. */
function addingGroups(url) {
  const [login, home, form] = ["login/", "", "auth/group/add/"].map((page) => `${url}/admin/${page}`);
  const target = (role, name, css) => ({ role, name, twins: role === "link" ? 1 : 0, selector: { css: [css] } });
  const add = { do: "click", page: home, target: target("link", "Add", ".model-group .addlink") };
  const save = (parameter, tab) => [
    { do: "type", parameter, tab, page: form, target: target("textbox", "Name:", "#id_name") },
    { do: "click", tab, page: form, navigates: true, target: target("button", "Save", "[name=_save]") },
  ];
  return JSON.stringify({
    format: "browser-guide/guide",
    version: 1,
    title: "Add groups",
    parameters: [
      { name: "user" },
      { name: "password", secret: true },
      { name: "first", example: `"Éditeurs" (1)` },
      { name: "second", example: "Readers" },
    ],
    steps: [
      { do: "open", page: login },
      { do: "type", parameter: "user", page: login, target: { role: "textbox", name: "Username:" } },
      { do: "type", parameter: "password", page: login, target: { id: "id_password" } },
      { do: "press", key: "Enter", page: login, navigates: true },
      { ...add, opensTab: 1 },
      { do: "switch", tab: 1, page: form },
      ...save("first", 1),
      { do: "switch", page: home },
      { ...add, navigates: true },
      ...save("second", 0),
    ],
  });
}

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

  test("writes files that Puppeteer and Playwright run to the same end", async (t) => {
    const django = await startDjango(scratch.folder);
    t.after(django.stop);
    const written = (format, ...values) => {
      const file = path.join(scratch.folder, format);
      const params = [`user=${django.user}`, ...values].flatMap((value) => ["--param", value]);
      fs.writeFileSync(file, convert(addingGroups(django.url), "-", "--to", format, ...params).stdout);
      return file;
    };
    await runRecorderFile(written("recorder", `password=${django.password}`), scratch);
    assert.deepEqual(django.groups(), [`"Éditeurs" (1)`, "Readers"]);
    django.reset();
    assert.deepEqual(django.groups(), []);
    await runPlaywrightFile(written("playwright"), scratch, { PARAM_PASSWORD: django.password });
    assert.deepEqual(django.groups(), [`"Éditeurs" (1)`, "Readers"]);
  });
});
