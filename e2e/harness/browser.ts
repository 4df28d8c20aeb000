/** The shipped build in a real Chromium with a throw-away profile. */

import { execFileSync } from "node:child_process";
import path from "node:path";

import puppeteer, { type Browser, type CDPSession, type Page, type Target } from "puppeteer-core";

import { Panel } from "./panel.ts";
import { BUILD, chromium } from "./paths.ts";
import type { Scratch } from "./scratch.ts";
import { until } from "./wait.ts";

const MOUSE = "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4";

export interface LaunchOptions {
  /** Register the helper for this profile. */
  readonly helper?: boolean;
  readonly headless?: boolean;
  /** Unless set, only loopback can be reached, and every `.test` name leads there. */
  readonly online?: boolean;
  /** A folder like `dist/`. */
  readonly build?: string;
  readonly extension?: string;
  /** Stay on the wizard, which a first start brings up. */
  readonly wizard?: boolean;
  /** Load the extension as a person's browser does at each start, so that its grants outlast a restart. */
  readonly lasting?: boolean;
  /** Pages are told that there is a mouse, which a headless browser denies. */
  readonly hasMouse?: boolean;
  readonly env?: Record<string, string | undefined>;
}

export class Guide {
  private constructor(
    readonly browser: Browser,
    readonly extensionId: string,
    private readonly control: CDPSession,
  ) {}

  static async launch(scratch: Scratch, options: LaunchOptions = {}): Promise<Guide> {
    const env = { ...scratch.env, ...options.env };
    const profile = path.join(scratch.folder, "profile");
    const { build = BUILD, extension = path.join(build, "extension") } = options;
    if (options.helper)
      execFileSync(path.join(build, "bin/browser-guide"), ["init", "--user-data-dir", profile], { env });
    const browser = await puppeteer.launch({
      executablePath: chromium(),
      headless: options.headless ?? true,
      pipe: true,
      enableExtensions: true,
      // Ctrl+C then closes the browser, and whoever launched it gets to clean up.
      handleSIGINT: false,
      userDataDir: profile,
      defaultViewport: null,
      env,
      args: [
        "--window-size=1440,900",
        "--disable-component-update",
        "--disable-gpu",
        ...(options.online ? [] : ["--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]),
        ...(options.lasting ? [`--load-extension=${extension}`] : []),
        ...(options.hasMouse ? [MOUSE] : []),
        // Chromium refuses to start as root with its sandbox on.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    });
    const isWorker = (target: Target): boolean => target.url().endsWith("/worker/main.js");
    const extensionId = options.lasting
      ? new URL((await browser.waitForTarget(isWorker)).url()).host
      : await browser.installExtension(extension);
    const guide = new Guide(browser, extensionId, await browser.target().createCDPSession());
    await guide.inWorker("true");
    if (!options.wizard) await guide.leaveWizard();
    return guide;
  }

  /** An install brings it to the front. It may take the place of the first tab, so closing it could close the window. */
  async leaveWizard(): Promise<void> {
    const wizard = await this.browser.waitForTarget((target) => target.url().endsWith("/panel/welcome.html"));
    await (await wizard.asPage()).goto("about:blank");
  }

  async open(url: string): Promise<Page> {
    const page = await this.browser.newPage();
    await page.goto(url);
    return page;
  }

  /** Presses the toolbar button, which is what makes Chrome grant the tab. */
  async pressToolbar(page: Page): Promise<Panel> {
    await page.bringToFront();
    const { targetInfo } = await (await page.createCDPSession()).send("Target.getTargetInfo");
    const { targetInfos } = await this.control.send("Target.getTargets", { filter: [{ type: "tab" }] });
    const alike = targetInfos.filter((candidate) => candidate.url === targetInfo.url);
    const tab = alike.find((candidate) => candidate.title === targetInfo.title) ?? alike.at(0);
    if (!tab) throw new Error(`No tab shows ${targetInfo.url}.`);
    await this.control.send("Extensions.triggerAction", { id: this.extensionId, targetId: tab.targetId });
    return this.panel();
  }

  async share(page: Page): Promise<Panel> {
    const panel = await this.pressToolbar(page);
    await panel.shows("sharing", /Sharing this tab/);
    return panel;
  }

  async panel(): Promise<Panel> {
    const url = `chrome-extension://${this.extensionId}/panel/panel.html`;
    const page = await (await this.browser.waitForTarget((target) => target.url() === url)).asPage();
    await page.waitForSelector('[data-testid="question"]');
    return new Panel(page);
  }

  /** Headless Chromium cannot show the prompt for a grant, so this answers it beforehand. */
  async allow(pattern: string): Promise<void> {
    const settings = await this.open("chrome://extensions");
    const grant = [this.extensionId, pattern].map((text) => JSON.stringify(text)).join();
    await settings.evaluate(`chrome.developerPrivate.addHostPermission(${grant})`);
    await settings.close();
  }

  /** What the toolbar button says for the tab in front. */
  badge(): Promise<unknown> {
    return this.inWorker(
      `chrome.tabs.query({ active: true }).then(([tab]) => chrome.action.getBadgeText({ tabId: tab.id }))`,
    );
  }

  /** The JSON of the site maps, as they last until the browser closes. */
  storedMaps(): Promise<string> {
    return this.inWorker("chrome.storage.session.get('maps').then(({ maps }) => maps ?? '')") as Promise<string>;
  }

  /** Evaluates an expression in the service worker. */
  async inWorker(expression: string): Promise<unknown> {
    const session = await until("the service worker", () => this.attachToWorker());
    const value = await evaluate(session, expression);
    await session.detach();
    return value;
  }

  /** Ends the service worker, as Chrome does whenever it is idle, and waits for the panel to start the next. */
  async stopWorker(panel: Panel): Promise<void> {
    const session = await panel.page.createCDPSession();
    await session.send("ServiceWorker.enable");
    await session.send("ServiceWorker.stopAllWorkers");
    await session.detach();
    await this.inWorker("true");
  }

  /** Gives nothing while the worker is stopping or starting. */
  private async attachToWorker(): Promise<CDPSession | undefined> {
    const { targetInfos } = await this.control.send("Target.getTargets");
    const worker = targetInfos.find(({ type, url }) => type === "service_worker" && url.includes(this.extensionId));
    const connection = this.control.connection();
    const session = worker && (await connection?.createSession(worker).catch(() => undefined));
    if (!session) return undefined;
    // A worker that started again under an earlier session is held until a debugger lets it go.
    await session.send("Runtime.runIfWaitingForDebugger").catch(() => undefined);
    const isListening = evaluate(session, "globalThis.chrome?.action?.onClicked.hasListeners()");
    if (await isListening.catch(() => false)) return session;
    await session.detach().catch(() => undefined);
    return undefined;
  }
}

async function evaluate(session: CDPSession, expression: string): Promise<unknown> {
  const options = { expression, awaitPromise: true, returnByValue: true };
  const { result, exceptionDetails: thrown } = await session.send("Runtime.evaluate", options);
  if (thrown) throw new Error(`The worker threw: ${thrown.exception?.description ?? thrown.text}`);
  return result.value;
}
