/** Turns a build into the npm packages, and the zip for the Web Store. */

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { zipSync } from "fflate";

import { checkLibraries } from "./libraries.ts";
import { extensionParts, notices, programParts, type Part } from "./notices.ts";
import { ROOT } from "./paths.ts";
import { PROGRAMS, TARGETS } from "./platforms.ts";

const NAME = "browser-guide";
const NOTICES = "THIRD-PARTY-NOTICES.txt";
const LICENCE = path.join(ROOT, "LICENSE");
/** Any fixed time will do: it makes the same build give the same zip. */
const ZIP_TIME = new Date(2020, 0, 1);

const { values: flags } = parseArgs({
  options: { build: { type: "string" }, out: { type: "string" }, binaries: { type: "string" } },
});
const { build, out, binaries } = flags;
if (build === undefined || out === undefined) {
  console.error("error: --build and --out each need a folder\n\nhint: run `./dev package`");
  process.exit(2);
}
const [BIN, EXTENSION, OUT] = [path.resolve(build, "bin"), path.resolve(build, "extension"), path.resolve(out)];

const manifest = JSON.parse(fs.readFileSync(path.join(EXTENSION, "manifest.json"), "utf8")) as {
  version: string;
  key?: string;
};
const { version } = manifest;
// The manifest has only a placeholder, which npm would show as it is.
const messages = JSON.parse(fs.readFileSync(path.join(EXTENSION, "_locales/en/messages.json"), "utf8")) as {
  description: { message: string };
};
const description = messages.description.message;

function writePackage(folder: string, fields: object, parts: Part[]): void {
  const json = JSON.stringify({ name: path.basename(folder), version, license: "Apache-2.0", ...fields }, null, 2);
  fs.writeFileSync(path.join(folder, "package.json"), `${json}\n`);
  fs.writeFileSync(path.join(folder, NOTICES), notices(parts));
  fs.copyFileSync(LICENCE, path.join(folder, "LICENSE"));
}

/** It has the shape of `dist/`, so that `init` finds its parts in the same way. */
function stagePlatform(folder: string, platform: string, binaries: string, parts: Part[]): void {
  const [system, cpu] = platform.split("-");
  fs.mkdirSync(path.join(folder, "bin"), { recursive: true });
  for (const program of PROGRAMS.map((name) => (system === "win32" ? `${name}.exe` : name))) {
    const [from, to] = [path.join(binaries, program), path.join(folder, "bin", program)];
    fs.copyFileSync(from, to);
    fs.chmodSync(to, 0o755);
    const warning = system === "linux" && checkLibraries(from);
    if (warning) console.error(`warning: ${warning}`);
  }
  fs.cpSync(EXTENSION, path.join(folder, "extension"), { recursive: true });
  const fields = { description: `Browser Guide's programs and extension for ${platform}`, os: [system], cpu: [cpu] };
  writePackage(folder, { ...fields, ...(system === "linux" && { libc: ["glibc"] }), preferUnplugged: true }, parts);
}

function stageLauncher(folder: string, platforms: string[], parts: Part[]): void {
  fs.mkdirSync(folder);
  fs.copyFileSync(path.join(ROOT, "installer/npm/launcher.cjs"), path.join(folder, "launcher.cjs"));
  fs.copyFileSync(path.join(ROOT, "installer/npm/README.md"), path.join(folder, "README.md"));
  // Only those that were packed. Any other name could be somebody else's package.
  const optionalDependencies = Object.fromEntries(platforms.map((platform) => [`${NAME}-${platform}`, version]));
  const fields = { description, bin: { [NAME]: "launcher.cjs" }, engines: { node: ">=18" }, optionalDependencies };
  writePackage(folder, fields, parts);
}

function filesUnder(folder: string): string[] {
  const names = fs.readdirSync(folder).sort();
  return names.flatMap((name) => {
    const file = path.join(folder, name);
    return fs.statSync(file).isDirectory() ? filesUnder(file) : [file];
  });
}

function storeZip(parts: Part[]): Uint8Array {
  const files = filesUnder(EXTENSION).map((file) => [path.relative(EXTENSION, file), fs.readFileSync(file)] as const);
  // The store refuses a manifest with `key`, and gives the extension an id of its own.
  const keyless = JSON.stringify({ ...manifest, key: undefined }, null, 2);
  const added = { "manifest.json": Buffer.from(keyless), LICENSE: fs.readFileSync(LICENCE) };
  return zipSync(
    { ...Object.fromEntries(files), ...added, [NOTICES]: Buffer.from(notices(parts)) },
    { mtime: ZIP_TIME },
  );
}

function checkVersion(): void {
  const crates = /^version = "(.+)"/m.exec(fs.readFileSync(path.join(ROOT, "Cargo.toml"), "utf8"))?.[1] ?? "unknown";
  if (crates !== version)
    throw new Error(`The extension is ${version} and Cargo.toml says ${crates}. Make them agree.`);
}

function pack(staging: string): void {
  checkVersion();
  const platforms = binaries === undefined ? [`${process.platform}-${process.arch}`] : fs.readdirSync(binaries).sort();
  if (platforms.length === 0) throw new Error("--binaries needs a folder for each platform, such as linux-x64.");

  const inExtension = extensionParts();
  const everything = platforms.flatMap((platform) => {
    const target = TARGETS[platform];
    if (!target) throw new Error(`${platform} is not one of ${Object.keys(TARGETS).join(", ")}.`);
    const parts = [...programParts(target), ...inExtension];
    const from = binaries === undefined ? BIN : path.join(binaries, platform);
    stagePlatform(path.join(staging, `${NAME}-${platform}`), platform, from, parts);
    return parts;
  });
  stageLauncher(path.join(staging, NAME), platforms, everything);

  fs.mkdirSync(OUT, { recursive: true });
  const folders = fs.readdirSync(staging).map((name) => path.join(staging, name));
  const options = ["--offline", "--ignore-scripts", "--loglevel=error", "--pack-destination", OUT];
  const tarballs = execFileSync("npm", ["pack", ...options, ...folders], { cwd: staging, encoding: "utf8" });
  const zip = `${NAME}-extension-${version}.zip`;
  fs.writeFileSync(path.join(OUT, zip), storeZip(inExtension));
  for (const name of [...tarballs.trim().split("\n"), zip]) console.log(path.join(OUT, name));
}

const staging = fs.mkdtempSync(path.join(os.tmpdir(), `${NAME}-packages-`));
try {
  pack(staging);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
} finally {
  fs.rmSync(staging, { recursive: true });
}
