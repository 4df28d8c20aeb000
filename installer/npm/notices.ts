/** The licences of all that is linked into a package, from cargo's own data. */

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { ROOT } from "./paths.ts";
import { PROGRAMS } from "./platforms.ts";

interface Crate {
  readonly name: string;
  readonly version: string;
  readonly license: string | null;
  readonly authors: string[];
  /** Absent for our own. */
  readonly source: string | null;
  readonly manifest_path: string;
}

/** Something that is shipped, and the texts that must go with it. */
export interface Part {
  readonly title: string;
  readonly texts: string[];
}

const LICENCE_FILE = /^(licen[cs]e|unlicense|copying|copyright|notice)(?!.*\.rs$)/i;
/** Deep enough for the C libraries that crates carry, such as `whisper.cpp/` and `opus/`. */
const DEEPEST = 3;
const NOT_LINKED = /^(tests?|test_?data|examples|benches)$/;
const RULE = "=".repeat(79);

const MODELS = `No model is in this package. When asked to, it downloads these from the Hugging Face Hub and
converts them on your computer. Each is under the licence on its own page there:
  openai/whisper-tiny, openai/whisper-base and openai/whisper-small
  ibm-granite/granite-embedding-107m-multilingual
Find's adapter and word vectors were trained from the last of these (Apache-2.0, by IBM), partly on
LibreOffice's help (MPL-2.0) and on the tags of Lucide's icons (ISC).`;
const DATA = `The word vectors were trained from ibm-granite/granite-embedding-107m-multilingual (Apache-2.0, by IBM),
partly on LibreOffice's help (MPL-2.0), the tags of Lucide's icons (ISC) and SCOWL's list of words.
Icons are recognised by the names and hashes, with no drawing, of those in Material Icons (Apache-2.0)
and in MUI, Element Plus, Radix, Heroicons and Phosphor (MIT).`;

const cargo = (...words: string[]): string =>
  execFileSync("cargo", [...words, "--locked"], { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });
const read = (file: string): string => fs.readFileSync(file, "utf8").replaceAll("\r", "").trim();

/** `selection` is the one that the build uses, since packages that are built together share features. */
function linked(target: string, selection: string[], roots: string[]): Crate[] {
  const tree = cargo("tree", ...selection, "--target", target, "--edges=normal,no-proc-macro", "--prefix=depth");
  const needs = new Map<string, string[]>();
  const above: string[] = [];
  for (const [, depth, id = ""] of tree.matchAll(/^(\d+)(\S+ v\S+)/gm)) {
    above[Number(depth)] = id;
    needs.set(id, needs.get(id) ?? []);
    needs.get(above[Number(depth) - 1] ?? "")?.push(id);
  }
  const reached = new Set([...needs.keys()].filter((id) => roots.some((root) => id.startsWith(`${root} `))));
  if (reached.size !== roots.length) throw new Error(`cargo does not list each of ${roots.join(", ")}.`);
  for (const id of reached) for (const needed of needs.get(id) ?? []) reached.add(needed);
  const metadata = cargo("metadata", "--format-version=1", "--filter-platform", target);
  const { packages } = JSON.parse(metadata) as { packages: Crate[] };
  return packages.filter(({ name, version, source }) => source !== null && reached.has(`${name} v${version}`));
}

function licenceFiles(folder: string, depth = 0): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory())
      return depth < DEEPEST && !NOT_LINKED.test(entry.name) ? licenceFiles(file, depth + 1) : [];
    return LICENCE_FILE.test(entry.name) || /^licen[cs]es$/i.test(path.basename(folder)) ? [file] : [];
  });
}

/** For a crate that names its licence and ships no copy of it. */
function withStandardText({ name, authors, license }: Crate, title: string): Part {
  const holders = authors.map((author) => author.replace(/\s*<.*/, "")).join(", ") || `the authors of ${name}`;
  const offers = (id: string): boolean => license?.split(/ OR |\//).includes(id) ?? false;
  const file = offers("MIT") ? "installer/npm/mit.txt" : offers("Apache-2.0") ? "LICENSE" : undefined;
  const elsewhere = `Its terms are at https://spdx.org/licenses/ under ${license ?? name}, and its source at the address above.`;
  return { title: `${title}, copyright ${holders}`, texts: [file ? read(path.join(ROOT, file)) : elsewhere] };
}

function partsOf(crate: Crate): Part[] {
  const folder = path.dirname(crate.manifest_path);
  const title = `${crate.name} ${crate.version} (${crate.license ?? "see its text"})`;
  const source = `https://crates.io/crates/${crate.name}/${crate.version}`;
  // Where the GPL is one of two choices, the other is taken.
  const isDeclined = (file: string): boolean => path.basename(file).includes("GPL") && title.includes(" OR GPL");
  const files = licenceFiles(folder)
    .filter((file) => !isDeclined(file))
    .sort();
  const own = files.filter((file) => path.dirname(file) === folder);
  const carried = files.filter((file) => !own.includes(file));
  return [
    own.length > 0
      ? { title: `${title}, ${source}`, texts: own.map(read) }
      : withStandardText(crate, `${title}, ${source}`),
    ...carried.map((file) => ({ title: `${path.relative(folder, file)}, in ${crate.name}`, texts: [read(file)] })),
  ];
}

export function extensionParts(): Part[] {
  const roots = ["guide-overlay", "guide-panel"];
  const selection = roots.flatMap((root) => ["-p", root]);
  return [
    { title: "Data", texts: [DATA] },
    { title: "The Rust standard library (MIT OR Apache-2.0)", texts: [read(path.join(ROOT, "LICENSE"))] },
    ...linked("wasm32-unknown-unknown", selection, roots).flatMap(partsOf),
  ];
}

export function programParts(target: string): Part[] {
  const selection = ["--workspace", "--exclude", "xtask", "--exclude", "guide-panel"];
  return [{ title: "Models", texts: [MODELS] }, ...linked(target, selection, PROGRAMS).flatMap(partsOf)];
}

/** Each text is given once, under all that it covers. */
export function notices(parts: Part[]): string {
  const groups = new Map<string, { text: string; titles: Set<string> }>();
  for (const { title, texts } of parts) {
    for (const text of texts) {
      const words = text.replaceAll(/\s+/g, " ");
      const group = groups.get(words) ?? { text, titles: new Set() };
      groups.set(words, group);
      group.titles.add(title);
    }
  }
  const sections = [...groups.values()].map(({ text, titles }) => [RULE, ...titles, RULE, "", text].join("\n"));
  return ["Browser Guide includes the following work of others.", ...sections].join("\n\n") + "\n";
}
