/** Chrome's events. Listeners must be added before any `await`, or they cannot wake the worker. */

import { adoptPanel, dispatch, handOverPanels } from "./host.js";
import { arrangement, survey, tabInfo } from "./tabs.js";

const SURFACES = new Map<string | undefined, Wire.Surface>([
  [chrome.runtime.getURL("panel/panel.html"), "panel"],
  [chrome.runtime.getURL("panel/welcome.html"), "welcome"],
  [chrome.runtime.getURL("panel/practice.html"), "practice"],
]);

function invoke(tab: chrome.tabs.Tab, talk: boolean): void {
  // The user's gesture does not outlast this call stack, so the panel is opened first.
  void chrome.sidePanel.open({ windowId: tab.windowId });
  dispatch({ type: "invoked", tab: tabInfo(tab), talk });
}

/**
 * Chrome gives a side panel the keyboard only as it opens, so what is typed after the shortcut would go to the page.
 * Switching the panel off closes it in every window.
 */
function reopenPanel(windowId: number): void {
  const windows = handOverPanels(windowId);
  if (windows.length === 0) return;
  for (const enabled of [false, true]) void chrome.sidePanel.setOptions({ enabled });
  for (const other of windows) if (other !== windowId) void chrome.sidePanel.open({ windowId: other });
}

chrome.action.onClicked.addListener((tab) => {
  invoke(tab, false);
});
chrome.commands.onCommand.addListener((command, tab) => {
  if (command === "share" && tab) reopenPanel(tab.windowId);
  if ((command === "share" || command === "talk") && tab) invoke(tab, command === "talk");
  else if (command === "next" || command === "back") dispatch({ type: "stepped", forward: command === "next" });
});
// The wizard is the options page, so that opening it takes no power to open any other.
chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === "install") void chrome.runtime.openOptionsPage();
});

chrome.tabs.onUpdated.addListener((_id, _change, tab) => {
  dispatch({ type: "tabUpdated", tab: tabInfo(tab) });
});
chrome.tabs.onActivated.addListener(({ tabId, windowId }) => {
  dispatch({ type: "tabActivated", tab: tabId, window: windowId });
});
chrome.tabs.onRemoved.addListener((tab) => {
  dispatch({ type: "tabClosed", tab });
  dispatch(arrangement);
});
chrome.tabs.onCreated.addListener(({ id, openerTabId }) => {
  if (id !== undefined && openerTabId !== undefined) dispatch({ type: "tabOpened", tab: id, opener: openerTabId });
  dispatch(arrangement);
});
chrome.tabs.onMoved.addListener(() => {
  dispatch(arrangement);
});
chrome.tabs.onAttached.addListener(() => {
  dispatch(arrangement);
});
chrome.windows.onFocusChanged.addListener((window) => {
  dispatch({ type: "windowFocused", window });
});
for (const change of [chrome.permissions.onAdded, chrome.permissions.onRemoved]) {
  change.addListener(() => {
    dispatch(survey);
  });
}

// A probe shares our extension's id, so a panel is known by its exact URL.
chrome.runtime.onConnect.addListener((port) => {
  const surface = SURFACES.get(port.sender?.url);
  if (surface) adoptPanel(port, surface);
  else port.disconnect();
});
chrome.runtime.onMessage.addListener((notice: Wire.ProbeNotice, sender) => {
  const frame = sender.frameId === 0 ? null : (sender.documentId ?? "");
  if (sender.tab?.id !== undefined) dispatch({ type: "probeSaid", tab: sender.tab.id, frame, notice });
});
