import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";

import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { BIN } from "../harness/paths.ts";
import { createScratch } from "../harness/scratch.ts";
import { fromPcm, generate, hiss, toPcm, writeWav } from "../harness/sound.ts";
import { until } from "../harness/wait.ts";
import { Helper, dataFile, writeData } from "../support/helper.js";

const PASSWORD = /^where do I change my password\W*$/i;

describe("the helper's microphone", () => {
  let scratch, audio, helper, question, id;
  beforeEach(async () => {
    scratch = createScratch();
    [audio, helper, id] = [await startMicrophone(scratch), new Helper(scratch), 0];
    question = await synthesize(scratch, "Where do I change my password?");
  });
  afterEach(async () => {
    await helper.close();
    await audio.stop();
    scratch.remove();
  });
  const command = (...args) => spawnSync(path.join(BIN, "browser-guide"), args, { env: scratch.env, encoding: "utf8" });

  /** Gives the message that ends the turn, with any notice before it. */
  async function turn(speak) {
    helper.send({ type: "listen", id: ++id, onDevice: false });
    const messages = await helper.through("listening", "failed");
    assert.equal(messages.at(-1).type, "listening");
    await speak();
    helper.send({ type: "send", id });
    messages.push(...(await helper.through("heard", "failed")));
    return { ...messages.at(-1), notice: messages.find(({ type }) => type === "notice")?.notice };
  }

  test("takes any rate and format, and a voice on only the third of four channels", async () => {
    const four = "rate=48000 channels=4 format=s24le channel_map=";
    for (const [name, spec, channel] of [
      ["quad", `${four}front-left,front-right,rear-left,rear-right`, "rear-left"],
      ["studio", `${four}aux0,aux1,aux2,aux3`, "aux2"],
      ["phone", "rate=8000 channels=1 format=ulaw", "mono"],
    ]) {
      const device = await audio.plugIn(name, spec);
      assert.equal(command("microphones", "use", name).status, 0);
      assert.match((await turn(() => device.play(question, channel))).text ?? "", PASSWORD, name);
    }
  });

  test("is remembered, and gives way to the default with a notice when it is gone", async () => {
    const headset = await audio.plugIn("headset");
    assert.match(command("microphones", "use", "monitor").stderr, /3 microphones match[^]*microphones list/);
    assert.match(command("microphones", "use", "banana").stderr, /no microphone is called "banana"/);
    command("microphones", "use", "HEADSET");
    assert.match(command("microphones", "list").stdout, /^\* pulseaudio:headset\.monitor +Monitor of headset$/m);

    const unplugged = await turn(async () => {
      await headset.unplug();
      await audio.play(question);
    });
    assert.match(unplugged.text, PASSWORD);
    assert.deepEqual(await helper.notice(), { kind: "microphoneDisconnected", name: "Monitor of headset" });
    assert.match(command("microphones", "list").stdout, /^\* .*\(not connected\)$/m);
    assert.deepEqual((await turn(() => {})).notice, { kind: "microphoneUnavailable", name: "Monitor of headset" });
  });

  test("is never the speakers' own sound, and says when the default one goes", async () => {
    const makeDefault = (name) =>
      execFileSync("pactl", ["set-default-source", `${name}.monitor`], { env: scratch.env });
    const headset = await audio.plugIn("headset");
    makeDefault("headset");
    await turn(() => headset.unplug());
    assert.equal((await helper.notice()).kind, "microphoneReplaced");

    await audio.plugIn("alsa_output.pci");
    makeDefault("alsa_output.pci");
    helper.send({ type: "listen", id: ++id, onDevice: false });
    assert.equal((await helper.through("listening", "failed")).at(-1).problem, "noMicrophone");
  });

  test("keeps what was said before it failed", async () => {
    helper.send({ type: "listen", id: 1, onDevice: false });
    await helper.through("listening");
    await audio.play(question);
    await audio.stop();
    assert.match((await helper.notice()).kind, /^microphone(Stopped|Replaced)$/);
    assert.match((await helper.through("heard", "failed")).at(-1).text, PASSWORD);
  });

  test("tells a muted device, a quiet room and noise apart", async () => {
    const beeps = generate(1.5, (time) => (time % 0.6 < 0.3 ? 0.3 * Math.sin(6000 * time) : 0));
    const sounds = [hiss(0.5, 0), hiss(1, 0.001), hiss(1, 0.2), beeps];
    const problems = [];
    for (const sound of sounds) problems.push((await turn(() => audio.play(writeWav(question, sound)))).problem);
    assert.deepEqual(problems, ["muted", "silence", "noise", "noise"]);
  });

  test("closes by itself on a forgotten question and keeps its words, through ALSA alone", async () => {
    // This device gives the file and then silence as fast as they are read, so two minutes pass at once.
    const raw = path.join(scratch.folder, "question.raw");
    const spoken = fromPcm(fs.readFileSync(question).subarray(44));
    const at48kHz = Float32Array.from({ length: 125 * 48_000 }, (_, at) => spoken[Math.floor(at * 0.459375)] ?? 0);
    fs.writeFileSync(raw, toPcm(at48kHz));
    const file = `type file; slave.pcm { type null }; file "/dev/null"; infile "${raw}"; format raw`;
    const device = `type plug; slave { pcm { ${file} }; format S16_LE; channels 1 }`;
    fs.writeFileSync(scratch.env.ALSA_CONFIG_PATH, `pcm.!default { ${device} }`);
    await audio.stop();
    helper.send({ type: "listen", id: 1, onDevice: false });
    const messages = await helper.through("heard", "failed");
    assert.match(messages.at(-1).text, /change my password/);
    assert.deepEqual(messages.find(({ type }) => type === "notice").notice, {
      kind: "microphoneTimedOut",
      seconds: 120,
    });
  });

  test("works again after the unused model has been unloaded, and leaves no sound on disk", async () => {
    writeData(scratch, "settings.json", { version: 1, unloadSeconds: 1 });
    await turn(() => {});
    await until("the unloading", () => fs.readFileSync(dataFile(scratch, "helper.log"), "utf8").includes("unloaded"));
    assert.match((await turn(() => audio.play(question))).text, PASSWORD);
    const large = execFileSync("find", [scratch.folder, "-type", "f", "-size", "+20k"], { encoding: "utf8" });
    assert.equal(large.trim(), question);
  });

  test("is refused, with the reason, on a processor without AVX2", { skip: process.arch !== "x64" }, async () => {
    const old = ["qemu-x86_64", "-cpu", "Nehalem"];
    const emulated = new Helper(scratch, {}, old);
    try {
      assert.equal((await emulated.change()).active, "none");
      emulated.send({ type: "describeVoice" });
      assert.equal((await emulated.through("voiceSettings")).at(-1).lacksProcessor, true);
      emulated.send({ type: "listen", id: 1, onDevice: false });
      assert.equal((await emulated.through("failed")).at(-1).problem, "unsupportedProcessor");
    } finally {
      await emulated.close();
    }
    const args = [...old.slice(1), path.join(BIN, "browser-guide"), "transcribe", question];
    const { status, stderr } = spawnSync(old[0], args, { env: scratch.env, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, /on-device speech is unavailable: this processor lacks AVX2/);
  });
});
