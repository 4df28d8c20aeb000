/** What a page can notice being done to it. */

import { frames } from "../harness/wait.ts";

/** Runs in the page before its own scripts. A frame counts its own only if it is asked to. */
export function countActs(isForFrames = false) {
  if (window !== top && !isForFrames) return;
  window.acts = [];
  const types =
    "click pointerdown mousedown keydown input change submit focusin focusout scroll securitypolicyviolation";
  for (const type of types.split(" ")) addEventListener(type, () => window.acts.push(type), true);
}

/** The kinds of act since the last call. */
export async function takeActs(page) {
  await frames(page);
  return page.evaluate(() => [...new Set(window.acts.splice(0))]);
}
