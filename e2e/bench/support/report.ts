/** Figures, tables and verdicts, as every benchmark prints them. */

export function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted.at(Math.floor(middle)) ?? NaN) + (sorted.at(Math.ceil(middle)) ?? NaN)) / 2;
}

/** The first row is the header. The first column is aligned left, and the others right. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const width = (column: number): number => Math.max(...rows.map((row) => row.at(column)?.length ?? 0));
  for (const row of rows) {
    console.log(row.map((cell, at) => (at === 0 ? cell.padEnd(width(at)) : cell.padStart(width(at)))).join("  "));
  }
}

/** Prints a figure beside its bar. A miss makes the run exit with 1. */
export function judge(figure: string, bar: string, holds: boolean): void {
  console.log(`${figure} (bar: ${bar}): ${holds ? "ok" : "MISSED"}`);
  if (!holds) process.exitCode = 1;
}

export function refuse(problem: string, usage: string): never {
  console.error(`error: ${problem}\n\nhint: run \`./dev bench ${usage}\``);
  process.exit(2);
}
