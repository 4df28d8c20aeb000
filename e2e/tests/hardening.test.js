import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import { until } from "../harness/wait.ts";
import { useGuide } from "../support/fixture.js";

describe("at run time", () => {
  const fixture = useGuide();
  let panel;
  before(async () => ({ panel } = await fixture.share()));

  /** An expression for those of `names` that still have a value. */
  const remaining = (names) =>
    `${JSON.stringify(names.split(" "))}.filter((name) => name.split(".").reduce((at, key) => at?.[key], globalThis))`;
  /** Runs `body` in the panel with its confined module, and gives the error if there is one. */
  const attempt = (body) =>
    panel.page.evaluate(`import("./confined.js").then((confined) => {
      const make = (tag) => confined.createElement(document, tag);
      ${body};
    }).then(() => "allowed", (error) => error.message)`);

  async function assertDropped() {
    const inWorker =
      "fetch WebSocket WebTransport EventSource importScripts caches clients browser chrome.tabs.update chrome.tabs.create chrome.windows.create chrome.tabs.query";
    assert.deepEqual(await fixture.guide.inWorker(remaining(inWorker)), ["chrome.tabs.query"]);
    const inPanel =
      "fetch XMLHttpRequest WebSocket RTCPeerConnection webkitRTCPeerConnection Worker open browser navigator.sendBeacon navigator.mediaDevices chrome.scripting chrome.tabs chrome.storage chrome.runtime";
    assert.deepEqual(await panel.page.evaluate(remaining(inPanel)), ["chrome.runtime"]);
  }

  test("the worker has dropped the network and navigation, and the panel scripting too", assertDropped);

  test("they stay dropped when Chrome sets up its bindings again, as it does for a new permission", async () => {
    // Chrome sends this event once the bindings are up to date.
    const listen = "chrome.permissions.onAdded.addListener(() => (globalThis.isGranted = true))";
    await Promise.all([fixture.guide.inWorker(listen), panel.page.evaluate(listen)]);
    await fixture.guide.allow("http://kept.test/*");
    assert.ok(await panel.page.evaluate(`chrome.permissions.request({ origins: ["http://kept.test/*"] })`));
    const heard = "globalThis.isGranted";
    await until("the event", async () => (await fixture.guide.inWorker(heard)) && panel.page.evaluate(heard));
    await assertDropped();
  });

  test("the panel's Wasm is held to listed properties, elements, attributes and addresses", async () => {
    const escapes = [
      `confined.get(window, "chrome")`,
      `confined.get(window, ["value"])`,
      `confined.get(confined.get(window, "queueMicrotask"), "constructor")`,
      `confined.set(window, "location", "#x")`,
      `confined.deleteProperty(window, "chrome")`,
      `make("iframe")`,
      `make("META")`,
      `confined.createElementNS(document, "http://www.w3.org/2000/svg", "script")`,
      `confined.setAttribute(make("a"), "href", "/x")`,
      `confined.setAttribute(make("a"), "HREF", "/x")`,
      `confined.setAttribute(make("a"), "ping", "/x")`,
      `confined.setAttribute(make("img"), "src", "/x")`,
      `confined.setInnerHTML(document.body, "<p></p>")`,
      `confined.setInnerHTML(make("template"), "<meta http-equiv=refresh>")`,
      `confined.setInnerHTML(make("template"), "<template><iframe></iframe></template>")`,
      `confined.setInnerHTML(make("div"), "<form action=/x><input name=getAttributeNames></form>")`,
    ];
    for (const escape of escapes) assert.match(await attempt(escape), /^The panel may not use/, escape);
    assert.equal(await attempt(`confined.setInnerHTML(make("template"), "<p class=a>b</p>")`), "allowed");
  });

  test("no other code in the panel can parse markup", async () => {
    assert.match(await attempt(`make("div").innerHTML = "<p></p>"`), /TrustedHTML/);
    assert.match(await attempt(`trustedTypes.createPolicy("confined", {})`), /already exists/);
    assert.match(await attempt(`trustedTypes.createPolicy("other", {})`), /disallowed/);
  });
});
