/** What Chrome says about tabs and grants, in the overlay's terms. */

export function tabInfo(tab: chrome.tabs.Tab): Wire.TabInfo {
  return {
    id: tab.id ?? chrome.tabs.TAB_ID_NONE,
    window: tab.windowId,
    index: tab.index,
    active: tab.active,
    loading: tab.status === "loading",
    incognito: tab.incognito,
    url: tab.url ?? null,
    title: tab.title?.toWellFormed() ?? null,
  };
}

export async function survey(): Promise<Wire.Event> {
  const [tabs, grants, commands] = await Promise.all([
    chrome.tabs.query({}),
    chrome.permissions.getAll(),
    chrome.commands.getAll(),
  ]);
  const bound = (name: string): string | null =>
    commands.find((command) => command.name === name && command.shortcut)?.shortcut ?? null;
  return {
    type: "surveyed",
    tabs: tabs.map(tabInfo),
    kept: grants.origins ?? [],
    shortcuts: { share: bound("share"), talk: bound("talk"), next: bound("next"), back: bound("back") },
  };
}

export async function arrangement(): Promise<Wire.Event> {
  return { type: "arranged", tabs: (await chrome.tabs.query({})).map(tabInfo) };
}

/** Chrome captures whichever tab is in front, so that must be this one both before and after. */
export async function capture(tabId: Wire.TabId): Promise<string | null> {
  try {
    const before = await chrome.tabs.get(tabId);
    if (!before.active) return null;
    const picture = await chrome.tabs.captureVisibleTab(before.windowId, { format: "jpeg", quality: 90 });
    const after = await chrome.tabs.get(tabId);
    return after.active && after.windowId === before.windowId ? picture : null;
  } catch {
    return null;
  }
}
