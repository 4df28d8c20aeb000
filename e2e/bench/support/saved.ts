/** Saves a set of Find cases for `find-lab`: each page's raw tree, and the boxes of each case's targets. */

import fs from "node:fs";
import path from "node:path";

import type { CDPSession } from "puppeteer-core";

import type { Guide } from "../../harness/browser.ts";
import { ProbeWorld, callProbe } from "../../harness/probe.ts";
import { serve } from "../../harness/server.ts";
import { SETTLE, VIEWPORT } from "./pages.ts";

export interface Case {
  readonly id: string;
  readonly page: string;
  readonly query?: string;
  /** Selectors, any of which is right. ` >>> ` enters a shadow root or a frame. */
  readonly target?: string[];
  readonly tags: string[];
}

export function readCases(file: string): Case[] {
  const lines = fs
    .readFileSync(file, "utf8")
    .replace(/^\uFEFF/, "")
    .split("\n");
  const cases = lines.flatMap((line, at) => {
    try {
      return line.trim() ? [JSON.parse(line) as Case] : [];
    } catch {
      throw new Error(`Line ${String(at + 1)} of ${file} is not JSON. Each line must hold one case.`);
    }
  });
  return cases.filter((one) => one.query);
}

async function select(session: CDPSession, selector: string): Promise<number | undefined> {
  let nodeId = (await session.send("DOM.getDocument", { depth: 0 })).root.nodeId;
  for (const [depth, css] of selector.split(" >>> ").entries()) {
    if (depth > 0) {
      const { node } = await session.send("DOM.describeNode", { nodeId, pierce: true });
      const inner = node.contentDocument ?? node.shadowRoots?.at(0);
      if (!inner) return undefined;
      const pushed = await session.send("DOM.pushNodesByBackendIdsToFrontend", {
        backendNodeIds: [inner.backendNodeId],
      });
      nodeId = pushed.nodeIds.at(0) ?? 0;
    }
    nodeId = (await session.send("DOM.querySelector", { nodeId, selector: css })).nodeId;
    if (!nodeId) return undefined;
  }
  return nodeId;
}

/** Left, top, right and bottom, around all its lines. */
async function edgesOf(session: CDPSession, selector: string): Promise<number[][]> {
  const nodeId = await select(session, selector);
  if (!nodeId) return [];
  const { quads } = await session.send("DOM.getContentQuads", { nodeId }).catch(() => ({ quads: [] }));
  const along = (axis: number): number[] => quads.flatMap((quad) => quad.filter((_, at) => at % 2 === axis));
  const [xs, ys] = [along(0), along(1)];
  return quads.length > 0 ? [[Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]] : [];
}

/** `source` holds the pages that the cases name. */
export async function save(guide: Guide, source: string, cases: Case[], folder: string): Promise<void> {
  const server = await serve(source);
  const page = await guide.browser.newPage();
  await page.setViewport(VIEWPORT);
  const session = await page.createCDPSession();
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  try {
    for (const file of new Set(cases.map((one) => one.page))) {
      await page.goto(server.url(file));
      await page.evaluate(SETTLE);
      await guide.share(page);
      await (await ProbeWorld.of(guide, page)).session.detach();
      const tree = (await callProbe(guide, { type: "read" })).json;
      const saved = [];
      for (const { id, query, tags, target = [] } of cases.filter((one) => one.page === file && one.query)) {
        const boxes = [];
        for (const selector of target) boxes.push(...(await edgesOf(session, selector)));
        saved.push({ id, query, kind: tags.at(0), absent: target.length === 0, boxes });
      }
      const name = `${file.replace(/\.html$/, "").replace(/[^\w.-]+/g, "_")}.json`;
      fs.writeFileSync(path.join(folder, name), JSON.stringify({ version: 1, tree, cases: saved }));
    }
  } finally {
    server.close();
  }
}
