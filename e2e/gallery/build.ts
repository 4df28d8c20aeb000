/** Bundles each app, with all that it loads, into `target/gallery/`. */

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

import { ROOT } from "../harness/paths.ts";
import { ICONS, TEXT } from "./shared/content.ts";

const SOURCE = path.join(ROOT, "e2e/gallery");
const OUT = path.join(ROOT, "target/gallery");

const filesIn = (folder: string): string[] =>
  fs.readdirSync(path.join(SOURCE, folder)).map((file) => path.join(folder, file));

const page = (app: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${TEXT.heading} - ${TEXT.product}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${app}.css">
<script type="module" src="${app}.js"></script>
<div id="app"></div>
</html>
`;

function fingerprint(): string {
  const hash = createHash("sha256");
  for (const file of ["build.ts", "package-lock.json", "tsconfig.json", ...filesIn("apps"), ...filesIn("shared")]) {
    hash.update(file).update(fs.readFileSync(path.join(SOURCE, file)));
  }
  return hash.digest("hex");
}

/** Gives the folder, in which `APP.html` is each app's page. Does nothing while no source has changed. */
export async function build(): Promise<string> {
  const [stamp, wanted] = [path.join(OUT, "sources.sha256"), fingerprint()];
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === wanted) return OUT;
  if (!fs.existsSync(path.join(SOURCE, "node_modules"))) {
    throw new Error("The gallery's packages are missing. Run `./dev test`, which installs them.");
  }
  const esbuild = await import("esbuild");
  const entryPoints = filesIn("apps").filter((file) => /\.tsx?$/.test(file));
  await esbuild.build({
    absWorkingDir: SOURCE,
    entryPoints,
    outdir: OUT,
    bundle: true,
    format: "esm",
    minify: true,
    define: {
      "process.env.NODE_ENV": '"production"',
      __VUE_OPTIONS_API__: "true",
      __VUE_PROD_DEVTOOLS__: "false",
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
    },
  });
  for (const { name } of entryPoints.map((file) => path.parse(file))) {
    fs.writeFileSync(path.join(OUT, `${name}.html`), page(name));
  }
  for (const icon of Object.values(ICONS)) {
    fs.cpSync(path.join(SOURCE, `node_modules/bootstrap-icons/icons/${icon}.svg`), path.join(OUT, `icons/${icon}.svg`));
  }
  fs.writeFileSync(stamp, wanted);
  return OUT;
}
