/**
 * The controls of the gallery's apps that have the right role and a name that a person would use.
 *
 * Counted is each control in `e2e/gallery/controls/`, whose labels are model-labelled. One is right when a line of
 * the snapshot on it has an accepted role, and an accepted phrase in a name, label, hint or icon that is not mostly
 * class names. A control that the snapshot lacks counts against us.
 *
 * Not counted is what has no words but a value, which we withhold: a calendar's days, and suggestions under a field.
 * Phantoms, which the snapshot offers as controls and which match no label, are a figure of their own. So are
 * extras: further controls that it offers within one that is right.
 */

import { parseArgs } from "node:util";

import { build } from "../gallery/build.ts";
import { serve } from "../harness/server.ts";
import { BAR, percentRight } from "./support/gallery/score.ts";
import { type Control, LABELLED_APPS, survey } from "./support/gallery/survey.ts";
import { withGuide } from "./support/reader.ts";
import { judge, printTable, refuse } from "./support/report.ts";

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: "boolean" } } });
const chosen = positionals.map(
  (name) =>
    LABELLED_APPS.find((app) => app === name) ??
    refuse(`the gallery has no app called ${name}`, `gallery [${LABELLED_APPS.join("|")}]... [--list]`),
);
const server = await serve(await build());
const apps = await withGuide(async (guide) => {
  const done = [];
  for (const app of chosen.length > 0 ? chosen : LABELLED_APPS) {
    done.push({ app, ...(await survey(guide, app, server.url(`${app}.html`))) });
  }
  return done;
}).finally(() => {
  server.close();
});

const wrong = (controls: Control[]): Control[] => controls.filter(({ verdict }) => verdict !== "right");

for (const { app, controls, phantoms, extras } of flags.list ? apps : []) {
  for (const { view, verdict, roles, names, lines, markup } of wrong(controls)) {
    const wanted = `${roles.join("|")} "${names.join("|")}"`;
    console.log([app, view, verdict, wanted, lines.join("; ") || "nothing", markup].join("\t"));
  }
  for (const [kind, findings] of Object.entries({ phantom: phantoms, extra: extras })) {
    for (const { view, lines, markup } of findings) {
      console.log([app, view, kind, "nothing", lines.join("; "), markup].join("\t"));
    }
  }
}
printTable([
  ["app", "controls", "wrong", "% right", "phantoms", "extras"],
  ...apps.map(({ app, controls, phantoms, extras }) => [
    app,
    String(controls.length),
    String(wrong(controls).length),
    percentRight(controls).toFixed(1),
    String(phantoms.length),
    String(extras.length),
  ]),
]);
const all = apps.flatMap(({ controls }) => controls);
const kinds = wrong(all).map(({ verdict }) => verdict);
console.log();
printTable([
  ["kind of miss", "controls"],
  ...[...new Set(kinds)].sort().map((kind) => [kind, String(kinds.filter((other) => other === kind).length)]),
]);
console.log(`\nphantoms: ${String(apps.flatMap(({ phantoms }) => phantoms).length)}`);
console.log(`extras: ${String(apps.flatMap(({ extras }) => extras).length)}`);
const figure = percentRight(all);
judge(`role and name are right: ${figure.toFixed(1)}% of ${String(all.length)}`, `${String(BAR)}%`, figure >= BAR);
