/** What came out of the virtual speaker. */

import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

import { BIN } from "../harness/paths.ts";
import { until } from "../harness/wait.ts";

/** The words that the speaker plays, from `act` until it falls silent. */
export async function wordsSpoken(scratch, audio, act) {
  const file = await audio.overhear(async () => {
    await Promise.all([act(), until("speech to begin", () => audio.isSpeaking(), 90_000)]);
    await until("speech to end", async () => !(await audio.isSpeaking()));
  });
  return (
    await promisify(execFile)(path.join(BIN, "browser-guide"), ["transcribe", file], { env: scratch.env })
  ).stdout.trim();
}
