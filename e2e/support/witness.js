/** Everything that a page and its browser can notice being done to it. */

import { frames as drawn } from "../harness/wait.ts";

/** Runs in each of the page's own frames. Only the coming and going of our hosts is not counted. */
function listen() {
  const noticed = (window.noticed = []);
  const types = `click auxclick dblclick contextmenu pointerdown pointerup mousedown mouseup keydown keyup beforeinput input
    change paste submit reset focusin focusout select toggle scroll securitypolicyviolation`;
  for (const type of types.split(/\s+/)) addEventListener(type, () => noticed.push(type), true);

  const isHost = (node) => node.matches?.("[data-browser-guide], [data-browser-guide-controls]");
  const isOurs = ({ type, addedNodes, removedNodes }) =>
    type === "childList" && [...addedNodes, ...removedNodes].every(isHost);
  const observer = new MutationObserver((records) => records.every(isOurs) || noticed.push("mutation"));
  const roots = [document, ...[...document.querySelectorAll("*")].flatMap((element) => element.shadowRoot ?? [])];
  for (const root of roots)
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });

  // Setting a value fires no event.
  const values = () => String([...document.querySelectorAll("input")].map(({ value, checked }) => [value, checked]));
  const first = values();
  window.takeNoticed = () => noticed.splice(0).concat(values() === first ? [] : "value");
}

/** Gives a function that lists the kinds of thing noticed since it was last called. */
export async function witness(page) {
  // The user's own press in the panel takes the window's focus. Holding that still leaves only
  // moves of the focus within the page.
  await page.emulateFocusedPage(true);
  const frames = page.frames();
  for (const frame of frames) await frame.evaluate(listen);
  const outside = [];
  page.on("request", (request) => request.url().endsWith("/favicon.ico") || outside.push("request"));
  page.on("framenavigated", (frame) => frames.includes(frame) && outside.push("navigation"));
  for (const kind of ["popup", "dialog"]) page.on(kind, () => outside.push(kind));
  return async () => {
    await drawn(page);
    const inside = await Promise.all(frames.map((frame) => frame.evaluate(() => window.takeNoticed())));
    return [...new Set([...inside.flat(), ...outside.splice(0)])];
  };
}
