/** Looks into our closed shadow roots from the outside, through the DevTools protocol. */

import { frames, until } from "../harness/wait.ts";

const attribute = (node, name) => {
  const at = node.attributes?.findIndex((value, index) => index % 2 === 0 && value === name) ?? -1;
  return at < 0 ? undefined : node.attributes[at + 1];
};
export const hasClass = (node, name) => attribute(node, "class")?.split(" ").includes(name);

function flatten(node) {
  const inside = [...(node.shadowRoots ?? []), ...(node.children ?? []), node.contentDocument ?? []].flat();
  return [node, ...inside.flatMap(flatten)];
}

/** The first node that passes, anywhere in the page, with its box in the viewport if it has one. */
export async function locate(page, passes) {
  const cdp = await page.createCDPSession();
  try {
    const node = flatten((await cdp.send("DOM.getDocument", { depth: -1, pierce: true })).root).find(passes);
    const { quads } = await cdp.send("DOM.getContentQuads", { nodeId: node?.nodeId }).catch(() => ({ quads: [] }));
    if (quads.length === 0) return undefined;
    const [xs, ys] = [0, 1].map((axis) => quads[0].filter((_, index) => index % 2 === axis));
    const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return { node, left, top, right, bottom, x: (left + right) / 2, y: (top + bottom) / 2 };
  } finally {
    await cdp.detach();
  }
}

export const beacon = (page, rank = 1) =>
  locate(page, (node) => hasClass(node, "beacon") && attribute(node, "data-rank") === String(rank));

/** Waits until the beacon hugs the element with this id. */
export function beaconLandsOn(page, id, rank = 1) {
  return until(`beacon ${rank} on #${id}`, async () => {
    const [ring, target] = [await beacon(page, rank), await locate(page, (node) => attribute(node, "id") === id)];
    return (
      ring && target && ["left", "top", "right", "bottom"].every((side) => Math.abs(ring[side] - target[side]) < 9)
    );
  });
}

export const cardPart = (page, className) => locate(page, (node) => hasClass(node, className));

/** The words of each element of ours that has this class and is not hidden. */
export async function overlayWords(page, className) {
  const cdp = await page.createCDPSession();
  const nodes = flatten((await cdp.send("DOM.getDocument", { depth: -1, pierce: true })).root);
  await cdp.detach();
  const hosts = nodes.filter((node) => node.attributes?.some((name) => name.startsWith("data-browser-guide")));
  const parts = hosts
    .flatMap(flatten)
    .filter((node) => hasClass(node, className) && attribute(node, "hidden") === undefined);
  return parts.map((part) =>
    flatten(part)
      .map((node) => node.nodeValue)
      .join(""),
  );
}

export async function cardSays(page, className, pattern) {
  let said = [];
  await until(`the card's ${className} to match ${pattern}`, async () =>
    (said = await overlayWords(page, className)).some((words) => pattern.test(words)),
  ).catch((error) => {
    throw new Error(`${error.message} It says: ${said}`);
  });
}

/** A real press of the mouse, wherever the beacon has come to rest. */
export async function pressBeacon(page) {
  const { x, y } = await atRest(page, "the beacon", () => beacon(page));
  await page.mouse.click(x, y);
}

/** What is drawn follows a scroll, and a press is routed by the last frame that was drawn. */
function atRest(page, what, look) {
  return until(`${what} to come to rest`, async () => {
    const before = await look();
    await frames(page, before ? 6 : 0);
    const part = await look();
    return part && part.x === before?.x && part.y === before.y && part;
  });
}

export async function arrow(page) {
  const part = await cardPart(page, "reveal");
  return part && attribute(part.node, "data-direction");
}

/** A real press of the mouse on a part of the card. */
export async function pressCard(page, className) {
  const { x, y } = await atRest(page, `the card's ${className}`, () => cardPart(page, className));
  await page.mouse.click(x, y);
}

export function overlayIsGone(page) {
  return until(
    "our hosts to leave",
    async () => !(await page.$("[data-browser-guide], [data-browser-guide-controls]")),
  );
}
