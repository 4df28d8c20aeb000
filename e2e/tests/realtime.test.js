import assert from "node:assert/strict";
import path from "node:path";
import { after, afterEach, describe, test } from "node:test";

import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { hiss, writeWav } from "../harness/sound.ts";
import { until } from "../harness/wait.ts";
import { startRealtime } from "../standins/realtime.js";
import { KEY, show } from "../standins/service.js";
import { takeActs } from "../support/acts.js";
import { useGuide } from "../support/fixture.js";
import { wordsSpoken } from "../support/hearing.js";
import { Helper, writeData } from "../support/helper.js";
import { beaconLandsOn } from "../support/overlay.js";

const QUESTION = "Where do I change my password?";
const ANSWER = "Open the security section and press the green button.";

describe("a Realtime conversation", () => {
  let farEnd, audio;
  const fixture = useGuide(async (scratch) => {
    [farEnd, audio] = [await startRealtime(scratch), await startMicrophone(scratch)];
    writeData(scratch, "credentials.json", {
      version: 1,
      openai: { type: "api_key", key: KEY, connection: "unchecked" },
    });
    return { helper: true, env: farEnd.env };
  });
  afterEach(async () => {
    assert.deepEqual((await farEnd.seen()).violations, []);
    await farEnd.control({ rtp_delay: 0, upload_rate: 0 });
  });
  after(async () => {
    farEnd?.close();
    await audio?.stop();
  });

  async function share() {
    const shared = await fixture.share();
    await shared.panel.shows("engine", /OpenAI Realtime\. When you ask, the page goes to a server on this computer/);
    return shared;
  }

  async function converseAloud({ page, panel }) {
    const recording = await synthesize(fixture.scratch, QUESTION);
    await farEnd.script({ calls: [show("Change password")] }, { text: ANSWER });
    let answer;
    const spoken = await wordsSpoken(
      fixture.scratch,
      audio,
      async () => (answer = await panel.say(() => audio.play(recording))),
    );
    assert.match((await farEnd.seen()).heard.at(-1), /^where\b.*\bpassword\W*$/i);
    assert.match(answer.question, /^where do I change my password/i);
    assert.deepEqual([answer.reply, answer.outcome], [ANSWER, "pointed"]);
    assert.match(spoken, /^open the security section.*button\W*$/i);
    await beaconLandsOn(page, "password");
    assert.deepEqual(await takeActs(page), []);
  }

  test("sends nothing before a question, then carries speech whole both ways and points", async () => {
    const shared = await share();
    // A call that sharing had begun would have the other voice, so the question would need a second.
    writeData(fixture.scratch, "settings.json", { realtimeVoice: "cedar" });
    await converseAloud(shared);
    assert.equal((await farEnd.seen()).calls, 1);
  });

  test("loses no word when audio lags behind events", async () => {
    await farEnd.control({ rtp_delay: 0.25 });
    await converseAloud(await share());
    assert.equal((await farEnd.seen()).calls, 1);
  });

  test("shows the words while they are spoken, takes silence for no question, and types into the same call", async () => {
    const { panel } = await share();
    const before = await farEnd.seen();
    await assert.rejects(
      panel.say(() => audio.play(writeWav(path.join(fixture.scratch.folder, "quiet.wav"), hiss(0.5, 0)))),
      /No speech was heard/,
    );
    await panel.press("talk");
    await panel.shows("notice", /^$/);
    await panel.voiceIs("listening");
    await audio.play(await synthesize(fixture.scratch, QUESTION));
    await panel.shows("hearing", /password/i);
    await panel.page.keyboard.press("Escape");
    await panel.voiceIs("idle");
    assert.equal((await panel.ask("What is this page?")).outcome, "answered");
    const now = await farEnd.seen();
    assert.deepEqual([now.calls, now.requests.length], [before.calls, before.requests.length + 1]);
  });

  for (const [whose, settings] of [
    ["this machine", {}],
    ["the service", { speechModel: "/no/such/model" }],
  ]) {
    test(`cuts a large page by the words of the question, as ${whose} hears them`, async () => {
      writeData(fixture.scratch, "settings.json", settings);
      const links = (from) =>
        Array.from({ length: 900 }, (_, at) => `<li><a href="#${from + at}">Part ${from + at}</a>`);
      const { panel } = await fixture.share(
        [...links(0), "<li><a href='#p'>Change password</a>", ...links(900)].join(""),
      );
      const recording = await synthesize(fixture.scratch, QUESTION);
      await panel.say(() => audio.play(recording));
      assert.match((await farEnd.seen()).requests.at(-1).text, /"Change password"[^]*left out for length/);
      writeData(fixture.scratch, "settings.json", {});
      await until("silence", async () => !(await audio.isSpeaking()));
    });
  }

  test("waits for a large event that is slow to arrive", async (t) => {
    const helper = new Helper(fixture.scratch, farEnd.env);
    t.after(() => helper.close());
    const [before, recording] = [await farEnd.seen(), await synthesize(fixture.scratch, QUESTION)];
    await farEnd.control({ upload_rate: 40_000 });
    await helper.hear(() => audio.play(recording));
    const { said } = await helper.ask({ screenshot: Buffer.alloc(150_000, "picture").toString("base64") });
    assert.deepEqual([said, (await farEnd.seen()).calls], ["Anything else?", before.calls + 1]);
  });

  test("is interrupted by a press during the answer", async () => {
    const { panel } = await share();
    const before = await farEnd.seen();
    await farEnd.script({ text: ANSWER.repeat(20), hang: true });
    await panel.press("talk");
    await panel.voiceIs("listening");
    await audio.play(await synthesize(fixture.scratch, QUESTION));
    await panel.press("talk");
    await until("speech", () => audio.isSpeaking());
    await panel.press("talk");
    await panel.shows("answer-body", /Stopped/);
    await until("silence", async () => !(await audio.isSpeaking()));
    await until("the far end to stop", async () => (await farEnd.seen()).clears > before.clears);
    assert.equal((await farEnd.seen()).cancels, before.cancels + 1);
    await panel.page.keyboard.press("Escape");
  });

  test("is rebuilt with its context when the call expires or drops", async () => {
    const { panel } = await share();
    await farEnd.script({ text: "A shop for teapots." });
    await panel.ask("What is this page?");
    for (const changes of [{ steps: [{ expire: true }] }, { drop_calls: true }]) {
      const { calls } = await farEnd.seen();
      await farEnd.control(changes);
      assert.equal((await panel.ask("And then?")).reply, "Anything else?");
      const seen = await farEnd.seen();
      assert.deepEqual([seen.calls, seen.open], [calls + 1, 1]);
      assert.match(seen.requests.at(-1).text, /A shop for teapots/);
    }
  });

  test("hangs up when idle, and falls back to a WebSocket where UDP is blocked", async () => {
    const shared = await share();
    writeData(fixture.scratch, "settings.json", { idleSeconds: 1 });
    await shared.panel.ask("Hello");
    await until("the hang-up", async () => (await farEnd.seen()).open === 0);

    writeData(fixture.scratch, "settings.json", {});
    await farEnd.control({ broken: "udp" });
    await converseAloud(shared);
    await shared.panel.shows("notice", /No WebRTC packet got through.*WebSocket/);
    assert.equal((await farEnd.seen()).open, 0);
  });
});
