/** The side panel, driven as a person would drive it. */

import type { ElementHandle, Page } from "puppeteer-core";

import { until } from "./wait.ts";

export interface Answer {
  readonly question: string;
  readonly outcome: string;
  /** A model's own words. */
  readonly reply: string;
  readonly title: string;
  readonly body: string;
  readonly choices: string[];
}

const hook = (name: string): string => `[data-testid="${name}"]`;

export class Panel {
  constructor(readonly page: Page) {}

  /** The text of the last element with this test id. Empty when there is none. */
  text(name: string): Promise<string> {
    return this.page.$$eval(hook(name), (elements) => elements.at(-1)?.textContent ?? "");
  }

  async shows(name: string, pattern: RegExp): Promise<string> {
    let text = "";
    await until(`${name} to match ${String(pattern)}`, async () => pattern.test((text = await this.text(name)))).catch(
      (error: unknown) => {
        throw new Error(`${String(error)} It says: ${text}`);
      },
    );
    return text;
  }

  async press(name: string, index = -1): Promise<void> {
    await this.page.waitForSelector(hook(name), { visible: true });
    const find = async (): Promise<ElementHandle | undefined> => (await this.page.$$(hook(name))).at(index);
    await (await until(`${name} at ${String(index)}`, find)).click();
  }

  async has(name: string, attribute = ""): Promise<void> {
    await until(`${name}${attribute}`, () => this.page.$(hook(name) + attribute));
  }

  async lacks(name: string): Promise<void> {
    await until(`${name} to go`, async () => !(await this.page.$(hook(name))));
  }

  /** Replaces what is in a field, and leaves it. */
  async fill(name: string, text: string): Promise<void> {
    await this.press(name);
    await this.page.$$eval(hook(name), (fields) => {
      (fields.at(-1) as HTMLInputElement).select();
    });
    await this.page.keyboard.sendCharacter(text);
    await this.page.keyboard.press("Tab");
  }

  /** Presses a button that exports, and gives what its link would save. */
  async export(name: string): Promise<string> {
    await this.press(name);
    await this.has("file-save");
    const address = await this.page.$eval(hook("file-save"), (link) => link.getAttribute("href") ?? "");
    await this.press("file-close");
    await this.lacks("file-save");
    return decodeURIComponent(address.slice(address.indexOf(",") + 1));
  }

  async import(file: string): Promise<void> {
    const input = (await this.page.waitForSelector(hook("import"))) as ElementHandle<HTMLInputElement>;
    await input.uploadFile(file);
  }

  async type(text: string, box = "question"): Promise<void> {
    await this.press(box);
    await this.page.keyboard.sendCharacter(text);
    await this.page.keyboard.press("Enter");
  }

  async ask(question: string): Promise<Answer> {
    return this.answerTo(() => this.type(question));
  }

  /** Presses Talk, waits until audio flows, lets `speak` run, and presses again. */
  async say(speak: () => Promise<void>): Promise<Answer> {
    return this.answerTo(async () => {
      await this.press("talk");
      await this.voiceIs("listening");
      await speak();
      await this.press("talk");
    });
  }

  async voiceIs(phase: string): Promise<void> {
    await until(`the voice to be ${phase}`, async () => {
      if (await this.page.$(`${hook("talk")}[data-voice="${phase}"]`)) return true;
      return this.failOnNotice();
    });
  }

  /** The answer to whatever `act` asks. */
  async answerTo(act: () => Promise<void>): Promise<Answer> {
    const answered = (): Promise<string | undefined> =>
      this.page.$$eval(
        `${hook("answer")}[data-outcome]`,
        (answers) => answers.at(-1)?.getAttribute("data-turn") ?? undefined,
      );
    const before = await answered();
    await act();
    await until(
      "an answer",
      async () => ![before, undefined].includes(await answered()) || this.failOnNotice(),
      120_000,
    );
    return this.page.$eval(`${hook("answer")}:last-child`, (answer) => ({
      question: Array.from(document.querySelectorAll(".question")).at(-1)?.textContent ?? "",
      reply: answer.querySelector(".reply")?.textContent ?? "",
      outcome: answer.getAttribute("data-outcome") ?? "",
      title: answer.querySelector("strong")?.textContent ?? "",
      body: answer.querySelector("p")?.textContent ?? "",
      choices: Array.from(answer.querySelectorAll(".choice [dir]"), (choice) => choice.textContent),
    }));
  }

  /** "What the guide sees". */
  async preview(): Promise<string> {
    await this.press("preview");
    const text = await this.shows("preview-text", /./);
    await this.press("preview");
    return text;
  }

  /** A notice with no turn under way means that none is coming. */
  private async failOnNotice(): Promise<false> {
    const notice = await this.page.$$eval(`${hook("notice")}:has(+ form [data-voice="idle"])`, (notices) =>
      notices.at(0)?.textContent.trim(),
    );
    if (notice && !/sandboxed|WebSocket|no model\.$/.test(notice)) throw new Error(notice);
    return false;
  }
}
