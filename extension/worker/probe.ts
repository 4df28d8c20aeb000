/** Reaches the probe in a tab, injecting it when the page has none. */

const FILES = [
  "probe/dom.js",
  "probe/elements.js",
  "probe/tags.js",
  "probe/facts.js",
  "probe/ink.js",
  "probe/markers.js",
  "probe/slices.js",
  "probe/read.js",
  "probe/trail.js",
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
  "probe/sheet.js",
  "probe/picker.js",
  "probe/reveal.js",
  "probe/stage.js",
  "probe/main.js",
];

function send(tabId: number, request: Wire.ProbeRequest): Promise<Wire.ProbeReply | null> {
  return chrome.tabs.sendMessage(tabId, request, { frameId: 0 });
}

/** Gives null when the page is out of reach: restricted, not granted, or in the middle of leaving. */
export async function callProbe(
  tabId: number,
  request: Wire.ProbeRequest,
  injectImmediately: boolean,
): Promise<Wire.ProbeReply | null> {
  try {
    return await send(tabId, request).catch(async () => {
      await chrome.scripting.executeScript({ target: { tabId }, files: FILES, injectImmediately });
      return send(tabId, request);
    });
  } catch {
    return null;
  }
}
