/** Feeds events to the overlay one at a time, and carries out the effects that come back. */

import { startOverlay, type Overlay } from "./overlay.js";
import { callProbe } from "./probe.js";
import { capture, survey } from "./tabs.js";

const HOST_NAME: Wire.HostName = "dev.browser_guide.helper";

const panels = new Map<Wire.PanelId, chrome.runtime.Port>();
let lastPanel = 0;
let helper: chrome.runtime.Port | undefined;
let timer = 0;
let queue = boot(false);

async function boot(crashed: boolean): Promise<Overlay> {
  const [overlay, { saved }, { blocked, library, preferences }] = await Promise.all([
    startOverlay(),
    chrome.storage.session.get("saved"),
    chrome.storage.local.get(["blocked", "library", "preferences"]),
    // Unlike session storage, this is open to content scripts unless it is closed.
    chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" }),
  ]);
  const text = (value: unknown): string | null => (typeof value === "string" ? value : null);
  const stored = { saved: text(saved), blocked: text(blocked), library: text(library), preferences: text(preferences) };
  overlay({ type: "started", stored, locale: chrome.i18n.getUILanguage(), crashed });
  overlay(await survey()).forEach(perform);
  return overlay;
}

/** An event that takes time to gather is passed as a function, and keeps its place in the queue. */
export function dispatch(event: Wire.Event | (() => Promise<Wire.Event>)): void {
  queue = queue.then(async (overlay) => {
    try {
      overlay(typeof event === "function" ? await event() : event).forEach(perform);
      return overlay;
    } catch (error) {
      console.error("The overlay failed and is starting again:", error);
      // Panels reconnect by themselves, which introduces them to the new instance.
      for (const port of panels.values()) port.disconnect();
      panels.clear();
      stopHelper();
      return boot(true);
    }
  });
}

export function adoptPanel(port: chrome.runtime.Port, surface: Wire.Surface): void {
  const panel = ++lastPanel;
  const tab = surface === "panel" ? null : (port.sender?.tab?.id ?? null);
  panels.set(panel, port);
  port.onMessage.addListener((json: unknown) => {
    if (typeof json === "string") dispatch({ type: "panelSaid", panel, json });
  });
  port.onDisconnect.addListener(() => {
    panels.delete(panel);
    dispatch({ type: "panelClosed", panel });
  });
  // The user may have rebound a shortcut, and Chrome has no event for that.
  dispatch(survey);
  dispatch({ type: "panelOpened", panel, window: Number(port.name), surface, tab });
}

function startHelper(): void {
  helper = chrome.runtime.connectNative(HOST_NAME);
  helper.onMessage.addListener((message: unknown) => {
    dispatch({ type: "helperSaid", json: JSON.stringify(message) });
  });
  helper.onDisconnect.addListener(() => {
    helper = undefined;
    dispatch({ type: "helperClosed", error: chrome.runtime.lastError?.message ?? "" });
  });
}

function stopHelper(): void {
  helper?.disconnect();
  helper = undefined;
}

function post(port: chrome.runtime.Port | undefined, message: unknown): void {
  try {
    port?.postMessage(message);
  } catch {
    // It has just closed, and the event that says so is on its way.
  }
}

function perform(effect: Wire.Effect): void {
  switch (effect.type) {
    case "callProbe":
      void callProbe(effect.tab, effect.request, effect.urgent).then((reply) => {
        dispatch({ type: "probeReplied", tab: effect.tab, call: effect.call, reply });
      });
      break;
    case "capture":
      void capture(effect.tab).then((picture) => {
        dispatch({ type: "captured", tab: effect.tab, call: effect.call, picture });
      });
      break;
    case "markTab":
      // These fail only for a tab that has closed meanwhile.
      void Promise.allSettled([
        chrome.action.setBadgeBackgroundColor({ tabId: effect.tab, color: effect.colour }),
        chrome.action.setBadgeText({ tabId: effect.tab, text: effect.badge }),
        chrome.action.setTitle({ tabId: effect.tab, title: effect.tooltip }),
      ]);
      break;
    case "tellPanel":
      post(panels.get(effect.panel), effect.json);
      break;
    case "startHelper":
      startHelper();
      break;
    case "tellHelper":
      post(helper, JSON.parse(effect.json));
      break;
    case "stopHelper":
      stopHelper();
      break;
    case "giveUpGrant":
      void chrome.permissions.remove({ origins: [effect.pattern] });
      break;
    case "save":
      void chrome.storage.session.set({ saved: effect.json });
      break;
    case "saveBlocked":
      void chrome.storage.local.set({ blocked: effect.json });
      break;
    case "saveLibrary":
      chrome.storage.local.set({ library: effect.json }).catch(() => {
        dispatch({ type: "libraryRefused" });
      });
      break;
    case "savePreferences":
      void chrome.storage.local.set({ preferences: effect.json });
      break;
    case "rest":
    case "wakeAfter":
      clearTimeout(timer);
      if (effect.type === "rest") break;
      timer = setTimeout(() => {
        dispatch({ type: "woke" });
      }, effect.ms);
      break;
  }
}
