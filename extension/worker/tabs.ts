/** What Chrome says about tabs and grants, in the overlay's terms. */

export function tabInfo(tab: chrome.tabs.Tab): Wire.TabInfo {
  return {
    id: tab.id ?? chrome.tabs.TAB_ID_NONE,
    window: tab.windowId,
    active: tab.active,
    loading: tab.status === "loading",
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
    shortcuts: { share: bound("_execute_action"), talk: bound("talk") },
  };
}
