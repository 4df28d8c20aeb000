/** Press to beacon in Chromium, beside whisper.cpp's defaults on the same clips. */

import { createScratch } from "../harness/scratch.ts";
import { pause } from "../harness/wait.ts";
import { synthetic } from "./support/clips.ts";
import { options } from "./support/options.ts";
import { QUESTIONS } from "./support/questions.ts";
import { judge, median, printTable } from "./support/report.ts";
import { type Spoken, inChromium, say } from "./support/spoken.ts";
import { type Heard, startPeer, useModel } from "./support/whisper.ts";
import { errorRate, percent } from "./support/words.ts";

const { model, count } = options("voice", QUESTIONS.length);
const scratch = createScratch();
const turns: { said: string; ours: Spoken; theirs: Heard }[] = [];
try {
  const peer = startPeer(useModel(scratch, model));
  const clips = QUESTIONS.slice(0, count).map((text, index) => synthetic(scratch, text, index));
  await inChromium(scratch, async (panel, room) => {
    // Chromium is busy for its first seconds, which would slow the peer most.
    await pause(5000);
    for (const clip of clips) {
      const ours = await say(panel, room, clip);
      // With the beacon gone the browser is idle, and the peer has every core.
      await panel.page.keyboard.press("Escape");
      await pause(500);
      const theirs = await peer.hear(clip);
      console.log(
        `${ours.ms.toFixed(0).padStart(5)} ms ${String(theirs.ms).padStart(5)} ms  ${ours.outcome}: ${ours.text}`,
      );
      turns.push({ said: clip.text, ours, theirs });
    }
  }).finally(() => {
    peer.stop();
  });
} finally {
  scratch.remove();
}

const times = (side: "ours" | "theirs"): number[] => turns.map((turn) => turn[side].ms);
const errors = (side: "ours" | "theirs"): number => errorRate(turns.map((turn) => [turn.said, turn[side].text]));
const figures = (side: "ours" | "theirs"): string[] => [
  ...[median(times(side)), Math.max(...times(side)), times(side)[0] ?? NaN].map((ms) => `${ms.toFixed(0)} ms`),
  percent(errors(side)),
];
console.log();
printTable([
  [`${model}, ${String(turns.length)} questions`, "Median", "Slowest", "First", "Word errors"],
  ["Press to beacon, language detected", ...figures("ours")],
  ["whisper.cpp's defaults, language given", ...figures("theirs")],
]);
const ratio = median(times("ours")) / median(times("theirs"));
judge(`Ratio of the medians: ${ratio.toFixed(3)}`, "at most 0.2", ratio <= 0.2);
const gap = errors("ours") - errors("theirs");
judge(`Word errors beyond the defaults': ${gap.toFixed(1)} points`, "at most 1", gap <= 1);
