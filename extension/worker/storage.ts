/**
 * Reads and writes all that is stored. Chrome may evict IndexedDB when the disk runs low, and never its own storage
 * for extensions, so only images go to IndexedDB.
 */

import { readImages, writeImages } from "./images.js";

type Write = Extract<Wire.Effect, { type: "save" | "store" | "writeRecords" }>;

/** Other writes wait for this. They may say that a draft is finished, which is true only once its record is there. */
let recordsWritten: Promise<unknown> = Promise.resolve();

const isImage = (key: string): boolean => key.startsWith("image/");
/** A value of the wrong type is damaged, which must not pass for there being none. */
const text = (value: unknown): string => (typeof value === "string" ? value.toWellFormed() : JSON.stringify(value));
const textIfAny = (value: unknown): string | null => (value === undefined ? null : text(value));

export async function readStores(): Promise<Wire.Stores> {
  await recordsWritten;
  const [{ saved }, local, images] = await Promise.all([
    chrome.storage.session.get("saved"),
    chrome.storage.local.get(),
    readImages().catch(() => null),
    // Unlike session storage, this is open to content scripts unless it is closed.
    chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" }),
  ]);
  const { blocked, library, preferences, recording } = local;
  const records = [...Object.entries(local).filter(([key]) => key.includes("/")), ...(images ?? [])];
  return {
    saved: textIfAny(saved),
    blocked: textIfAny(blocked),
    records: Object.fromEntries(records.map(([key, value]) => [key, text(value)])),
    lacksImages: images === null,
    library: textIfAny(library ?? undefined),
    preferences: textIfAny(preferences),
    recording: textIfAny(recording),
  };
}

async function carryOut(effect: Write): Promise<void> {
  if (effect.type === "save") return chrome.storage.session.set({ saved: effect.json });
  if (effect.type === "store") return chrome.storage.local.set(Object.fromEntries([[effect.store, effect.json]]));
  await writeImages(
    effect.put.filter(([key]) => isImage(key)),
    effect.delete.filter(isImage),
  );
  // As a string, a record would take a sixth more of the quota, for its escapes.
  const put = effect.put
    .filter(([key]) => !isImage(key))
    .map(([key, json]): [string, unknown] => [key, JSON.parse(json)]);
  // There is no room for the old library and its records together, so one write exchanges them.
  if (effect.isMigration) put.push(["library", null]);
  await chrome.storage.local.set(Object.fromEntries(put));
  await chrome.storage.local.remove(effect.isMigration ? ["library", ...effect.delete] : effect.delete);
}

export function write(effect: Write, failed: (store: Wire.Store) => void): void {
  const written = recordsWritten
    .then(() => carryOut(effect))
    .catch(() => {
      failed(effect.type === "store" ? effect.store : effect.type === "save" ? "session" : "library");
    });
  if (effect.type === "writeRecords") recordsWritten = written;
}
