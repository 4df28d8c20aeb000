/** Looks into the extension's storage from the outside. */

/** Runs in the worker. */
function readImages() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("images");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const reading = opening.result.transaction("records").objectStore("records").getAll();
      reading.onsuccess = () => resolve(reading.result.map((json) => JSON.parse(json)));
      opening.result.close();
    };
  });
}

export const images = (guide) => guide.inWorker(`(${readImages})()`);

/** The library's other records, by key. */
export async function records(guide) {
  const all = Object.entries(await guide.inWorker("chrome.storage.local.get()"));
  return Object.fromEntries(all.filter(([key]) => key.includes("/")));
}

/** Those of one kind, such as `note`. */
export async function stored(guide, kind) {
  const all = Object.entries(await records(guide)).filter(([key]) => key.startsWith(`${kind}/`));
  return all.map(([, record]) => record).sort((one, other) => one.id - other.id);
}

/** All that the extension has stored anywhere, as one text. */
export async function everythingStored(guide) {
  const rest = await guide.inWorker("Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])");
  return JSON.stringify([await images(guide), rest]);
}
