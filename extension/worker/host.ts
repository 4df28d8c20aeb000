/** Feeds events to the overlay one at a time, and carries out the effects that come back. */

import { startOverlay, type Overlay } from "./overlay.js";
import { callFrame, callProbe, findFrames } from "./probe.js";
import { readStores, write } from "./storage.js";
import { capture, survey } from "./tabs.js";

const HOST_NAME: Wire.HostName = "dev.browser_guide.helper";
/** In milliseconds: how long a panel that is being opened again stands in for its successor. */
const HANDOVER = 3000;

const panels = new Map<Wire.PanelId, chrome.runtime.Port>();
/** The window of each side panel. */
const sidePanels = new Map<Wire.PanelId, number>();
const handedOver = new Set<Wire.PanelId>();
let lastPanel = 0;
let helper: chrome.runtime.Port | undefined;
let timer = 0;
let queue = boot(false);

async function boot(crashed: boolean): Promise<Overlay> {
  const [overlay, stored] = await Promise.all([startOverlay(), readStores()]);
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
      sidePanels.clear();
      stopHelper();
      return boot(true);
    }
  });
}

export function adoptPanel(port: chrome.runtime.Port, surface: Wire.Surface): void {
  const panel = ++lastPanel;
  const tab = surface === "panel" ? null : (port.sender?.tab?.id ?? null);
  panels.set(panel, port);
  if (surface === "panel") sidePanels.set(panel, Number(port.name));
  port.onMessage.addListener((json: unknown) => {
    if (typeof json === "string") dispatch({ type: "panelSaid", panel, json });
  });
  port.onDisconnect.addListener(() => {
    panels.delete(panel);
    sidePanels.delete(panel);
    const close = (): void => {
      dispatch({ type: "panelClosed", panel });
    };
    if (handedOver.delete(panel)) {
      setTimeout(() => {
        close();
      }, HANDOVER);
    } else close();
  });
  // The user may have rebound a shortcut, and Chrome has no event for that.
  dispatch(survey);
  dispatch({ type: "panelOpened", panel, window: Number(port.name), surface, tab });
}

/** If this window has a side panel, all of them are about to close and open again. Gives their windows. */
export function handOverPanels(windowId: number): number[] {
  const windows = Array.from(sidePanels.values());
  if (!windows.includes(windowId)) return [];
  for (const panel of sidePanels.keys()) handedOver.add(panel);
  return windows;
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
      void callProbe(effect.tab, effect.request, effect.origin, effect.urgent).then((reply) => {
        dispatch({ type: "probeReplied", tab: effect.tab, call: effect.call, reply });
      });
      break;
    case "callFrame":
      void callFrame(effect).then((reply) => {
        dispatch({ type: "probeReplied", tab: effect.tab, call: effect.call, reply });
      });
      break;
    case "findFrames":
      void findFrames(effect.tab).then((frames) => {
        dispatch({ type: "framesFound", tab: effect.tab, call: effect.call, frames });
      });
      break;
    case "capture":
      void capture(effect.tab).then((jpeg) => {
        dispatch({ type: "captured", tab: effect.tab, call: effect.call, jpeg });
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
    case "saveMaps":
    case "store":
    case "writeRecords":
      write(effect, dispatch);
      break;
    case "rest":
    case "wakeAfter":
      clearTimeout(timer);
      if (effect.type === "rest") break;
      timer = setTimeout(() => {
        // A timer does not count as activity, and any call to Chrome does.
        void chrome.runtime.getPlatformInfo();
        dispatch({ type: "woke" });
      }, effect.ms);
      break;
  }
}
