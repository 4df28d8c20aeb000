/** Reads and writes all that is stored: the library's records in IndexedDB, and the rest in Chrome's own storage. */

type Write = Extract<Wire.Effect, { type: "save" | "store" | "writeRecords" }>;

const RECORDS = "records";

let connection: Promise<IDBDatabase> | undefined;
/** Other writes wait for this. They may say that a draft is finished, which is true only once its record is there. */
let recordsWritten: Promise<unknown> = Promise.resolve();

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("library");
    request.onupgradeneeded = () => request.result.createObjectStore(RECORDS);
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = reject;
  });
}

/** Gives what `work` returned, once all that it asked for has been done. */
async function transact<T>(mode: IDBTransactionMode, work: (records: IDBObjectStore) => T): Promise<T> {
  try {
    const transaction = (await (connection ??= connect())).transaction(RECORDS, mode, { durability: "strict" });
    const result = work(transaction.objectStore(RECORDS));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
      transaction.commit();
    });
    return result;
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

/** A value that is no string is damaged, which must not pass for there being none. */
const text = (value: unknown): string => (typeof value === "string" ? value.toWellFormed() : JSON.stringify(value));
const textIfAny = (value: unknown): string | null => (value === undefined ? null : text(value));

async function readRecords(): Promise<Record<string, string>> {
  const [keys, values] = await transact("readonly", (records) => [records.getAllKeys(), records.getAll()] as const);
  return Object.fromEntries(keys.result.map((key, at) => [text(key), text(values.result.at(at) ?? null)]));
}

export async function readStores(): Promise<Wire.Stores> {
  await recordsWritten;
  const [{ saved }, { blocked, library, preferences, recording }, records] = await Promise.all([
    chrome.storage.session.get("saved"),
    chrome.storage.local.get(["blocked", "library", "preferences", "recording"]),
    readRecords().catch(() => null),
    // Unlike session storage, this is open to content scripts unless it is closed.
    chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" }),
  ]);
  return {
    saved: textIfAny(saved),
    blocked: textIfAny(blocked),
    records,
    library: textIfAny(library),
    preferences: textIfAny(preferences),
    recording: textIfAny(recording),
  };
}

async function carryOut(effect: Write): Promise<void> {
  if (effect.type === "save") return chrome.storage.session.set({ saved: effect.json });
  if (effect.type === "store") return chrome.storage.local.set(Object.fromEntries([[effect.store, effect.json]]));
  await transact("readwrite", (records) => {
    if (effect.replacesAll) records.clear();
    for (const key of effect.delete) records.delete(key);
    for (const [key, json] of effect.put) records.put(json, key);
  });
  if (effect.replacesAll) await chrome.storage.local.remove("library");
}

export function write(effect: Write, failed: (store: Wire.Store) => void): void {
  const written = recordsWritten
    .then(() => carryOut(effect))
    .catch(() => {
      failed(effect.type === "store" ? effect.store : effect.type === "save" ? "session" : "library");
    });
  if (effect.type === "writeRecords") recordsWritten = written;
}
