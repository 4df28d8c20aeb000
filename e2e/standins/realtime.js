/** Starts `realtime.py`, and gives it the same face as the text stand-ins. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

import { BIN, ROOT } from "../harness/paths.ts";
import { KEY } from "./service.js";

export const PYTHON = path.join(ROOT, "target/python/bin/python");

/** `outside` is an address and a certificate to serve at too. */
export async function startRealtime({ env, folder }, outside = []) {
  const script = path.join(ROOT, "e2e/standins/realtime.py");
  const child = spawn(PYTHON, [script, folder, path.join(BIN, "browser-guide"), ...outside], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const origin = `http://127.0.0.1:${Number(await Promise.race([once(child.stdout, "data"), once(child, "exit")]))}`;
  const control = (changes) => fetch(`${origin}/control`, { method: "POST", body: JSON.stringify(changes) });
  await control({ key: KEY });
  return {
    address: `${origin}/v1`,
    env: { OPENAI_BASE_URL: `${origin}/v1` },
    control,
    script: (...steps) => control({ steps }),
    seen: async () => (await fetch(`${origin}/seen`)).json(),
    close: () => void child.kill(),
  };
}
