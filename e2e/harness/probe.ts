/** The shipped probe in a shared page, called as the worker calls it and watched from its own world. */

import type { CDPSession, Page, Protocol } from "puppeteer-core";

import type { Guide } from "./browser.ts";
import { until } from "./wait.ts";

/** Sends a request to the probe in the tab that is in front. */
export async function callProbe(guide: Guide, request: object): Promise<{ type: string; json?: string }> {
  const call = `chrome.tabs.query({ active: true, lastFocusedWindow: true })
    .then(([tab]) => chrome.tabs.sendMessage(tab.id, ${JSON.stringify(request)}, { frameId: 0 }))`;
  return (await guide.inWorker(call)) as { type: string; json?: string };
}

export class ProbeWorld {
  private constructor(
    readonly session: CDPSession,
    private readonly contextId: number,
  ) {}

  static async of(guide: Guide, page: Page): Promise<ProbeWorld> {
    const session = await page.createCDPSession();
    const contexts: Protocol.Runtime.ExecutionContextDescription[] = [];
    session.on("Runtime.executionContextCreated", ({ context }) => contexts.push(context));
    await session.send("Runtime.enable");
    const { frame } = (await session.send("Page.getFrameTree")).frameTree;
    const { id } = await until("the probe's world", () =>
      contexts.find(
        ({ origin, auxData }) =>
          origin === `chrome-extension://${guide.extensionId}` && (auxData as { frameId: string }).frameId === frame.id,
      ),
    );
    const world = new ProbeWorld(session, id);
    await until("the probe", async () => (await world.evaluate("globalThis.Probe?.isStarted")).value === true);
    return world;
  }

  async evaluate(expression: string): Promise<Protocol.Runtime.RemoteObject> {
    const reply = await this.session.send("Runtime.evaluate", { expression, contextId: this.contextId });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result;
  }

  /** The value that a promise gives. */
  async awaited(expression: string): Promise<unknown> {
    const call = { expression, contextId: this.contextId, awaitPromise: true, returnByValue: true };
    const reply = await this.session.send("Runtime.evaluate", call);
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value;
  }

  /** Calls a function with a DOM node as `this`, and gives its result as a value. */
  async callOn(backendNodeId: number, functionDeclaration: string): Promise<unknown> {
    const { object } = await this.session.send("DOM.resolveNode", {
      backendNodeId,
      executionContextId: this.contextId,
    });
    const call = { objectId: object.objectId, functionDeclaration, returnByValue: true };
    return (await this.session.send("Runtime.callFunctionOn", call)).result.value;
  }

  /** From now on, `walks` in that world lists the element registry of each walk over the page. */
  async noteWalks(): Promise<void> {
    await this.evaluate(`{
      const walk = Read.page;
      globalThis.walks = [];
      Read.page = (registry, ...rest) => (walks.push(registry), walk(registry, ...rest));
    }`);
  }

  async walks(): Promise<number> {
    return (await this.evaluate("walks.length")).value as number;
  }
}
