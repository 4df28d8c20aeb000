/** Reaches the probe in a tab, injecting it when the page has none. */

const FILES = [
  "probe/dom.js",
  "probe/elements.js",
  "probe/nodes.js",
  "probe/tags.js",
  "probe/facts.js",
  "probe/attributes.js",
  "probe/ink.js",
  "probe/hues.js",
  "probe/markers.js",
  "probe/slices.js",
  "probe/sheets.js",
  "probe/hints.js",
  "probe/reach.js",
  "probe/areas.js",
  "probe/nesting.js",
  "probe/tree.js",
  "probe/crop.js",
  "probe/values.js",
  "probe/shells.js",
  "probe/choices.js",
  "probe/fields.js",
  "probe/cover.js",
  "probe/look.js",
  "probe/cousins.js",
  "probe/describe.js",
  "probe/reuse.js",
  "probe/read.js",
  "probe/survey.js",
  "probe/affected.js",
  "probe/patch.js",
  "probe/measure.js",
  "probe/watch.js",
  "probe/journal.js",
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

/** It only says where its frame is, so it reads nothing of the page that it lands in. */
const KNOCK = ["probe/nesting.js", "probe/knock.js"];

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

/** The tab's frames of other origins that Chrome lets us into. */
export async function findFrames(tabId: number): Promise<Wire.FoundFrame[]> {
  const knocked = await chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, files: KNOCK, injectImmediately: true })
    .catch(() => []);
  return knocked.flatMap(({ documentId, result }) =>
    result ? { document: documentId, address: result as Wire.FrameAddress } : [],
  );
}

async function injectFrame(tabId: number, documentIds: string[]): Promise<void> {
  await chrome.scripting.executeScript({ target: { tabId, documentIds }, files: FILES, injectImmediately: true });
}

/** A document's id never passes to another, so what the overlay has checked is what gets the probe. */
export async function callFrame({
  tab: tabId,
  document: documentId,
  firstId,
  request,
}: Extract<Wire.Effect, { type: "callFrame" }>): Promise<Wire.ProbeReply | null> {
  function ask(): Promise<Wire.ProbeReply | null> {
    return chrome.tabs.sendMessage(tabId, { ...request, firstId }, { documentId });
  }
  try {
    return await ask().catch(async () => {
      if (request.type !== "read") return null;
      await injectFrame(tabId, [documentId]);
      return ask();
    });
  } catch {
    return null;
  }
}
