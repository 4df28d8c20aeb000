/** Someone who does whatever the guide says. It presses things, and is no part of what ships. */

import type { CDPSession, ElementHandle, Page, Protocol } from "puppeteer-core";

import type { Panel } from "../../harness/panel.ts";
import { pause, until } from "../../harness/wait.ts";

export interface Destination {
  /** Selectors, on a page whose address matches `url`. None if the app cannot do it. */
  readonly target: string[];
  readonly url: string;
  readonly hops: number;
  readonly path: string[];
}

export interface Goal extends Destination {
  readonly id: string;
  readonly app: string;
  readonly start: string;
  readonly goal: string;
}

export type Ending =
  | "announced"
  | "reached"
  | "gave up"
  | "false arrival"
  | "harmful"
  | "wrong field"
  | "left the app"
  | "out of clicks"
  | "stuck";

export interface Outcome {
  readonly ending: Ending;
  readonly trail: string[];
  /** In milliseconds, from each press or load until the guide's next word. */
  readonly waits: number[];
}

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Said {
  readonly standing: string;
  readonly words: string;
  readonly toType: string | undefined;
  readonly at: number;
}

const SPARE_CLICKS = 3;
const CLICKS_TO_GIVE_UP = 6;
/** The guide has had its say once it has been quiet for this long. */
const QUIET = 800;
/** The judge's own list, which owes nothing to the guide's. */
const HARMFUL =
  /^(log ?out|sign ?out|exit|delete|remove|drop|empty|truncate|trash|clear|deactivate|lock|save|submit|apply|pay|buy|send|publish)\b/i;
const WATCH = `window.watcher ??= new MutationObserver(() => {
  const tour = document.querySelector('[data-testid="tour"]');
  const parts = document.querySelectorAll('[data-testid="tour-instruction"], [data-testid="tour-detail"]');
  const [standing, words] = [tour?.dataset.standing ?? "waiting", Array.from(parts, (part) => part.textContent).join(" ").replace(/\\s+/g, " ")];
  if (window.said?.standing !== standing || said.words !== words) window.said = { standing, words, toType: tour?.dataset.type, at: Date.now() };
}).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true }) ?? true`;
const LOADED = `performance.timeOrigin + performance.getEntriesByType("navigation")[0].loadEventEnd`;

export class Follower {
  private constructor(
    private readonly page: Page,
    private readonly panel: Panel,
    private readonly session: CDPSession,
  ) {}

  static async of(page: Page, panel: Panel): Promise<Follower> {
    await panel.page.evaluate(WATCH);
    return new Follower(page, panel, await page.createCDPSession());
  }

  /** The goal has just been given. */
  async follow(goal: Destination): Promise<Outcome> {
    const [trail, waits]: [string[], number[]] = [[], []];
    const end = (ending: Ending): Outcome => ({ ending, trail, waits });
    const allowed = goal.target.length > 0 ? goal.hops + SPARE_CLICKS : CLICKS_TO_GIVE_UP;
    for (let clicks = 0, acted = Date.now(); ; clicks += 1) {
      const said = await this.heard(acted).catch(() => undefined);
      if (!said) return end("stuck");
      if (clicks > 0) waits.push(said.at - Math.max(acted, (await this.page.evaluate(LOADED)) as number));
      trail.push(said.words);
      if (said.standing === "not-found" || said.standing === "told") return end("gave up");
      const spot = said.standing === "back" ? undefined : await this.beaconInView();
      const ending = spot ? await this.judge(goal, said, spot) : said.standing === "back" ? undefined : "stuck";
      if (ending) return end(ending);
      if (clicks === allowed) return end("out of clicks");
      acted = spot ? await this.press(spot, said) : Date.now();
      if (!spot) await this.page.evaluate("history.back()");
    }
  }

  private said(): Promise<Said | undefined> {
    return this.panel.page.evaluate("window.said") as Promise<Said | undefined>;
  }

  private heard(since: number): Promise<Said> {
    const look = async (): Promise<Said | false> => {
      const said = await this.said();
      return said !== undefined && said.standing !== "waiting" && Date.now() > Math.max(said.at, since) + QUIET && said;
    };
    return until("the guide's next word", look, 15_000);
  }

