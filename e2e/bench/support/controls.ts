/** A page's controls as our snapshot has them and as Chromium's accessibility tree does, paired by element. */

import type { CDPSession, Protocol } from "puppeteer-core";

import type { Guide } from "../../harness/browser.ts";
import { ProbeWorld } from "../../harness/probe.ts";
import { DISTURB } from "./pages.ts";
import { SharedTab } from "./reader.ts";

export const CONTROL_ROLES = new Set(
  `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider
  spinbutton switch tab textbox treeitem`.split(/\s+/),
);

/** Controls that ARIA has no role for. Chromium names them itself, and tells a screen reader they are these. */
const INTERNAL_ROLES = new Map([
  ["ColorWell", "button"],
  ["DisclosureTriangle", "button"],
  ["DisclosureTriangleGrouped", "button"],
  ["Date", "textbox"],
  ["DateTime", "textbox"],
  ["InputTime", "textbox"],
  // These refine `link`, in DPUB-ARIA.
  ["doc-backlink", "link"],
  ["doc-biblioref", "link"],
  ["doc-glossref", "link"],
  ["doc-noteref", "link"],
]);

export interface Described {
  readonly role: string;
  readonly name: string;
}

export interface Pair {
  /** With the states that follow the name on its line. */
  readonly ours?: Described & { readonly rest: string };
  /** Chromium's node, whatever its role. `ignored` gives its reasons for leaving the element out. */
  readonly theirs?: Described & { readonly ignored: string[] };
  /** The element's start tag. */
  readonly markup: string;
  /** What the page itself says of the element, to tell the kinds of difference apart. */
  readonly traits: string[];
}

const LINE = /^ *- (?:\w+: )?(\w+)(?: "((?:[^"\\]|\\.)*)")? \[e(\d+)\](.*)$/gm;

const DECLARED = [
  "a[href], button, input, select, summary, textarea",
  ...[...CONTROL_ROLES].map((role) => `[role~=${role}]`),
].join();

const DESCRIBE = `function () {
  if (this.nodeType !== 1) return { markup: "", traits: ["partOfField"] };
  const lineage = Dom.lineage(this);
  const box = this.getBoundingClientRect();
  const isClipped = (element) => {
    const [style, { width, height }] = [getComputedStyle(element), element.getBoundingClientRect()];
    return !element.matches("html, body") && style.overflow !== "visible" && Math.min(width, height) <= 2;
  };
  const traits = {
    partOfField: lineage.slice(1).some((up) => up.matches("select, input, textarea, audio, video, :read-write")),
    unseen:
      !this.checkVisibility({ opacityProperty: true }) ||
      lineage.some(isClipped) ||
      box.right + scrollX <= 0 ||
      box.bottom + scrollY <= 0,
    labelled: this.labels?.length > 0,
    declared: this.matches(${JSON.stringify(DECLARED)}),
  };
  return {
    markup: this.cloneNode().outerHTML.replace(/<\\/.*$/, "").replace(/\\s+/g, " ").slice(0, 200),
    traits: Object.keys(traits).filter((trait) => traits[trait]),
  };
}`;

/** By the browser's id for the DOM node, from every frame in this process. */
async function accessibilityTree(session: CDPSession): Promise<Map<number, NonNullable<Pair["theirs"]>>> {
  const frames = (tree: Protocol.Page.FrameTree): string[] => [
    tree.frame.id,
    ...(tree.childFrames ?? []).flatMap(frames),
  ];
  const described = new Map<number, NonNullable<Pair["theirs"]>>();
  for (const frameId of frames((await session.send("Page.getFrameTree")).frameTree)) {
    for (const node of (await session.send("Accessibility.getFullAXTree", { frameId })).nodes) {
      if (node.backendDOMNodeId !== undefined) described.set(node.backendDOMNodeId, describe(node));
    }
  }
  return described;
}

function describe(node: Protocol.Accessibility.AXNode): NonNullable<Pair["theirs"]> {
  const role = String(node.role?.value);
  return {
    role: INTERNAL_ROLES.get(role) ?? role,
    name: String(node.name?.value ?? "")
      .replaceAll(/\s+/g, " ")
      .trim(),
    ignored: node.ignored ? (node.ignoredReasons ?? [{ name: "ignored" }]).map((reason) => reason.name) : [],
  };
}

/** Controls that we list as behind a closed menu or a dialog are compared only if Chromium lists them too. */
function isOnOffer(rest: string): boolean {
  return !/ (inert|collapsed under|shown on hovering)\b/.test(rest.replaceAll(/"(?:[^"\\]|\\.)*"/g, ""));
}

export async function pairedControls(guide: Guide, url: string): Promise<Pair[]> {
  const tab = await SharedTab.open(guide, url);
  const world = await ProbeWorld.of(guide, tab.page);
  const { session } = world;
  await world.noteWalks();
  await tab.page.evaluate(DISTURB);
  const theirs = await accessibilityTree(session);
  const ours = new Map<number, NonNullable<Pair["ours"]>>();
  for (const [, role = "", name = "", id = "", rest = ""] of (await tab.snapshot()).matchAll(LINE)) {
    if (!CONTROL_ROLES.has(role)) continue;
    // A beacon goes on the label of a hidden checkbox, and the control is still the checkbox.
    const { objectId } = await world.evaluate(`((it) => it.control ?? it)(walks.at(-1).byId(${id}))`);
    const { node } = await session.send("DOM.describeNode", { objectId });
    if (!isOnOffer(rest) && theirs.get(node.backendNodeId)?.ignored.length !== 0) continue;
    ours.set(node.backendNodeId, { role, name: name.replaceAll(/\\(.)/g, "$1"), rest });
  }

  const theirControls = [...theirs].filter(([, node]) => CONTROL_ROLES.has(node.role) && node.ignored.length === 0);
  const pairs: Pair[] = [];
  for (const backendNodeId of new Set([...ours.keys(), ...theirControls.map(([id]) => id)])) {
    const pair = { ours: ours.get(backendNodeId), theirs: theirs.get(backendNodeId), markup: "", traits: [] };
    if (agrees(pair)) {
      pairs.push(pair);
      continue;
    }
    const [alone] = (await session.send("Accessibility.getPartialAXTree", { backendNodeId, fetchRelatives: false }))
      .nodes;
    const details = (await world.callOn(backendNodeId, DESCRIBE)) as Pick<Pair, "markup" | "traits">;
    pairs.push({ ours: pair.ours, theirs: pair.theirs ?? (alone && describe(alone)), ...details });
  }
  await tab.page.close();
  return pairs;
}

/** Without private-use glyphs and characters of no width. */
function words(name: string): string {
  return name
    .replaceAll(/[\p{Co}\p{Cf}]/gu, "")
    .replaceAll(/ +/g, " ")
    .trim();
}

export function agrees({ ours, theirs }: Pair): boolean {
  return theirs?.ignored.length === 0 && ours?.role === theirs.role && words(ours.name) === words(theirs.name);
}
