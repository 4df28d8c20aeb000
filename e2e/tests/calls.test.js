/** Making a Realtime call to a far end that differs from the usual one. */

import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, test } from "node:test";

import { createScratch } from "../harness/scratch.ts";
import { until } from "../harness/wait.ts";
import { startRealtime } from "../standins/realtime.js";
import { KEY } from "../standins/service.js";
import { Helper, writeData } from "../support/helper.js";

describe("a Realtime call", () => {
  let scratch, farEnd, helper;
  beforeEach(async () => {
    scratch = createScratch();
    farEnd = await startRealtime(scratch);
    writeData(scratch, "credentials.json", { openai: { type: "api_key", key: KEY, connection: "connected" } });
    helper = new Helper(scratch, farEnd.env);
  });
  afterEach(async () => {
    await helper.close();
    const { violations } = await farEnd.seen();
    farEnd.close();
    scratch.remove();
    assert.deepEqual(violations, []);
  });

  test("gets a channel from a far end that starts no SCTP association", async () => {
    await farEnd.control({ starts_sctp: false });
    const { said, notice } = await helper.ask();
    assert.deepEqual([said, notice, (await farEnd.seen()).roles.at(-1)], ["Anything else?", undefined, "server"]);
  });

  for (const [broken, problem] of Object.entries({ offered: "notOffered", fingerprint: "handshake" })) {
    test(`falls back to a WebSocket and names the cause, ${problem}`, async () => {
      await farEnd.control({ broken, reasons: false });
      const { said, notice } = await helper.ask();
      assert.deepEqual([said, notice], ["Anything else?", { kind: "usingWebSocket", problem }]);
    });
  }

  test("tries WebRTC again after one miss", async () => {
    await farEnd.control({ broken: "udp" });
    assert.equal((await helper.ask()).notice.problem, "unreachable");
    await farEnd.control({ broken: "" });
    // Another voice needs another call.
    writeData(scratch, "settings.json", { realtimeVoice: "cedar" });
    assert.equal((await helper.ask()).said, "Anything else?");
    await until("one open call", async () => (await farEnd.seen()).open === 1);
  });

  test("leaves no earlier page with a far end that acknowledges no item", async () => {
    await farEnd.control({ acknowledges_items: false });
    await helper.ask();
    await helper.ask({ page: { text: 'page "Basket"\n' } });
    const { requests, calls } = await farEnd.seen();
    assert.deepEqual([requests.map(({ text }) => text.includes("Billing")), calls], [[true, false], 1]);
  });
});
