/** A home folder that is thrown away, so that no run can touch the developer's own files. */

import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { MODELS } from "./paths.ts";

export interface Scratch {
  readonly folder: string;
  /** Built from nothing, so no key or setting of the real environment gets in. */
  readonly env: Record<string, string>;
  remove(): void;
}

export function createScratch(): Scratch {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "browser-guide-"));
  const noSoundCards = path.join(folder, "alsa.conf");
  fs.writeFileSync(noSoundCards, "");
  const env = {
    PATH: process.env.PATH ?? "",
    LANG: "C.UTF-8",
    HOME: folder,
    // Windows starts no program without the first, and finds the home by the others.
    ...(process.platform === "win32" && {
      SystemRoot: process.env.SystemRoot ?? "",
      USERPROFILE: folder,
      LOCALAPPDATA: path.join(folder, "AppData/Local"),
      TEMP: folder,
    }),
    XDG_RUNTIME_DIR: folder,
    // Otherwise the helper would look for `claude` in the machine's own Homebrew.
    HOMEBREW_PREFIX: path.join(folder, "homebrew"),
    BROWSER_GUIDE_MODELS: MODELS,
    // There is no microphone until a virtual one is started on this socket.
    PULSE_SERVER: `unix:${path.join(folder, "pulse.sock")}`,
    ALSA_CONFIG_PATH: noSoundCards,
  };
  return {
    folder,
    env,
    remove: () => {
      removeBusy(folder);
    },
  };
}

/** A helper outlives its browser by a moment, and may still write. Node's own retries do not list a folder again. */
function removeBusy(folder: string, tries = 20): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    if (tries === 1) throw error;
    removeBusy(folder, tries - 1);
  }
}
