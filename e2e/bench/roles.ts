/**
 * The role and name of each control, against Chromium's own accessibility tree.
 *
 * Counted are Chromium's controls, and any other element whose markup we take for a control. One agrees when
 * both sides give it the same role and the same name, apart from white space and characters that are no text,
 * such as an icon font's glyphs. A control that we leave out because nobody can see it counts against us.
 *
 * Not counted, and listed apart, is what the two cannot agree on: the options inside a field, which we never
 * read, and what we offer that Chromium gives no control's role. The figure with nothing excused is printed too.
 */

import { parseArgs } from "node:util";

import { serve } from "../harness/server.ts";
import { CONTROL_ROLES, type Described, type Pair, agrees, pairedControls } from "./support/controls.ts";
import { pagesIn } from "./support/pages.ts";
import { withGuide } from "./support/reader.ts";
import { judge, printTable } from "./support/report.ts";

const BAR = 98;

/** Why there is nothing to compare, if that is so. */
function excuse({ ours, theirs, traits }: Pair): string | undefined {
  if (!ours) return traits.includes("partOfField") ? "what a field holds is never read" : undefined;
  if (theirs?.ignored.some((reason) => reason.startsWith("ariaHidden"))) return "seen, but hidden from screen readers";
  if (theirs?.ignored.includes("notRendered") && traits.includes("labelled")) return "a label stands in for its input";
  const isTheirs = theirs !== undefined && CONTROL_ROLES.has(theirs.role);
  return isTheirs || traits.includes("declared") ? undefined : "can be pressed or typed in, with no role to say so";
}

function difference({ ours, theirs, traits }: Pair): string {
  if (!ours) return traits.includes("unseen") ? "we leave it out, since nobody can see it" : "we miss it";
  if (!theirs || theirs.ignored.length > 0 || !CONTROL_ROLES.has(theirs.role)) return "Chromium has no such control";
  if (ours.role !== theirs.role) return "another role";
  if (ours.name.includes("•••")) return "we mask a part of the name";
  return ours.name.endsWith("…") && theirs.name.startsWith(ours.name.slice(0, -1)) ? "we cut the name" : "another name";
}

function kindOf(pair: Pair): string {
  const reason = excuse(pair);
  return reason ? `not counted: ${reason}` : difference(pair);
}

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: "boolean" } } });
const { folder, files } = pagesIn(positionals.at(0), "roles DIR [--list]");
const server = await serve(folder);
const pages = await withGuide(async (guide) => {
  const done = [];
  for (const file of files)
    done.push({ file, pairs: await pairedControls(guide, server.url(encodeURIComponent(file))) });
  return done;
}).finally(() => {
  server.close();
});

const differing = (pairs: Pair[]): Pair[] => pairs.filter((pair) => !agrees(pair));
const counted = (pairs: Pair[]): Pair[] => pairs.filter((pair) => agrees(pair) || !excuse(pair));
const percent = (pairs: Pair[], holds = agrees): number => (100 * pairs.filter(holds).length) / pairs.length;
const show = (side?: Described): string => (side ? `${side.role} ${JSON.stringify(side.name)}` : "nothing");

for (const { file, pairs } of flags.list ? pages : []) {
  for (const pair of differing(pairs)) {
    console.log([file, kindOf(pair), show(pair.ours), show(pair.theirs), pair.markup].join("\t"));
  }
}
printTable([
  ["page", "counted", "differ", "% agree", "not counted"],
  ...pages.map(({ file, pairs }) => [
    file,
    String(counted(pairs).length),
    String(differing(counted(pairs)).length),
    counted(pairs).length > 0 ? percent(counted(pairs)).toFixed(1) : "-",
    String(pairs.length - counted(pairs).length),
  ]),
]);
const all = pages.flatMap((page) => page.pairs);
const kinds = differing(all).map(kindOf);
console.log();
printTable([
  ["kind of difference", "controls"],
  ...[...new Set(kinds)].sort().map((kind) => [kind, String(kinds.filter((other) => other === kind).length)]),
]);
const exactly = (pair: Pair): boolean => agrees(pair) && pair.ours?.name === pair.theirs?.name;
console.log(`\nwith nothing excused, glyphs included: ${percent(all, exactly).toFixed(1)}% of ${String(all.length)}`);
const figure = percent(counted(all));
judge(`role and name agree: ${figure.toFixed(1)}% of ${String(counted(all).length)}`, `${String(BAR)}%`, figure >= BAR);
