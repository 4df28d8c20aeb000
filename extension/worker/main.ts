/** Chrome's events. Listeners must be added before any `await`, or they cannot wake the worker. */

import { adoptPanel, dispatch } from "./host.js";
import { survey, tabInfo } from "./tabs.js";

const PANEL_URL = chrome.runtime.getURL("panel/panel.html");

function invoke(tab: chrome.tabs.Tab, talk: boolean): void {
  // The user's gesture does not outlast this call stack, so the panel is opened first.
  void chrome.sidePanel.open({ windowId: tab.windowId });
  dispatch({ type: "invoked", tab: tabInfo(tab), talk });
}

chrome.action.onClicked.addListener((tab) => {
  invoke(tab, false);
});
chrome.commands.onCommand.addListener((command, tab) => {
  if (command === "talk" && tab) invoke(tab, true);
});

chrome.tabs.onUpdated.addListener((_id, _change, tab) => {
  dispatch({ type: "tabUpdated", tab: tabInfo(tab) });
});
chrome.tabs.onActivated.addListener(({ tabId, windowId }) => {
  dispatch({ type: "tabActivated", tab: tabId, window: windowId });
});
chrome.tabs.onRemoved.addListener((tab) => {
  dispatch({ type: "tabClosed", tab });
});
for (const change of [chrome.permissions.onAdded, chrome.permissions.onRemoved]) {
  change.addListener(() => {
    dispatch(survey);
  });
}

// A probe shares our extension's id, so a panel is known by its exact URL.
chrome.runtime.onConnect.addListener((port) => {
  if (port.sender?.url === PANEL_URL) adoptPanel(port, Number(port.name));
  else port.disconnect();
});
chrome.runtime.onMessage.addListener((notice: Wire.ProbeNotice, sender) => {
  if (sender.tab?.id !== undefined && sender.frameId === 0) dispatch({ type: "probeSaid", tab: sender.tab.id, notice });
});
