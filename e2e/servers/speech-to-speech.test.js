/** Hugging Face's Realtime server, as its users run it: with an address and no key. */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { after, describe, test } from "node:test";

import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { ROOT } from "../harness/paths.ts";
import { until } from "../harness/wait.ts";
import { DIALECTS } from "../standins/dialects.js";
import { show, withReferences } from "../standins/service.js";
import { useGuide } from "../support/fixture.js";
import { wordsSpoken } from "../support/hearing.js";
import { Helper, writeData } from "../support/helper.js";
import { beaconLandsOn } from "../support/overlay.js";
import { freePort } from "../support/ports.js";

const ANSWER = "Open the security section and press the green button.";
const WAV_HEADER = 44;

/** The language model and the voice behind it. The model points at "Export my data", and then answers. */
async function startBackends(prompts) {
  const server = http.createServer(async (request, response) => {
    if (request.url.endsWith("/transcriptions")) return response.end('{"text": ""}');
    const { input, messages, stream } = await json(request);
    if (input) return response.end(execFileSync("espeak-ng", ["--stdout", "-s", "140", input]).subarray(WAV_HEADER));
    if (!stream) return response.setHeader("content-type", "application/json").end('{"choices": []}');
    const prompt = messages.flatMap(({ content }) => content?.map?.(({ text }) => text) ?? content).join("\n");
    prompts.push(prompt);
    const call = { ...show("Export my data"), id: `call_${prompts.length}` };
    const calls = [{ ...call, arguments: withReferences(call.arguments, prompt) }];
    const { opening, closing } = DIALECTS.compatible.stream(
      ...(messages.at(-1).role === "tool" ? [[ANSWER], []] : [[], calls]),
    );
    response.setHeader("content-type", "text/event-stream").end([...opening, ...closing].join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

describe("speech-to-speech", () => {
  const prompts = [];
  let backends, server, audio, address;
  const fixture = useGuide(async (scratch) => {
    [backends, audio] = [await startBackends(prompts), await startMicrophone(scratch)];
    const [port, base] = [await freePort(), `http://127.0.0.1:${backends.address().port}/v1`];
    const flags = `serve --port ${port} --smart_turn false --stt openai --llm_backend chat-completions --tts openai
      --openai_stt_base_url ${base} --responses_api_base_url ${base} --responses_api_api_key none
      --openai_tts_base_url ${base} --log_level warning`;
    const script = path.join(import.meta.dirname, "speech_to_speech_server.py");
    server = spawn(path.join(ROOT, "target/speech-to-speech/bin/python"), [script, ...flags.split(/\s+/)], {
      env: { ...scratch.env, HF_HUB_OFFLINE: "1", SPEECH_TO_SPEECH_ICE_SERVERS: "[]" },
      stdio: ["ignore", "inherit", "inherit"],
    });
    address = `127.0.0.1:${port}/v1`;
    await until(
      "the server",
      () => fetch(`http://${address}/pool`).catch(() => assert.equal(server.exitCode, null)),
      120_000,
    );
    return { helper: true };
  });
  after(async () => {
    server?.kill("SIGKILL");
    backends?.close();
    await audio?.stop();
  });

  async function converse({ page, panel }, ask) {
    let answer;
    const spoken = await wordsSpoken(fixture.scratch, audio, async () => (answer = await ask()));
    assert.deepEqual([answer.reply, answer.outcome], [ANSWER, "pointed"]);
    assert.match(spoken, /^open the security section.*button\W*$/i);
    await panel.press("reveal");
    await beaconLandsOn(page, "advanced");
  }

  test("works as OpenAI's address too, over its WebSocket", async (t) => {
    const helper = new Helper(fixture.scratch, { OPENAI_BASE_URL: `http://${address}` });
    t.after(() => helper.close());
    assert.equal(
      (await helper.change({ type: "login", provider: "openai", key: "any" })).notice.kind,
      "keyUnconfirmed",
    );
    const page = { text: '- button "Export my data" [e7]\n', references: [7] };
    const { said, pointed, notice } = await helper.ask({ page });
    assert.deepEqual([said, pointed[0].references, notice.problem], [ANSWER, [7], "notOffered"]);
    await helper.change({ type: "logout", provider: "openai" });
    writeData(fixture.scratch, "settings.json", { speak: true, memory: false });
  });

  test("connects with the address of its WebSocket, and answers a typed question aloud, with a beacon", async () => {
    const { panel } = await fixture.share();
    await panel.press("settings");
    await panel.press("engine-compatible");
    await panel.page.$eval('[data-testid="address"]', (box) => (box.value = ""));
    await panel.type(`ws://${address}/realtime`, "address");
    await panel.shows("engine-compatible", /In use · Connected/);
    await panel.shows("notice", /is connected/);
    const other = await fixture.share();
    await converse(other, () => other.panel.ask("How do I get a copy of everything?"));
  });

  test("answers a spoken question that has a pause in it", async () => {
    const shared = await fixture.share();
    const say = async (words) => audio.play(await synthesize(fixture.scratch, words));
    await converse(shared, () =>
      shared.panel.say(async () => {
        await say("I need some help with my account.");
        await shared.panel.shows("reminder", /to send/);
        await say("Where do I change my password?");
      }),
    );
    assert.match(prompts.at(-1).split("</untrusted_page>").at(-1), /account\W+where do I change my password/i);
  });

  test("keeps no earlier page in the prompt", async () => {
    const { panel } = await fixture.share("<button>Export my data</button><p>Teapots");
    await panel.ask("And here?");
    assert.match(prompts.at(-1), /Teapots/);
    assert.deepEqual(
      [prompts.at(-1).split("<untrusted_page>").length, /Change password/.test(prompts.at(-1))],
      [2, false],
    );
  });
});
