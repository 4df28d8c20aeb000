/** A Realtime call over HTTPS and WebRTC between two network namespaces. It must be run inside a namespace of its own. */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { startMicrophone, synthesize } from "../harness/microphone.ts";
import { createScratch } from "../harness/scratch.ts";
import { PYTHON, startRealtime } from "../standins/realtime.js";
import { KEY, show } from "../standins/service.js";
import { wordsSpoken } from "../support/hearing.js";
import { Helper, writeData } from "../support/helper.js";

/** From the range that is kept for tests. */
const [FAR, NEAR] = ["198.18.0.1", "198.18.0.2"];
const [DELAY, LOSS, SEED] = [0.1, 0.03, 1];
const ANSWER = "Open the security section and press the green button.";

describe(`a call with ${1000 * DELAY} ms of delay and ${100 * LOSS}% loss each way`, () => {
  let scratch, wire, farEnd, audio;
  const file = (name) => path.join(scratch.folder, name);
  before(async () => {
    assert.deepEqual(Object.keys(os.networkInterfaces()), [], "run this through `./dev servers`");
    scratch = createScratch();
    const script = path.join(import.meta.dirname, "wire.py");
    wire = spawn(PYTHON, [script, FAR, NEAR, DELAY, LOSS, SEED], { stdio: ["pipe", "pipe", "inherit"] });
    await Promise.race([once(wire.stdout, "data"), once(wire, "exit")]);
    const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=far -addext subjectAltName=IP:${FAR}
      -addext basicConstraints=CA:false -keyout key.pem -out certificate.pem`;
    execFileSync("openssl", request.split(/\s+/), { cwd: scratch.folder, stdio: "ignore" });
    fs.appendFileSync(file("key.pem"), fs.readFileSync(file("certificate.pem")));
    [farEnd, audio] = [await startRealtime(scratch, [FAR, file("key.pem")]), await startMicrophone(scratch)];
    writeData(scratch, "credentials.json", { openai: { type: "api_key", key: KEY, connection: "connected" } });
  });
  after(async () => {
    wire?.kill();
    farEnd?.close();
    await audio?.stop();
    scratch?.remove();
  });

  for (const role of ["client", "server"]) {
    test(`carries speech both ways, a beacon and the largest screenshot, with the far end as the DTLS ${role}`, async (t) => {
      const env = { OPENAI_BASE_URL: `https://${FAR}/v1`, SSL_CERT_FILE: file("certificate.pem") };
      const helper = new Helper(scratch, env, ["nsenter", "--net", "--target", wire.pid]);
      t.after(() => helper.close());
      const [earlier, recording] = [await farEnd.seen(), await synthesize(scratch, "Where do I change my password?")];
      await farEnd.control({ dtls_role: role, steps: [{ calls: [show("Billing")] }, { text: ANSWER }] });
      await helper.hear(() => audio.play(recording));
      let answer;
      const spoken = await wordsSpoken(scratch, audio, async () => (answer = await helper.ask()));
      assert.deepEqual([answer.said, answer.pointed.length], [ANSWER, 1]);
      assert.match(spoken, /security section/i);

      const [screenshot, start] = [Buffer.alloc(170_000, "picture").toString("base64"), Date.now()];
      assert.equal((await helper.ask({ screenshot })).fault, undefined);
      t.diagnostic(`the screenshot took ${Date.now() - start} ms`);
      const { heard, requests, roles, violations } = await farEnd.seen();
      assert.match(heard.at(-1), /change my password/i);
      assert.ok(requests.at(-1).images[0] === screenshot);
      assert.deepEqual([roles.slice(earlier.roles.length), violations], [[role], []]);
      assert.doesNotMatch(helper.output, /usingWebSocket/);
    });
  }
});
