/** Looks into the extension's storage from the outside. */

/** Runs in the worker. */
function readRecords() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("library");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("records");
      const records = transaction.objectStore("records");
      const [keys, values] = [records.getAllKeys(), records.getAll()];
      transaction.oncomplete = () =>
        resolve(Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]])));
      opening.result.close();
    };
  });
}

/** The library's records, each a JSON text under its key. */
export const records = (guide) => guide.inWorker(`(${readRecords})()`);

/** Those of one kind, such as `note`. */
export async function stored(guide, kind) {
  const all = Object.entries(await records(guide)).filter(([key]) => key.startsWith(`${kind}/`));
  return all.map(([, json]) => JSON.parse(json));
}

/** All that the extension has stored anywhere, as one text. */
export async function everythingStored(guide) {
  const rest = await guide.inWorker("Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])");
  return JSON.stringify([await records(guide), rest]);
}
