/** Three seconds each of what a microphone hears when nobody speaks. */

import { generate, randomFrom } from "../../harness/sound.ts";

type Maker = (random: () => number) => (time: number) => number;

const wave = (hertz: number, time: number): number => Math.sin(2 * Math.PI * hertz * time);

/** Noise with less and less treble as `smoothing` nears 1. */
function dull(random: () => number, smoothing: number): () => number {
  let last = 0;
  return () => (last = smoothing * last + Math.sqrt(1 - smoothing ** 2) * random()) / 2;
}

/** The steady kinds are stopped by loudness alone. The others reach the model. */
const NOISES: Record<string, Maker> = {
  hiss: (random) => random,
  fan: (random) => {
    const air = dull(random, 0.95);
    return (time) => air() + 0.2 * wave(140, time);
  },
  hum: () => (time) => (wave(50, time) + wave(150, time) + wave(450, time)) / 3,
  typing: (random) => {
    let struck = 0;
    return (time) => {
      if (time > struck + 0.08 && random() > 0.999) struck = time;
      return random() * Math.exp(-90 * (time - struck));
    };
  },
  knocks: (random) => {
    const wood = dull(random, 0.8);
    return (time) => wood() * Math.exp(-18 * (time % 0.7));
  },
  breathing: (random) => {
    const air = dull(random, 0.7);
    return (time) => air() * Math.max(0, wave(0.6, time)) ** 2;
  },
  beeps: (random) => {
    const pitch = 1000 + 500 * random();
    return (time) => (time % 0.6 < 0.3 ? wave(pitch, time) / 2 : 0);
  },
  tune: (random) => {
    const notes = Array.from({ length: 8 }, () => 330 * 2 ** (Math.round(7 * random()) / 12));
    return (time) => {
      const pitch = notes[Math.floor(time / 0.4)] ?? 0;
      return (Math.exp(-8 * (time % 0.4)) * (wave(pitch, time) + wave(2 * pitch, time) + wave(3 * pitch, time))) / 3;
    };
  },
};

export interface Noise {
  readonly name: string;
  /** What the helper should call it. */
  readonly kind: "muted" | "silence" | "noise";
  readonly samples: Float32Array;
}

/** 4 muted, 6 silent, and each noise at five levels: 50 in all. */
export function noises(seed = 0): Noise[] {
  const make = (name: string, kind: Noise["kind"], level: number, maker: Maker): Noise => {
    const sample = maker(randomFrom(++seed));
    return { name: `${name} at ${String(level)}`, kind, samples: generate(3, (time) => level * sample(time)) };
  };
  return [
    ...[0, 0, 0, 0].map((level) => make("zeros", "muted", level, (random) => random)),
    ...[3e-4, 5e-4, 1e-3, 2e-3, 3e-3, 4e-3].map((level) => make("a quiet room", "silence", level, (random) => random)),
    ...Object.entries(NOISES).flatMap(([name, maker]) =>
      [0.05, 0.1, 0.2, 0.4, 0.8].map((level) => make(name, "noise", level, maker)),
    ),
  ];
}
