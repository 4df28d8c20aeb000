/** The helper's resident memory over many spoken questions in Chromium, and what it uses once idle. Linux only. */

import fs from "node:fs";
import path from "node:path";

import { createScratch } from "../harness/scratch.ts";
import { pause } from "../harness/wait.ts";
import { synthetic } from "./support/clips.ts";
import { options } from "./support/options.ts";
import { QUESTIONS } from "./support/questions.ts";
import { judge, median } from "./support/report.ts";
import { inChromium, say } from "./support/spoken.ts";
import { useModel } from "./support/whisper.ts";

/** A little longer than the default of `unloadSeconds`. */
const IDLE_SECONDS = 130;
const WATCHED_SECONDS = 30;

const { model, count } = options("voice-memory", 200);
const scratch = createScratch();

function aboutHelper(file: string): string {
  const log = fs.readFileSync(path.join(scratch.folder, ".config/browser-guide/helper.log"), "utf8");
  return fs.readFileSync(`/proc/${/pid=(\d+)/.exec(log)?.[1] ?? "none"}/${file}`, "utf8");
}
const status = (name: string): number => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(aboutHelper("status"))?.[1]);
const megabytes = (name: string): number => Math.round((status(name) * 1024) / 1e6);
/** User and system time, which the kernel counts in hundredths of a second. */
const cpuMs = (): number =>
  aboutHelper("stat")
    .split(" ")
    .slice(13, 15)
    .reduce((sum, ticks) => sum + 10 * Number(ticks), 0);

try {
  useModel(scratch, model);
  const clips = QUESTIONS.map((text, index) => synthetic(scratch, text, index));
  await inChromium(scratch, async (panel, room) => {
    const resident: number[] = [];
    while (resident.length < count) {
      for (const clip of clips.slice(0, count - resident.length)) {
        await say(panel, room, clip);
        resident.push(megabytes("VmRSS"));
      }
      console.log(
        `After ${String(resident.length)} turns: ${String(resident.at(-1))} MB, ${String(status("Threads"))} threads`,
      );
    }
    await pause(1000 * IDLE_SECONDS);
    const before = cpuMs();
    await pause(1000 * WATCHED_SECONDS);
    const [peak, idle, spent] = [megabytes("VmHWM"), megabytes("VmRSS"), cpuMs() - before];

    // The first tenth is left out: the buffers are still reaching their size.
    const tenth = Math.ceil(count / 10);
    const [early, late] = [median(resident.slice(tenth, 2 * tenth)), median(resident.slice(-tenth))];
    console.log();
    judge(`Peak with ${model}: ${String(peak)} MB`, "at most 600", peak <= 600);
    judge(
      `Second and last tenth of ${String(count)} turns: ${String(early)} and ${String(late)} MB`,
      "within 2%",
      late <= 1.02 * early,
    );
    judge(`Idle for ${String(IDLE_SECONDS)} s: ${String(idle)} MB`, "under 30", idle < 30);
    judge(`Processor time in the next ${String(WATCHED_SECONDS)} s: ${String(spent)} ms`, "0", spent === 0);
  });
} finally {
  scratch.remove();
}
