#!/usr/bin/env node
// Runs the binary in the package for this platform. It downloads nothing.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const { optionalDependencies } = require("./package.json");

function fail(cause, hint) {
  console.error(`error: ${cause}\n\nhint: ${hint}`);
  process.exit(1);
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const name = `browser-guide-${platform}`;
  if (!(name in optionalDependencies)) {
    const others = Object.keys(optionalDependencies).join(", ");
    fail(`this release has no build for ${platform}, only ${others}`, "build it from source with `./dev build`");
  }
  try {
    return require.resolve(`${name}/bin/browser-guide${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(
      `the package ${name}, which holds the programs, is not installed`,
      "install again without --omit=optional, and from files name both tarballs. On Linux it needs glibc",
    );
  }
}

const binary = findBinary();
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// An agent stops its server by a signal to this process.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`could not start ${binary}: ${error.code}`, "install the package again"));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
