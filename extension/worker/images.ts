/** The records of images, which are too large for Chrome's own storage, in IndexedDB. */

const RECORDS = "records";

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("images");
    request.onupgradeneeded = () => request.result.createObjectStore(RECORDS);
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = reject;
  });
}

/** Gives what `work` returned, once all that it asked for has been done. */
async function transact<T>(mode: IDBTransactionMode, work: (records: IDBObjectStore) => T): Promise<T> {
  const database = await connect();
  const transaction = database.transaction(RECORDS, mode, { durability: "strict" });
  const result = work(transaction.objectStore(RECORDS));
  database.close();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
  return result;
}

export async function readImages(): Promise<[string, unknown][]> {
  const [keys, values] = await transact("readonly", (records) => [records.getAllKeys(), records.getAll()] as const);
  return keys.result.map((key, at) => [key as string, values.result.at(at)]);
}

export async function writeImages(put: [string, string][], deleted: string[]): Promise<void> {
  if (put.length + deleted.length === 0) return;
  await transact("readwrite", (records) => {
    for (const key of deleted) records.delete(key);
    for (const [key, json] of put) records.put(json, key);
  });
}
