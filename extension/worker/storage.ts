/**
 * Reads and writes all that is stored. Chrome may evict IndexedDB when the disk runs low, and never its own storage
 * for extensions, so only images go to IndexedDB.
 */

import { readImages, writeImages } from "./images.js";

type Write = Extract<Wire.Effect, { type: "save" | "saveMaps" | "store" | "writeRecords" }>;
type Records = Extract<Write, { type: "writeRecords" }>;

/** Other writes wait for this. They may say that a draft is finished, which is true only once its record is there. */
let recordsWritten: Promise<unknown> = Promise.resolve();

const isImage = (key: string): boolean => key.startsWith("image/");
/** A value of the wrong type is damaged, which must not pass for there being none. */
const text = (value: unknown): string => (typeof value === "string" ? value.toWellFormed() : JSON.stringify(value));
const textIfAny = (value: unknown): string | null => (value === undefined ? null : text(value));

export async function readStores(): Promise<Wire.Stores> {
  await recordsWritten;
  const [{ saved, maps }, local, images] = await Promise.all([
    chrome.storage.session.get(),
    chrome.storage.local.get(),
    readImages().catch(() => null),
    // Unlike session storage, this is open to content scripts unless it is closed.
    chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" }),
  ]);
  const { blocked, frames, keptMaps, library, preferences, recording } = local;
  const records = [...Object.entries(local).filter(([key]) => key.includes("/")), ...(images ?? [])];
  return {
    saved: textIfAny(saved),
    maps: textIfAny(maps),
    keptMaps: textIfAny(keptMaps),
    blocked: textIfAny(blocked),
    frames: textIfAny(frames),
    records: Object.fromEntries(records.map(([key, value]) => [key, text(value)])),
    lacksImages: images === null,
    library: textIfAny(library ?? undefined),
    preferences: textIfAny(preferences),
    recording: textIfAny(recording),
  };
}

async function writeText({ put, delete: deleted, isMigration }: Records): Promise<void> {
  // As a string, a record would take a sixth more of the quota, for its escapes.
  const texts = put.filter(([key]) => !isImage(key)).map(([key, json]): [string, unknown] => [key, JSON.parse(json)]);
  // There is no room for the old library and its records together, so one write exchanges them.
  if (isMigration) texts.push(["library", null]);
  await chrome.storage.local.set(Object.fromEntries(texts));
  await chrome.storage.local.remove(isMigration ? ["library", ...deleted] : deleted);
}

const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

async function writeRecords(effect: Records): Promise<Wire.Event | undefined> {
  const { put, delete: deleted, isMigration } = effect;
  const hasImages = await succeeds(
    writeImages(
      put.filter(([key]) => isImage(key)),
      deleted.filter(isImage),
    ),
  );
  // A migration replaces the only copy of the images. Otherwise text is saved even if their database refuses.
  const hasText = (hasImages || !isMigration) && (await succeeds(writeText(effect)));
  const keys = [...put.map(([key]) => key), ...deleted].filter((key) => !(isImage(key) ? hasImages : hasText));
  return hasImages && hasText ? undefined : { type: "recordsRefused", keys, wasMigration: isMigration };
}

/** Gives the event that says so, if it fails. */
async function carryOut(effect: Write): Promise<Wire.Event | undefined> {
  if (effect.type === "writeRecords") return writeRecords(effect);
  const isWritten = await succeeds(
    effect.type === "store"
      ? chrome.storage.local.set(Object.fromEntries([[effect.store, effect.json]]))
      : chrome.storage.session.set<Record<string, string>>(
          effect.type === "save" ? { saved: effect.json } : { maps: effect.json },
        ),
  );
  return isWritten ? undefined : { type: "storeRefused", store: effect.type === "store" ? effect.store : "session" };
}

export function write(effect: Write, failed: (refusal: Wire.Event) => void): void {
  const written = recordsWritten.then(async () => {
    const refusal = await carryOut(effect);
    if (refusal) failed(refusal);
  });
  if (effect.type === "writeRecords") recordsWritten = written;
}
