/** 16 kHz mono sound as numbers from -1 to 1, and WAV files of it. */

import fs from "node:fs";

export const RATE = 16_000;

export function fromPcm(bytes: Buffer): Float32Array {
  return Float32Array.from({ length: bytes.length >> 1 }, (_, at) => bytes.readInt16LE(2 * at) / 32768);
}

export function toPcm(samples: Float32Array): Buffer {
  return Buffer.from(
    Int16Array.from(samples, (sample) => Math.round(32767 * Math.max(-1, Math.min(1, sample)))).buffer,
  );
}

export function writeWav(file: string, samples: Float32Array): string {
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  const numbers = { 4: 36 + 2 * samples.length, 16: 16, 20: 0x1_0001, 24: RATE, 28: 2 * RATE, 32: 0x10_0002 };
  for (const [at, number] of Object.entries({ ...numbers, 40: 2 * samples.length })) header.writeUInt32LE(number, +at);
  fs.writeFileSync(file, Buffer.concat([header, toPcm(samples)]));
  return file;
}

export function generate(seconds: number, sample: (time: number) => number): Float32Array {
  return Float32Array.from({ length: seconds * RATE }, (_, at) => sample(at / RATE));
}

/** From -1 to 1, and the same on every run. */
export function randomFrom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) | 0) / 2 ** 31;
}

export function hiss(seconds: number, level: number): Float32Array {
  const random = randomFrom(1);
  return generate(seconds, () => level * random());
}

/** Cuts off what is 40 dB below the peak at either end, so that the sound is speech from first to last. */
export function trim(samples: Float32Array): Float32Array {
  const faint = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0) / 100;
  const isLoud = (sample: number): boolean => Math.abs(sample) > faint;
  return samples.slice(samples.findIndex(isLoud), samples.findLastIndex(isLoud) + 1);
}
