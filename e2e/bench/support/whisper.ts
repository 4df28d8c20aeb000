/** The speech model, and the peer: whisper.cpp with its default settings. */

import { execFileSync, spawn } from "node:child_process";
import path from "node:path";
import readline from "node:readline";

import { BIN, TOOLS } from "../../harness/paths.ts";
import type { Scratch } from "../../harness/scratch.ts";
import type { Clip } from "./clips.ts";

export interface Heard {
  readonly text: string;
  readonly ms: number;
}

/** Chooses the speech model in the scratch home, fetches whatever is then in use, and gives its file. */
export function useModel(scratch: Scratch, name: string): string {
  // A download needs the developer's proxy and certificates.
  const env = { ...process.env, ...scratch.env, BROWSER_GUIDE_HOME: "" };
  const models = (...args: string[]): string =>
    execFileSync(path.join(BIN, "browser-guide"), ["models", ...args], {
      env,
      encoding: "utf8",
      stdio: ["ignore", "pipe", 2],
    });
  const file = models("pull", name)
    .replace(/^.* is ready: /, "")
    .trim();
  models("use", name);
  models("pull");
  return file;
}

/** The same build of whisper.cpp as the helper's, so only the settings differ. Loading is not timed. */
export function startPeer(model: string, threads?: number): { hear(clip: Clip): Promise<Heard>; stop(): void } {
  const program = path.join(TOOLS, "examples/whisper-defaults");
  const peer = spawn(program, threads ? [model, String(threads)] : [model], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = readline.createInterface(peer.stdout)[Symbol.asyncIterator]();
  return {
    async hear({ language, file }) {
      peer.stdin.write(`${language}\t${file}\n`);
      const line = await lines.next();
      if (line.done) throw new Error("whisper-defaults ended early.");
      const [ms, text = ""] = line.value.split("\t");
      return { text, ms: Number(ms) };
    },
    stop: () => void peer.stdin.end(),
  };
}
