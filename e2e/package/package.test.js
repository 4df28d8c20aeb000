/** Tests the files in `dist/packages/`. `./dev package` runs it, and `./dev test` does not. */

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";

import { unzipSync } from "fflate";

import { ROOT, TOOLS } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { IS_WINDOWS, tryInstalled } from "./installed.js";

const PACKAGES = path.join(ROOT, "dist/packages");
const MB = 1e6;
const OVERLAY_BAR = 4.5 * MB;
const PROGRAMS_BAR = 40 * MB;
const THIS_PLATFORM = `${process.platform}-${process.arch}`;

const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, "extension/static/manifest.json"), "utf8"));
const launcher = path.join(PACKAGES, `browser-guide-${version}.tgz`);
const tarball = (platform) => path.join(PACKAGES, `browser-guide-${platform}-${version}.tgz`);
const inLauncher = (file) => execFileSync("tar", ["-xOf", launcher, `package/${file}`], { encoding: "utf8" });
const { optionalDependencies, description } = JSON.parse(inLauncher("package.json"));
const platforms = Object.keys(optionalDependencies).map((name) => name.replace("browser-guide-", ""));

function assertWithin(t, what, files, bar) {
  const size = files.reduce((sum, file) => sum + fs.statSync(file).size, 0);
  const figure = `${what}: ${(size / MB).toFixed(2)} MB (bar: at most ${bar / MB})`;
  t.diagnostic(figure);
  assert.ok(size <= bar, figure);
}

function assertGuardPasses(extension) {
  const { status, stderr, error } = spawnSync(path.join(TOOLS, "forbidden-api-guard"), [extension], {
    encoding: "utf8",
    stdio: ["ignore", "inherit", "pipe"],
  });
  assert.equal(status, 0, error ?? stderr);
}

describe("the packages", () => {
  const scratch = createScratch();
  after(() => scratch.remove());
  const newFolder = (name) => fs.mkdtempSync(path.join(scratch.folder, `${name}-`));

  for (const platform of platforms) {
    test(`the package for ${platform} is small enough, and the guard passes its extension`, (t) => {
      const folder = newFolder(platform);
      execFileSync("tar", ["-xf", tarball(platform), "--strip-components=1"], { cwd: folder });
      const programs = fs.readdirSync(path.join(folder, "bin")).map((name) => path.join(folder, "bin", name));
      assert.equal(programs.length, 3);
      assertWithin(t, "the programs", programs, PROGRAMS_BAR);
      assertWithin(t, "overlay.wasm", [path.join(folder, "extension/worker/overlay.wasm")], OVERLAY_BAR);
      assertGuardPasses(path.join(folder, "extension"));
    });
  }

  test("the guard passes the zip for the store", () => {
    const folder = newFolder("store");
    const files = unzipSync(fs.readFileSync(path.join(PACKAGES, `browser-guide-extension-${version}.zip`)));
    // The guard knows no plain text, and nothing loads these two.
    const licences = ["LICENSE", "THIRD-PARTY-NOTICES.txt"];
    for (const [name, bytes] of Object.entries(files).filter(([name]) => !licences.includes(name))) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), bytes);
    }
    assertGuardPasses(folder);
  });

  test("npm gets a description in words, and a README with no link into the repository", () => {
    assert.doesNotMatch(description, /__MSG/);
    assert.doesNotMatch(inLauncher("README.md"), /\]\((?!https:)/);
  });

  const skip = !platforms.includes(THIS_PLATFORM) && `no package is for ${THIS_PLATFORM}`;
  test("it installs with npx, and answers a question", { skip }, async () => {
    const npm = { npm_config_cache: newFolder("npm"), npm_config_update_notifier: "false" };
    const npx = ["--offline", "--yes", "--package", launcher, "--package", tarball(THIS_PLATFORM)];
    await tryInstalled(scratch, (init, options) =>
      execFileSync("npx", [...npx, "browser-guide", "init", ...init], {
        ...options,
        env: { ...options.env, ...npm },
        shell: IS_WINDOWS,
      }),
    );
  });
});
