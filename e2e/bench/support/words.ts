/** Word errors. Case, accents and punctuation do not count. */

export function words(text: string): string[] {
  const plain = text.toLowerCase().normalize("NFD").replaceAll(/\p{M}/gu, "");
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The fewest words to change, add or drop. */
export function wordErrors(said: string, heard: string): number {
  const got = words(heard);
  let row = Array.from({ length: got.length + 1 }, (_, at) => at);
  for (const [line, word] of words(said).entries()) {
    const next = [line + 1];
    for (const [at, other] of got.entries()) {
      next.push(Math.min((row[at] ?? 0) + Number(word !== other), (row[at + 1] ?? 0) + 1, (next[at] ?? 0) + 1));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}

/** In percent of the words said. */
export function errorRate(pairs: readonly (readonly [said: string, heard: string])[]): number {
  const errors = pairs.reduce((sum, [said, heard]) => sum + wordErrors(said, heard), 0);
  return (100 * errors) / pairs.flatMap(([said]) => words(said)).length;
}

export const percent = (rate: number): string => `${rate.toFixed(1)}%`;
