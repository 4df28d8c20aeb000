/** Plays into the virtual microphone, and listens to it as well, to know when a sound really ended. */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

import { startMicrophone } from "../../harness/microphone.ts";
import type { Scratch } from "../../harness/scratch.ts";
import { RATE, fromPcm, hiss, toPcm } from "../../harness/sound.ts";

/** The hiss of a live microphone in a quiet room, about -65 dB. */
const HISS = 0.001;
const RAW = ["--raw", "--format=s16le", "--channels=1", `--rate=${String(RATE)}`];
const isAboveHiss = (sample: number): boolean => Math.abs(sample) > 20 * HISS;

export interface Room {
  /** Starts at once. Resolves as the last sample reaches the microphone, with that moment's `Date.now()`. */
  speak(samples: Float32Array): Promise<number>;
  /** For a sound that may be too faint to follow. */
  play(file: string): Promise<void>;
  stop(): Promise<void>;
}

export async function startRoom(scratch: Scratch, { hisses = true } = {}): Promise<Room> {
  const microphone = await startMicrophone(scratch);
  const start = (program: string, ...flags: string[]): ChildProcessWithoutNullStreams => {
    const child = spawn(program, [...RAW, ...flags], { env: scratch.env });
    child.stdin.on("error", () => undefined);
    return child;
  };
  const ear = start("parec", "-d", "mic.monitor", "--latency-msec=20");
  const background = start("pacat", "-d", "mic");
  const loop = toPcm(hiss(5, hisses ? HISS : 0));
  background.stdin.on("drain", () => background.stdin.write(loop)).write(loop);
  // It is started ahead, so that speech begins the moment it is asked for.
  let mouth = start("pacat", "-d", "mic");
  ear.stdout.resume();

  return {
    speak(samples) {
      // PulseAudio holds back a sound shorter than its buffer until the stream ends.
      mouth.stdin.end(toPcm(samples));
      let left = samples.length - samples.findIndex(isAboveHiss);
      let hasBegun = false;
      return new Promise((resolve) => {
        const follow = (bytes: Buffer): void => {
          const heard = fromPcm(bytes);
          const from = hasBegun ? 0 : heard.findIndex(isAboveHiss);
          hasBegun = from >= 0;
          if (!hasBegun || (left -= heard.length - from) > 0) return;
          ear.stdout.off("data", follow);
          resolve(Date.now() + (1000 * left) / RATE);
          setImmediate(() => (mouth = start("pacat", "-d", "mic")));
        };
        ear.stdout.on("data", follow);
      });
    },
    play: (file) => microphone.play(file),
    async stop() {
      for (const child of [ear, background, mouth]) child.kill();
      await microphone.stop();
    },
  };
}
