/** Takes an app through its labelled views, and scores the shipped extension's snapshot of each. */

import { VIEWS as antd } from "../../../gallery/controls/antd.ts";
import { VIEWS as elementPlus } from "../../../gallery/controls/element-plus.ts";
import type { Names } from "../../../gallery/controls/labels.ts";
import { VIEWS as mui } from "../../../gallery/controls/mui.ts";
import { VIEWS as radix } from "../../../gallery/controls/radix.ts";
import { VIEWS as webAwesome } from "../../../gallery/controls/web-awesome.ts";
import type { Guide } from "../../../harness/browser.ts";
import { CONTROL_ROLES } from "../controls.ts";
import { SharedTab } from "../reader.ts";
import { type Place, enter, leave, pair } from "./page.ts";
import { type Line, type Verdict, linesOf, verdictOn } from "./score.ts";

const VIEWS = { mui, antd, radix, "element-plus": elementPlus, "web-awesome": webAwesome };
export type App = keyof typeof VIEWS;
export const LABELLED_APPS = Object.keys(VIEWS) as App[];

interface Finding {
  readonly view: string;
  /** What the snapshot says of it. */
  readonly lines: readonly string[];
  readonly markup: string;
}

export interface Control extends Finding {
  readonly roles: readonly string[];
  readonly names: Names;
  readonly verdict: Verdict;
}

export interface Survey {
  readonly controls: Control[];
  /** What the snapshot offers as a control, has a box, and matches no label. Each is in the first view that has it. */
  readonly phantoms: Finding[];
  /** Controls offered within one that is right, with another role or name: a hidden input, say, or a caret. */
  readonly extras: Finding[];
}

/** The box around a list's options is no control to a person, and no mistake either. */
const isControl = ({ role }: Line): boolean => CONTROL_ROLES.has(role) && role !== "listbox";

/** Leaves out the lines whose element has no box, such as the items of a closed menu. */
async function placed(guide: Guide, lines: readonly Line[]): Promise<(Line & Place)[]> {
  const replies = (await guide.inWorker(`chrome.tabs.query({ active: true, lastFocusedWindow: true }).then(([tab]) =>
    Promise.all(${JSON.stringify(lines.map(({ element }) => element))}.map((element) =>
      chrome.tabs.sendMessage(tab.id, { type: "examine", element }, { frameId: 0 }))))`)) as {
    layout?: { element: Place } | null;
  }[];
  return lines.flatMap((line, at) => {
    const place = replies[at]?.layout?.element;
    return place?.bounds.some(Boolean) ? [{ ...line, tag: place.tag, bounds: place.bounds }] : [];
  });
}

/** `url` is where the app is served. */
export async function survey(guide: Guide, app: App, url: string): Promise<Survey> {
  const tab = await SharedTab.open(guide, url);
  const { page } = tab;
  await (await page.createCDPSession()).send("Animation.setPlaybackRate", { playbackRate: 20 });
  const controls: Control[] = [];
  const extras: Finding[] = [];
  const phantoms = new Map<number, Finding>();
  for (const view of VIEWS[app]) {
    await enter(page, view);
    const lines = await placed(guide, linesOf(await tab.snapshot()));
    const pairing = await pair(page, view, VIEWS[app], lines);
    const labelled = view.labels.flatMap(({ roles, each }) => each.map((names) => ({ roles, names })));
    if (pairing.controls.length !== labelled.length) throw new Error(`The ${view.name} of ${app} changed while read.`);
    for (const [at, { roles, names }] of labelled.entries()) {
      const { markup = "", places = [] } = pairing.controls[at] ?? {};
      const own = lines.filter((_, place) => places.includes(place));
      const verdict = verdictOn(roles, names, own);
      controls.push({ view: view.name, lines: own.map(({ text }) => text), markup, roles, names, verdict });
      for (const line of verdict === "right" ? own.filter(isControl) : []) {
        if (verdictOn(roles, names, [line]) !== "right") extras.push({ view: view.name, lines: [line.text], markup });
      }
    }
    for (const { markup, place } of pairing.strays) {
      const line = lines[place];
      if (!line || !isControl(line) || phantoms.has(line.element)) continue;
      phantoms.set(line.element, { view: view.name, lines: [line.text], markup });
    }
    await leave(page, view);
  }
  await page.close();
  return { controls, phantoms: [...phantoms.values()], extras };
}
