/** `./dev demo`: the built guide on a page, in a profile that is thrown away afterwards. */

import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import type { Page } from "puppeteer-core";

import { Follower } from "./bench/support/follower.ts";
import { Guide } from "./harness/browser.ts";
import { startMicrophone, synthesize } from "./harness/microphone.ts";
import type { Answer, Panel } from "./harness/panel.ts";
import { ROOT } from "./harness/paths.ts";
import { createScratch } from "./harness/scratch.ts";
import { saveScreenshot } from "./harness/screenshot.ts";
import { serve } from "./harness/server.ts";
import { pause } from "./harness/wait.ts";

const USAGE = "./dev demo [URL|FILE] [--ask TEXT | --say FILE.wav]";
const SAMPLE_PAGE = path.join(ROOT, "e2e/sample/account.html");
const SAMPLE_SITE = path.join(ROOT, "e2e/sample/site/overview.html");
const SAMPLE_QUESTION = "Where do I change my password?";
const SCREENSHOT = path.join(ROOT, "dist/demo.png");

interface Request {
  readonly page: string;
  readonly ask?: string;
  readonly say?: string;
}

const isUrl = (page: string): boolean => /^https?:\/\//.test(page);

function readRequest(): Request {
  const options = { ask: { type: "string" }, say: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [page = (values.ask ?? values.say) === undefined ? SAMPLE_SITE : SAMPLE_PAGE, ...extra] = positionals;
  if (extra.length > 0) throw new Error("Give one page, and put a question in quotes after --ask.");
  if (values.ask !== undefined && values.say !== undefined) throw new Error("Give --ask or --say, not both.");
  if (values.ask?.trim() === "") throw new Error("The question after --ask is empty.");
  for (const file of [isUrl(page) ? undefined : page, values.say]) {
    if (file !== undefined && !fs.statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new Error(`${file} is not a file.`);
  }
  return { page, ask: values.ask, say: values.say && path.resolve(values.say) };
}

/** What a window needs from the real desktop, and its sound unless a virtual microphone stands in. */
function desktop(withSound: boolean): Record<string, string | undefined> {
  const sound = withSound ? ["PULSE_SERVER", "ALSA_CONFIG_PATH"] : [];
  const names = ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE", "LANG", ...sound];
  const home = process.env.HOME ?? "";
  return {
    ...Object.fromEntries(names.map((name) => [name, process.env[name]])),
    XAUTHORITY: process.env.XAUTHORITY ?? path.join(home, ".Xauthority"),
  };
}

function print({ question, outcome, title, body, choices }: Answer, spoken: boolean): void {
  console.log(`${spoken ? "Heard: " : "Asked: "} ${question}`);
  console.log(`Answer: ${title}${body && `. ${body}`} (${outcome})`);
  choices.forEach((choice, index) => {
    console.log(`  ${String(index + 1)}. ${choice}`);
  });
}

/** Plays someone who takes the guide's offer, and later asks again, when it knows the route. */
async function walkTheSite(page: Page, panel: Panel): Promise<void> {
  const start = page.url();
  const follower = await Follower.of(page, panel);
  await panel.press("pursue");
  const { trail } = await follower.follow({ target: ["#password"], url: "", hops: 2, path: [] });
  for (const words of trail) console.log(`Led:    ${words}`);
  await panel.press("tour-end");
  await page.goto(start);
  await panel.press("mode-walk");
  await panel.type(SAMPLE_QUESTION);
  console.log(`Again:  ${(await panel.shows("tour-detail", /›/)).split("\n").at(0) ?? ""}`);
}

async function demo({ page: where, ask, say }: Request, onExit: (step: () => unknown) => void): Promise<void> {
  const headless = process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
  const scratch = createScratch();
  onExit(() => {
    scratch.remove();
  });

  let url = where;
  if (!isUrl(where)) {
    const server = await serve(path.dirname(path.resolve(where)));
    onExit(() => {
      server.close();
    });
    url = server.url(encodeURIComponent(path.basename(where)));
  }
  const recording = say ?? (headless && ask === undefined ? await synthesize(scratch, SAMPLE_QUESTION) : undefined);
  const microphone = recording === undefined ? undefined : await startMicrophone(scratch);
  onExit(() => microphone?.stop());

  const env = headless ? {} : desktop(microphone === undefined);
  const guide = await Guide.launch(scratch, { helper: true, headless, online: isUrl(where) || !headless, env });
  onExit(() => guide.browser.close());
  process.once("SIGINT", () => void guide.browser.close());
  const [blank] = await guide.browser.pages();
  const page = await guide.open(url);
  await blank?.close();
  const panel = await guide.share(page);

  if (microphone && recording !== undefined) print(await panel.say(() => microphone.play(recording)), true);
  else if (ask !== undefined) print(await panel.ask(ask), false);

  if (headless) {
    if (where === SAMPLE_SITE) await walkTheSite(page, panel);
    // The beacon is at its best between two pulses.
    await pause(1000);
    await saveScreenshot(page, panel, SCREENSHOT);
    console.log(`Screenshot: ${path.relative(process.cwd(), SCREENSHOT)}`);
  } else {
    if (where === SAMPLE_SITE) console.log(`Ask "${SAMPLE_QUESTION}", which is two pages away.`);
    console.log("Type in the panel, or press Alt+Shift+V, speak, and press it again. Close the window to finish.");
    await new Promise((closed) => guide.browser.once("disconnected", closed));
  }
}

const cleanUps: (() => unknown)[] = [];
try {
  await demo(readRequest(), (step) => cleanUps.unshift(step));
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}\n\nusage: ${USAGE}`);
  process.exitCode = 1;
}
for (const cleanUp of cleanUps) await cleanUp();
