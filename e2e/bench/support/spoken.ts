/** The sample page in Chromium with the helper, asked by voice. */

import path from "node:path";

import { Guide } from "../../harness/browser.ts";
import type { Panel } from "../../harness/panel.ts";
import { ROOT } from "../../harness/paths.ts";
import type { Scratch } from "../../harness/scratch.ts";
import { serve } from "../../harness/server.ts";
import type { Clip } from "./clips.ts";
import { type Room, startRoom } from "./room.ts";

const PRESS_AFTER_MS = 300;

export interface Spoken {
  readonly text: string;
  /** From the press until the page has painted the answer and the panel shows it. */
  readonly ms: number;
  readonly outcome: string;
}

export async function inChromium<T>(scratch: Scratch, run: (panel: Panel, room: Room) => Promise<T>): Promise<T> {
  const room = await startRoom(scratch);
  const server = await serve(path.join(ROOT, "e2e/sample"));
  let guide: Guide | undefined;
  try {
    guide = await Guide.launch(scratch, { helper: true });
    return await run(await guide.share(await guide.open(server.url("account.html"))), room);
  } finally {
    await guide?.browser.close();
    server.close();
    await room.stop();
  }
}

export async function say(panel: Panel, room: Room, clip: Clip): Promise<Spoken> {
  await panel.press("talk");
  await panel.voiceIs("listening");
  const due = (await room.speak(clip.samples)) + PRESS_AFTER_MS;
  // The clock runs from when the press is due, so a late one counts against us.
  return panel.page.evaluate(
    (due) =>
      new Promise<Spoken>((resolve, reject) => {
        const answers = '[data-testid="answer"][data-outcome]';
        const before = Array.from(document.querySelectorAll<HTMLElement>(answers)).at(-1)?.dataset.turn;
        const watcher = new MutationObserver(() => {
          const { turn, outcome = "" } =
            Array.from(document.querySelectorAll<HTMLElement>(answers)).at(-1)?.dataset ?? {};
          const hasFailed = document.querySelector('[data-testid="notice"]:has(+ form [data-voice="idle"])');
          if (turn === before && !hasFailed) return;
          watcher.disconnect();
          const text = hasFailed ? "" : (Array.from(document.querySelectorAll(".question")).at(-1)?.textContent ?? "");
          resolve({ text, outcome: hasFailed ? "unheard" : outcome, ms: Date.now() - due });
        });
        watcher.observe(document, { subtree: true, childList: true, attributeFilter: ["data-outcome", "data-voice"] });
        setTimeout(() => document.querySelector<HTMLElement>('[data-testid="talk"]')?.click(), due - Date.now());
        setTimeout(reject, 120_000, new Error("No answer came."));
      }),
    due,
  );
}
