/** Reaches the probe in a tab, injecting it when the page has none. */

const FILES = [
  "probe/dom.js",
  "probe/elements.js",
  "probe/tags.js",
  "probe/facts.js",
  "probe/ink.js",
  "probe/markers.js",
  "probe/slices.js",
  "probe/crop.js",
  "probe/tree.js",
  "probe/values.js",
  "probe/shells.js",
  "probe/choices.js",
  "probe/fields.js",
  "probe/cover.js",
  "probe/read.js",
  "probe/fingerprint.js",
  "probe/measure.js",
  "probe/watch.js",
  "probe/readings.js",
  "probe/moments.js",
  "probe/gestures.js",
  "probe/layout.js",
  "probe/styles.js",
  "probe/looks.js",
  "probe/layer.js",
  "probe/frames.js",
  "probe/beacons.js",
  "probe/placement.js",
  "probe/card.js",
  "probe/marks.js",
  "probe/shield.js",
  "probe/picker.js",
  "probe/reveal.js",
  "probe/stage.js",
  "probe/main.js",
];

/** It only defines a table, so it reads nothing of the page that it lands in. */
const KNOCK = ["probe/tags.js"];

/** A probe answers only for the origin that the overlay has checked. */
function send(tabId: number, request: Wire.ProbeRequest, origin: string | null): Promise<Wire.ProbeReply | null> {
  return chrome.tabs.sendMessage(tabId, { ...request, origin }, { frameId: 0 });
}

async function expectOrigin(tabId: number, origin: string): Promise<void> {
  const { url = "", pendingUrl = url } = await chrome.tabs.get(tabId);
  if ([url, pendingUrl].some((address) => new URL(address).origin !== origin)) throw new Error("The tab has moved on.");
}

/**
 * Chrome injects into whatever a tab holds by then, which may be a blocked site. Only an injection tells a document's
 * id, so the first is a knock, with a look at the address before and after it. The probe goes to that document alone.
 */
async function inject(tabId: number, origin: string, injectImmediately: boolean): Promise<void> {
  await expectOrigin(tabId, origin);
  const knocked = await chrome.scripting.executeScript({ target: { tabId }, files: KNOCK, injectImmediately: true });
  await expectOrigin(tabId, origin);
  const documentIds = knocked.map(({ documentId }) => documentId);
  await chrome.scripting.executeScript({ target: { tabId, documentIds }, files: FILES, injectImmediately });
}

/** Gives null when the page is out of reach: restricted, not granted, or in the middle of leaving. */
export async function callProbe(
  tabId: number,
  request: Wire.ProbeRequest,
  origin: string | null,
  injectImmediately: boolean,
): Promise<Wire.ProbeReply | null> {
  try {
    return await send(tabId, request, origin).catch(async () => {
      if (origin === null) return null;
      await inject(tabId, origin, injectImmediately);
      return send(tabId, request, origin);
    });
  } catch {
    return null;
  }
}
