/** The flags that the voice benchmarks share. */

import { parseArgs } from "node:util";

import { refuse } from "./report.ts";

export function options(name: string, usualCount: number): { model: string; count: number } {
  const usage = `${name} [--model tiny|base|small] [--count N]`;
  let flags;
  try {
    flags = parseArgs({ options: { model: { type: "string" }, count: { type: "string" } } }).values;
  } catch (error) {
    refuse((error as Error).message, usage);
  }
  const [model, count] = [flags.model ?? "base", Number(flags.count ?? usualCount)];
  if (!["tiny", "base", "small"].includes(model)) refuse(`there is no speech model named ${model}`, usage);
  if (!Number.isInteger(count) || count < 1) refuse("--count takes a whole number above 0", usage);
  return { model, count };
}
