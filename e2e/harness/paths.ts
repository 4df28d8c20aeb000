/** Where the build under test is, and the programs that run it. */

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const { BROWSER_GUIDE_BUILD: chosen } = process.env;
/** `dist/` is the quick build. `BROWSER_GUIDE_BUILD=dist/optimised` chooses the one that `./dev package` packed. */
export const BUILD = chosen ? path.resolve(chosen) : path.join(ROOT, "dist");
export const EXTENSION = path.join(BUILD, "extension");
export const BIN = path.join(BUILD, "bin");
if (chosen && !fs.existsSync(EXTENSION)) {
  throw new Error(`BROWSER_GUIDE_BUILD names ${BUILD}, which holds no build. \`./dev package\` writes dist/optimised.`);
}

export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
/** Where cargo puts the tools that do not ship, such as `find-lab`. */
export const TOOLS = path.join(TARGET, "release");

const CACHE = process.platform === "darwin" ? "Library/Caches" : ".cache";
/** The one folder outside the scratch home that a run uses. It is only read. */
export const MODELS = path.resolve(
  process.env.BROWSER_GUIDE_MODELS ?? path.join(os.homedir(), CACHE, "browser-guide/models"),
);

export function chromium(): string {
  const names = process.env.CHROME ? [process.env.CHROME] : ["chromium", "chromium-browser"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => path.resolve(folder, name)))
    .find((file) => fs.existsSync(file));
  if (!found) throw new Error("Chromium was not found. Install it, or set CHROME to its path.");
  return found;
}
