/** In real time through the microphone: no question from noise, no word lost at either end, and a minute kept whole. */

import { createScratch } from "../harness/scratch.ts";
import { RATE, generate } from "../harness/sound.ts";
import { pause } from "../harness/wait.ts";
import { type Clip, clipOf, synthetic } from "./support/clips.ts";
import { Listener } from "./support/listener.ts";
import { noises } from "./support/noises.ts";
import { options } from "./support/options.ts";
import { LONG_QUESTION, QUESTIONS } from "./support/questions.ts";
import { judge } from "./support/report.ts";
import { startRoom } from "./support/room.ts";
import { useModel } from "./support/whisper.ts";
import { wordErrors, words } from "./support/words.ts";

const { model, count } = options("voice-edges", 50);
const scratch = createScratch();
useModel(scratch, model);
const listener = new Listener(scratch);

async function withNoSpeech(): Promise<{ clips: number; questions: number; named: number }> {
  const room = await startRoom(scratch, { hisses: false });
  const chosen = noises().slice(0, count);
  const tally = { clips: chosen.length, questions: 0, named: 0 };
  try {
    for (const { name, kind, samples } of chosen) {
      const { text, problem } = await listener.turn(() => room.play(clipOf(scratch, "", "", samples).file));
      if (problem !== kind) console.log(`${name}: ${problem ?? `became the question "${text ?? ""}"`}`);
      tally.questions += Number(problem === undefined);
      tally.named += Number(problem === kind);
      await pause(200);
    }
  } finally {
    await room.stop();
  }
  return tally;
}

/** With pauses from none to two seconds between its sentences. */
function longQuestion(): Clip {
  const parts = LONG_QUESTION.flatMap((text, at) => [
    generate([0, 0.3, 0.1, 0.6, 2][at % 5] ?? 0, () => 0),
    synthetic(scratch, text, 0).samples,
  ]);
  return clipOf(scratch, LONG_QUESTION.join(" "), "en", Float32Array.from(parts.flatMap((part) => [...part])));
}

/** A misheard word has another in its place. Without a lost one, the rest fits better. */
function lacksAnEnd(said: string, heard: string): boolean {
  const isOnlyJoined = words(said).join("") === words(heard).join("");
  const rests = [words(said).slice(1), words(said).slice(0, -1)].map((rest) => rest.join(" "));
  return !isOnlyJoined && rests.some((rest) => wordErrors(rest, heard) < wordErrors(said, heard));
}

try {
  const { clips, questions, named } = await withNoSpeech();
  const room = await startRoom(scratch);
  let [lost, misheard] = [0, 0];
  const long = longQuestion();
  let heard = "";
  let waited = 0;
  try {
    for (let index = 0; index < count; index++) {
      const clip = synthetic(scratch, QUESTIONS[index % QUESTIONS.length] ?? "", index);
      const { text = "" } = await listener.turn(() => room.speak(clip.samples));
      const isRight = [0, -1].every((end) => words(text).at(end) === words(clip.text).at(end));
      if (isRight) continue;
      console.log(`said: ${clip.text}\n  heard: ${text}`);
      if (lacksAnEnd(clip.text, text)) lost++;
      else misheard++;
    }
    let ended = 0;
    heard = (await listener.turn(async () => (ended = await room.speak(long.samples)))).text ?? "";
    waited = Date.now() - ended;
  } finally {
    await room.stop();
  }

  const [errors, length] = [wordErrors(long.text, heard), words(long.text).length];
  const isHeard = (sentence: string): boolean =>
    words(sentence).filter((word) => words(heard).includes(word)).length >= 0.75 * words(sentence).length;
  console.log(`${heard}\n\nCalled by the right name of muted, silence and noise: ${String(named)} of ${String(clips)}`);
  console.log(`First or last word there, but misheard: ${String(misheard)} of ${String(count)}`);
  judge(`Clips with no speech that became a question: ${String(questions)} of ${String(clips)}`, "0", questions === 0);
  judge(`Questions that lost their first or last word: ${String(lost)} of ${String(count)}`, "0", lost === 0);
  judge(
    `A question of ${(long.samples.length / RATE).toFixed(0)} s: ${String(errors)} errors in ${String(length)} words, ready ${waited.toFixed(0)} ms after its end`,
    "every sentence, and at most 5% errors",
    LONG_QUESTION.every(isHeard) && errors <= 0.05 * length,
  );
} finally {
  await listener.stop();
  scratch.remove();
}
