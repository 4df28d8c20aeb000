/**
 * Writes the table by which `crates/page/src/snapshot/outlines.rs` names an icon, from libraries whose markup has no
 * name. It holds names and hashes, and no drawing.
 *
 *     npm ci --prefix tools/icons --legacy-peer-deps && node --import tsx tools/icons/make.ts
 */

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const TABLE = path.join(HERE, "../../crates/page/src/snapshot/outlines.bin");
/** As in `outlines.rs`, and in the probe's `attributes.ts`. */
const HASHED = 400;
const MOST_PATHS = 12;

type Icon = readonly [name: string, source: string];

function folder(name: string, kept: RegExp): Icon[] {
  const place = path.join(HERE, "node_modules", name);
  const files = fs.readdirSync(place).filter((file) => kept.test(file));
  return files.sort().map((file) => [path.parse(file).name, fs.readFileSync(path.join(place, file), "utf8")]);
}

function radix(): Icon[] {
  const bundle = fs.readFileSync(path.join(HERE, "node_modules/@radix-ui/react-icons/dist/react-icons.esm.js"), "utf8");
  return bundle.split(/^var (?=\w+Icon = )/m).map((part) => [/^\w*(?=Icon )/.exec(part)?.[0] ?? "", part]);
}

const svg = /\.svg$/;
const icons: Icon[] = [
  ...folder("@mui/icons-material", /^[A-Z]\w+(?<!TwoTone|Sharp)\.mjs$/),
  ...["filled", "outlined"].flatMap((style) => folder(`@material-design-icons/svg/${style}`, svg)),
  ...folder("@element-plus/icons-svg", svg),
  ...radix(),
  ...["24/outline", "24/solid", "20/solid", "16/solid"].flatMap((style) => folder(`heroicons/${style}`, svg)),
  ...folder("@phosphor-icons/core/assets/regular", svg),
];

function hashOf(source: string): number | undefined {
  const paths = Array.from(source.matchAll(/\bd(?:=|: )"([^"]+)"/g), (match) => match[1]).slice(0, MOST_PATHS);
  const counted = Buffer.from(paths.join("").replaceAll(/[\s,zZ]/g, "")).subarray(0, HASHED);
  if (counted.length === 0) return undefined;
  return counted.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
}

function wordsOf(name: string): string {
  const words = name.replaceAll(/([a-z])([A-Z\d])/g, "$1 $2").toLowerCase();
  return words.replaceAll(/[-_]/g, " ").replace(/( (outlined|outline|rounded|filled))+$/, "");
}

/** One drawing may have several names. Each is a word that a person might use, so the two shortest are kept. */
const namesOf = new Map<number, Set<string>>();
for (const [name, source] of icons) {
  const hash = hashOf(source);
  if (hash !== undefined && name) namesOf.set(hash, (namesOf.get(hash) ?? new Set()).add(wordsOf(name)));
}
const hashesOf = new Map<string, number[]>();
for (const [hash, names] of namesOf) {
  const shortest = [...names].sort((one, other) => one.length - other.length || one.localeCompare(other, "en"));
  const name = [...new Set(shortest.slice(0, 2).flatMap((words) => words.split(" ")))].join(" ");
  hashesOf.set(name, [...(hashesOf.get(name) ?? []), hash]);
}

const records = [...hashesOf].sort(([one], [other]) => one.localeCompare(other, "en"));
const bytes = records.flatMap(([name, hashes]) => [
  Buffer.from([name.length, ...Buffer.from(name), hashes.length]),
  Buffer.from(Uint32Array.from(hashes).buffer),
]);
fs.writeFileSync(TABLE, Buffer.concat(bytes));
console.log(
  `${String(namesOf.size)} outlines of ${String(records.length)} names: ${String(fs.statSync(TABLE).size)} bytes`,
);
