/** Word errors on synthetic and human speech, beside whisper.cpp's defaults. `--count` is clips for each row. */

import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { type Clip, LANGUAGES, human, synthetic } from "./support/clips.ts";
import { options } from "./support/options.ts";
import { NAMES, QUESTIONS } from "./support/questions.ts";
import { judge, printTable } from "./support/report.ts";
import { startPeer, useModel } from "./support/whisper.ts";
import { errorRate, percent, wordErrors, words } from "./support/words.ts";

interface Result {
  readonly clip: Clip;
  readonly ours: string;
  readonly language: string;
  readonly theirs: string;
}

const { model, count } = options("voice-errors", 20);
const scratch = createScratch();

/** Every clip is primed with all the names, so a name that creeps into another question counts against us. */
async function transcribe({ file }: Clip): Promise<{ text: string; language: string }> {
  const flags = ["transcribe", file, "--json", "--words", NAMES.map(([name]) => name).join(",")];
  try {
    const { stdout } = await promisify(execFile)(path.join(BIN, "browser-guide"), flags, { env: scratch.env });
    return JSON.parse(stdout) as { text: string; language: string };
  } catch (error) {
    if (!String(error).includes("no speech was heard")) throw error;
    return { text: "", language: "" };
  }
}

const rows = new Map<string, Result[]>();
try {
  // Only its words are compared here, and one thread gives the same ones.
  const peer = startPeer(useModel(scratch, model), 1);
  const sets: [string, Clip[]][] = [
    ["Synthetic", QUESTIONS.slice(0, count).map((text, index) => synthetic(scratch, text, index))],
    [
      "Page words",
      NAMES.slice(0, count).map(([name, text, sound], at) => synthetic(scratch, text, at, text.replace(name, sound))),
    ],
    ...LANGUAGES.map((language): [string, Clip[]] => [`Human, ${language}`, human(scratch, language, count)]),
  ];
  for (const [name, clips] of sets) {
    const results: Result[] = [];
    for (const clip of clips) {
      const [{ text: ours, language }, { text: theirs }] = [await transcribe(clip), await peer.hear(clip)];
      if (wordErrors(ours, theirs) > 0) console.log(`said: ${clip.text}\n  ours: ${ours}\n  peer: ${theirs}`);
      results.push({ clip, ours, language, theirs });
    }
    rows.set(name, results);
  }
  peer.stop();
} finally {
  scratch.remove();
}

type Side = "ours" | "theirs";
const rate = (results: Result[], side: Side): number => errorRate(results.map((one) => [one.clip.text, one[side]]));
rows.set(
  "Human, all",
  LANGUAGES.flatMap((language) => rows.get(`Human, ${language}`) ?? []),
);
console.log();
printTable([
  [model, "Clips", "Words", "Ours", "Defaults", "Language right"],
  ...Array.from(rows, ([name, results]) => [
    name,
    String(results.length),
    String(results.flatMap(({ clip }) => words(clip.text)).length),
    percent(rate(results, "ours")),
    percent(rate(results, "theirs")),
    String(results.filter(({ clip, language }) => clip.language === language).length),
  ]),
]);
for (const name of ["Synthetic", "Human, all"]) {
  const gap = rate(rows.get(name) ?? [], "ours") - rate(rows.get(name) ?? [], "theirs");
  judge(`${name}: ${gap.toFixed(1)} points beyond the defaults`, "at most 1", gap <= 1);
}
// A name that is only split in two is still right.
const isMissed = (heard: string, at: number): boolean =>
  !words(heard)
    .join("")
    .includes(words(NAMES[at]?.[0] ?? "").join(""));
const missed = (side: Side): number =>
  (rows.get("Page words") ?? []).filter((one, at) => isMissed(one[side], at)).length;
judge(
  `Page words missed: ${String(missed("ours"))}`,
  `fewer than the defaults' ${String(missed("theirs"))}`,
  missed("ours") < missed("theirs"),
);
