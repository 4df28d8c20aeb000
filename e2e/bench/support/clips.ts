/** Speech for the voice benchmarks, made or fetched when they run. No recording is in the repository. */

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";

import type { Scratch } from "../../harness/scratch.ts";
import { RATE, fromPcm, trim, writeWav } from "../../harness/sound.ts";

export interface Clip {
  readonly text: string;
  readonly language: string;
  readonly samples: Float32Array;
  readonly file: string;
}

/** flite's three natural voices: two men and a woman, American and Scottish. */
const VOICES = ["rms", "slt", "awb"];
export const LANGUAGES = ["en", "es", "fr", "it", "ru"];
const RECORDINGS = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"),
  "browser-guide-dev/speech",
);

let made = 0;

export function clipOf({ folder }: Scratch, text: string, language: string, samples: Float32Array): Clip {
  return { text, language, samples, file: writeWav(path.join(folder, `clip-${String(++made)}.wav`), samples) };
}

/** The voices take turns, by `index`. `spoken` respells what the voice would mispronounce. */
export function synthetic(scratch: Scratch, text: string, index: number, spoken = text): Clip {
  const file = path.join(scratch.folder, "flite.wav");
  execFileSync("flite", ["-voice", VOICES[index % VOICES.length] ?? "", "-t", spoken, "-o", file]);
  return clipOf(scratch, text, "en", trim(fromPcm(fs.readFileSync(file).subarray(44))));
}

/**
 * Prompts of a telephone system, read by professional speakers: Debian's `asterisk-core-sounds`.
 * It takes `count` of those with 3 to 14 words and no numeral, evenly spread. `phase` from 0 to 1 shifts them.
 */
export function human(scratch: Scratch, language: string, count: number, phase = 0): Clip[] {
  const shared = fetchRecordings(language);
  const sounds = path.join(shared, "asterisk/sounds");
  const speaker = path.join(sounds, fs.readdirSync(sounds).find((name) => name.startsWith(`${language}_`)) ?? "");
  const script = path.join(shared, `doc/asterisk-core-sounds-${language}/core-sounds-${language}.txt.gz`);
  const prompts = new Map<string, string>();
  for (const line of gunzipSync(fs.readFileSync(script)).toString().split("\n")) {
    const [, name, text = ""] = /^([\w/-]+): *((?:[\p{L}'’,.?!-]+ +){2,13}[\p{L}'’.?!-]+)\s*$/u.exec(line) ?? [];
    const file = path.join(speaker, `${name ?? ""}.g722`);
    if (fs.existsSync(file)) prompts.set(text, file);
  }
  const all = [...prompts];
  return Array.from({ length: Math.min(count, all.length) }, (_, index) => {
    const [text, file] = all[Math.floor(((index + phase) * all.length) / Math.min(count, all.length))] ?? ["", ""];
    const pcm = execFileSync("ffmpeg", [
      "-v",
      "error",
      "-f",
      "g722",
      "-i",
      file,
      "-ar",
      String(RATE),
      "-f",
      "s16le",
      "-",
    ]);
    return clipOf(scratch, text, language, fromPcm(pcm));
  });
}

function fetchRecordings(language: string): string {
  const folder = path.join(RECORDINGS, language);
  if (!fs.existsSync(folder)) {
    const packages = [`asterisk-core-sounds-${language}`, `asterisk-core-sounds-${language}-g722`];
    console.error(`==> Unpacking Debian's ${packages.join(" and ")} in ${folder}`);
    const cwd = `${folder}.partial`;
    fs.rmSync(cwd, { recursive: true, force: true });
    fs.mkdirSync(cwd, { recursive: true });
    execFileSync("apt-get", ["download", ...packages], { cwd, stdio: "pipe" });
    for (const file of fs.readdirSync(cwd)) execFileSync("dpkg-deb", ["--extract", file, "."], { cwd });
    fs.renameSync(cwd, folder);
  }
  return path.join(folder, "usr/share");
}
