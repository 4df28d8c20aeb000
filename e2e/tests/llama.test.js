/** The text engines against llama.cpp's real server. Its model is too small to judge answers with, and good for the wire. */

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";

import { BIN, ROOT } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { until } from "../harness/wait.ts";
import { Helper } from "../support/helper.js";
import { freePort } from "../support/ports.js";

const LLAMA = path.join(ROOT, "target/llama");
/** With the first, it always gives the same reply. */
const FLAGS = "--temp 0 --threads 1 --parallel 1 --ctx-size 2048 --no-webui --offline --log-disable";
/** Each takes several seconds, so only `./dev servers` asks for many. */
const TURNS = Number(process.env.LLAMA_TURNS ?? 3);

/** Call it inside a `describe`. */
function useLlama(...flags) {
  const it = {};
  before(async () => {
    const port = await freePort();
    [it.scratch, it.origin] = [createScratch(), `http://127.0.0.1:${port}`];
    const args = ["--model", path.join(LLAMA, "model.gguf"), "--port", port, ...FLAGS.split(" "), ...flags];
    it.server = spawn(path.join(LLAMA, "bin/llama-server"), args, { env: it.scratch.env, stdio: "ignore" });
    const isReady = () =>
      fetch(`${it.origin}/health`).then(
        ({ ok }) => ok,
        () => assert.equal(it.server.exitCode, null),
      );
    await until("the model to load", isReady, 120_000);
    it.helper = new Helper(it.scratch, { OPENAI_BASE_URL: `${it.origin}/v1`, ANTHROPIC_BASE_URL: it.origin });
  });
  after(async () => {
    await it.helper?.close();
    it.server?.kill("SIGKILL");
    it.scratch.remove();
  });
  it.use = async (engine) => {
    await it.helper.change({
      type: "login",
      provider: engine,
      key: engine === "compatible" ? "" : "any",
      address: it.origin,
    });
    assert.equal((await it.helper.change({ type: "choose", engine })).active, engine);
  };
  return it;
}

describe("llama-server, with a template that has tools", () => {
  const llama = useLlama("--chat-template-file", path.join(ROOT, "e2e/support/tools.jinja"));

  for (const [engine, turns] of Object.entries({ compatible: TURNS, openai: 1, anthropic: 1 })) {
    test(`streams and calls a tool through the ${engine} engine, in each of ${turns} turns`, async () => {
      await llama.use(engine);
      for (let turn = 1; turn <= turns; turn++) {
        const { fault, pointed, pieces } = await llama.helper.ask({ text: "Where is Billing?" });
        assert.deepEqual([turn, fault, pointed[0]?.references, pieces > 1], [turn, undefined, [7], true]);
      }
    });

    test(`says that its context is full, through the ${engine} engine`, async () => {
      assert.equal((await llama.helper.ask({ page: { text: "0 1 ".repeat(2000) } })).fault, "tooLong");
    });
  }
});

describe("llama-server, with a template that has none", () => {
  const llama = useLlama();

  test("still gives a beacon, and `doctor --live` names the template", async () => {
    await llama.use("compatible");
    const { fault, pointed, said } = await llama.helper.ask({ text: "Where is Billing?" });
    assert.deepEqual([fault, pointed[0]?.references[0], said.includes("references")], [undefined, 7, false]);
    const doctor = promisify(execFile)(path.join(BIN, "browser-guide"), ["doctor", "--live"], {
      env: llama.scratch.env,
    });
    assert.match(
      (await doctor.catch((failed) => failed)).stdout,
      /^warning +tools .*template has no tools.*constrained/m,
    );
  });
});
