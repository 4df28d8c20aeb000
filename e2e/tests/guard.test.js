import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";

import { BIN, EXTENSION } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";

/** A module whose only content is one imported function. */
function importing(module, name) {
  const text = (value) => [value.length, ...Buffer.from(value)];
  const imports = [1, ...text(module), ...text(name), 0, 0];
  return Buffer.from([0, ...Buffer.from("asm"), 1, 0, 0, 0, 1, 4, 1, 0x60, 0, 0, 2, imports.length, ...imports]);
}

describe("the guard", () => {
  let scratch, copy;
  beforeEach(() => {
    scratch = createScratch();
    copy = path.join(scratch.folder, "extension");
    fs.cpSync(EXTENSION, copy, { recursive: true });
  });
  afterEach(() => scratch.remove());
  const run = (...args) =>
    spawnSync(path.join(BIN, "forbidden-api-guard"), args, { encoding: "utf8", cwd: scratch.folder });
  const guard = () => run("extension");
  const write = (file, contents) => fs.writeFileSync(path.join(copy, file), contents);
  const shipped = (file) => fs.readFileSync(path.join(EXTENSION, file), "utf8");
  function assertCaught(finding) {
    const { status, stdout } = guard();
    assert.match(stdout, finding);
    assert.equal(status, 1);
  }

  test("passes the shipped build, however its manifest was saved", () => {
    assert.equal(guard().status, 0);
    const reordered = Object.fromEntries(Object.entries(JSON.parse(shipped("manifest.json"))).reverse());
    write("manifest.json", "\ufeff" + JSON.stringify(reordered, null, "\t").replaceAll("\n", "\r\n"));
    assert.equal(guard().status, 0);
  });

  test("names the file and line of an act, and prints its report only for a build that passes", () => {
    assert.match(run("--report", "extension").stdout, /^\| `probe\/reveal\.js` .*scrollIntoView/m);
    const script = shipped("probe/read.js");
    write("probe/read.js", `${script}document.body.click();\n`);
    assertCaught(new RegExp(`^probe/read\\.js:${script.split("\n").length}: global document\\.body\\.click\\(\\): `));
    assert.doesNotMatch(run("--report", "extension").stdout, /\| Part \|/);
  });

  test("tells a folder that it cannot read from one that fails", () => {
    for (const name of ["missing", "extension/manifest.json"]) {
      const { status, stderr } = run(name);
      assert.match(stderr, /^error: could not read .*\n\nhint: /);
      assert.equal(status, 2);
    }
    fs.rmSync(path.join(copy, "manifest.json"));
    assertCaught(/manifest: it is missing/);
  });

  test("refuses any manifest key, permission or CSP source that is not listed", () => {
    const csp = (change) => (manifest) => {
      manifest.content_security_policy.extension_pages = change(manifest.content_security_policy.extension_pages);
    };
    const changes = [
      [(manifest) => manifest.permissions.push("debugger"), /manifest\.json:\d+: permissions = debugger: /],
      [(manifest) => (manifest.host_permissions = ["<all_urls>"]), /host_permissions/],
      [(manifest) => (manifest.optional_permissions = ["tabs"]), /optional_permissions/],
      [(manifest) => (manifest.content_scripts = [{ js: ["probe/main.js"] }]), /content_scripts/],
      [(manifest) => (manifest.web_accessible_resources = [{ resources: ["*"] }]), /web_accessible_resources/],
      [(manifest) => (manifest.externally_connectable = {}), /externally_connectable/],
      [(manifest) => (manifest.update_url = "https://updates.example/"), /update_url/],
      [(manifest) => (manifest.background.service_worker = "probe/main.js"), /service_worker = probe/],
      [(manifest) => (manifest.options_ui.page = "https://a.example/"), /options_ui\/page = https:/],
      [(manifest) => (manifest.options_ui.page = "panel/practice.html"), /options_ui\/page = panel\/practice/],
      [(manifest) => (manifest.chrome_url_overrides = { newtab: "panel/welcome.html" }), /chrome_url_overrides/],
      [(manifest) => (manifest.commands.next.global = true), /commands\/next\/global/],
      [(manifest) => (manifest.content_security_policy.sandbox = "sandbox"), /content_security_policy\/sandbox/],
      [(manifest) => delete manifest.content_security_policy, /CSP connect-src: the policy requires/],
      [csp((text) => text.replace("connect-src", "connect-src https:")), /CSP connect-src https:/],
      [csp((text) => text.replace(" 'script'", "")), /CSP require-trusted-types-for: the policy requires/],
      [csp((text) => `${text}; frame-src *`), /CSP frame-src/],
    ];
    for (const [change, finding] of changes) {
      const manifest = JSON.parse(shipped("manifest.json"));
      change(manifest);
      write("manifest.json", JSON.stringify(manifest, null, 2));
      assertCaught(finding);
    }
    write("manifest.json", "// a comment\n{}");
    assertCaught(/not plain JSON/);
  });

  test("refuses a Wasm import or module that is not listed, and one it cannot read", () => {
    write("worker/overlay.wasm", importing("env", "now"));
    assertCaught(/overlay\.wasm: import now from env/);
    write("panel/panel_bg.wasm", importing("./panel_bg.js", "__wbg_click_0123456789abcdef"));
    assertCaught(/panel_bg\.wasm: import click/);
    write("icons/16.png", importing("env", "now"));
    assertCaught(/16\.png: Wasm: the policy does not list this module/);
    write("worker/overlay.wasm", "not Wasm");
    assertCaught(/overlay\.wasm: Wasm: it cannot be read/);
  });
});
