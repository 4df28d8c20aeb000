/** A virtual microphone and speaker: a private PulseAudio server with a null sink for each. */

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { promisify } from "node:util";

import type { Scratch } from "./scratch.ts";
import { until } from "./wait.ts";

const run = promisify(execFile);

export interface Device {
  /** Plays a mono file on one of its channels. */
  play(file: string, channel?: string): Promise<void>;
  unplug(): Promise<void>;
}

export interface Microphone {
  /** Resolves when the file has been played, in real time. */
  play(file: string): Promise<void>;
  /** Adds another microphone. `spec` is in the words of PulseAudio's null sink. */
  plugIn(name: string, spec?: string): Promise<Device>;
  /** Whether any program is recording from it. */
  isOpen(): Promise<boolean>;
  /** Whether a program that plays has the speaker open. */
  isSpeaking(): Promise<boolean>;
  /** Records the speaker while `during` runs, and gives the WAV file. */
  overhear(during: () => Promise<unknown>): Promise<string>;
  stop(): Promise<void>;
}

export async function startMicrophone({ env, folder }: Scratch): Promise<Microphone> {
  const server = spawn(
    "pulseaudio",
    [
      ...["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"],
      ...["-L", `module-native-protocol-unix socket=${path.join(folder, "pulse.sock")} auth-anonymous=1`],
      // Without `norewinds`, the first samples take two seconds to arrive.
      ...["-L", "module-null-sink sink_name=mic rate=48000 channels=1 norewinds=1"],
      ...["-L", "module-null-sink sink_name=speaker rate=48000 channels=2 norewinds=1"],
    ],
    { env, stdio: "ignore" },
  );
  const exited = once(server, "exit");
  const list = async (kind: string): Promise<string> => (await run("pactl", ["list", "short", kind], { env })).stdout;
  await until("the virtual microphone", () => list("sources").catch(() => ""));
  await run("pactl", ["set-default-source", "mic.monitor"], { env });
  await run("pactl", ["set-default-sink", "speaker"], { env });
  return {
    async play(file) {
      await run("paplay", ["-d", "mic", file], { env });
    },
    async plugIn(name, spec = "") {
      const sink = `sink_name=${name} sink_properties=device.description=${name} norewinds=1 ${spec}`;
      const { stdout: module } = await run("pactl", ["load-module", "module-null-sink", sink], { env });
      return {
        async play(file, channel = "mono") {
          await run(
            "paplay",
            ["-d", name, `--channel-map=${channel}`, ...(channel === "mono" ? [] : ["--no-remix"]), file],
            { env },
          );
        },
        async unplug() {
          await run("pactl", ["unload-module", module.trim()], { env });
        },
      };
    },
    isOpen: async () => (await list("source-outputs")) !== "",
    async isSpeaking() {
      const streams = (await run("pactl", ["list", "sink-inputs"], { env })).stdout.split("Sink Input #");
      // The speaker is number 1. espeak opens it for an instant as it starts, even to write to a pipe or a file.
      return streams.some((stream) => /^\tSink: 1$/m.test(stream) && !stream.includes('application.name = "eSpeak"'));
    },
    async overhear(during) {
      const file = path.join(folder, "overheard.wav");
      const recorder = spawn("parecord", ["-d", "speaker.monitor", "--latency-msec=50", file], {
        env,
        stdio: "ignore",
      });
      const ended = once(recorder, "exit");
      await until("the recorder", () => list("source-outputs"));
      await during().finally(() => recorder.kill("SIGINT"));
      await ended;
      return file;
    },
    async stop() {
      server.kill();
      await exited;
    },
  };
}

/** Speaks `words` into a WAV file in the scratch folder, and gives its path. */
export async function synthesize({ env, folder }: Scratch, words: string, voice = "en-us"): Promise<string> {
  const file = path.join(folder, "spoken.wav");
  await run("espeak-ng", ["-v", voice, "-s", "150", "-w", file, "--", words], { env });
  return file;
}

/** The same in a more natural voice, for words that Whisper cannot guess from their neighbours. */
export async function enunciate({ env, folder }: Scratch, words: string): Promise<string> {
  const file = path.join(folder, "spoken.wav");
  await run("flite", ["-voice", "rms", "-t", words, "-o", file], { env });
  return file;
}
