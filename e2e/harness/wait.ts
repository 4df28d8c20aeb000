import { setTimeout as pause } from "node:timers/promises";

export { pause };

type Absent = false | null | undefined | "" | 0;

/** Polls until `look` gives something. The limit only ends a run that has already gone wrong. */
export async function until<T>(what: string, look: () => T | Absent | Promise<T | Absent>, limit = 30_000): Promise<T> {
  const deadline = Date.now() + limit;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await pause(25);
  }
}