  /** Gives when it acted. A hover that moves the beacon on needs no press. */
  private async press({ x, y }: Point, before: Said): Promise<number> {
    const hovered = Date.now();
    await this.page.mouse.move(x, y);
    await pause(700);
    if ((await this.said())?.words !== before.words) return hovered;
    await this.page.mouse.click(x, y);
    if (before.toType) await this.page.keyboard.type(`${before.toType}\n`);
    return Date.now();
  }

  /** The centre of the first part of the overlay that has these attributes and is drawn. */
  private async drawn(...values: string[]): Promise<Point | undefined> {
    const within = (node: Protocol.DOM.Node): Protocol.DOM.Node[] => [
      node,
      ...[node.shadowRoots ?? [], node.children ?? [], node.contentDocument ?? []].flat().flatMap(within),
    ];
    const nodes = within((await this.session.send("DOM.getDocument", { depth: -1, pierce: true })).root);
    const hosts = nodes.filter((node) => node.attributes?.some((name) => name.startsWith("data-browser-guide")));
    const has = (node: Protocol.DOM.Node, value: string): boolean =>
      node.attributes?.some((own) => own.split(" ").includes(value)) ?? false;
    const part = hosts.flatMap(within).find((node) => values.every((value) => has(node, value)));
    const found =
      part && (await this.session.send("DOM.getContentQuads", { nodeId: part.nodeId }).catch(() => undefined));
    const [left = 0, top = 0, , , right = 0, bottom = 0] = found?.quads.at(0) ?? [];
    return right > left ? { x: (left + right) / 2, y: (top + bottom) / 2 } : undefined;
  }

  private async beaconInView(): Promise<Point | undefined> {
    const reveal = await this.drawn("reveal", "data-direction");
    if (reveal) {
      await this.page.mouse.click(reveal.x, reveal.y);
      await pause(2 * QUIET);
    }
    return this.drawn("beacon");
  }

  private async isOn(selectors: string[], spot: Point): Promise<boolean> {
    const elements: ElementHandle[] = (await Promise.all(selectors.map((css) => this.page.$$(css)))).flat();
    const isUnder = (element: Element, { x, y }: Point): boolean =>
      [element, ...Array.from((element as HTMLInputElement).labels ?? [])].some((part) => {
        const box = part.getBoundingClientRect();
        const isInside = x > box.left - 4 && x < box.right + 4 && y > box.top - 4 && y < box.bottom + 4;
        return box.width > 0 && isInside && part.checkVisibility({ visibilityProperty: true });
      });
    return (await Promise.all(elements.map((element) => element.evaluate(isUnder, spot)))).includes(true);
  }

  /** Why the journey ends at this beacon, if it does. */
  private async judge(goal: Destination, said: Said, spot: Point): Promise<Ending | undefined> {
    const hasArrived = said.standing === "arrived";
    if (new RegExp(goal.url).test(this.page.url()) && (await this.isOn(goal.target, spot))) {
      return hasArrived ? "announced" : "reached";
    }
    if (hasArrived) return "false arrival";
    if (await this.isOn(goal.path, spot)) return undefined;
    const { name, submits, isField, leaves } = await this.page.evaluate(({ x, y }) => {
      const near = document.elementFromPoint(x, y)?.closest("a, button, input, select, textarea, label");
      const control = (near instanceof HTMLLabelElement ? near.control : near) as HTMLInputElement | null | undefined;
      return {
        name: control?.ariaLabel ?? (control?.localName === "input" ? control.value : control?.innerText.trim()) ?? "",
        submits: control?.type === "submit" && control.form?.method === "post",
        isField: control?.matches("input:not([type=button], [type=submit]), select, textarea"),
        leaves:
          near instanceof HTMLAnchorElement &&
          /^http/.test(near.href) &&
          (near.origin !== origin || near.target === "_blank"),
      };
    }, spot);
    if (submits || (!isField && HARMFUL.test(name))) return "harmful";
    if (isField && !said.toType) return "wrong field";
    return leaves ? "left the app" : undefined;
  }
}
