/** The shipped helper over its standard streams, as Chrome would run it. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

import { BIN } from "../harness/paths.ts";

export const dataFile = (scratch, name) => path.join(scratch.folder, ".config/browser-guide", name);
export const readData = (scratch, name) => JSON.parse(fs.readFileSync(dataFile(scratch, name), "utf8"));

export function writeData(scratch, name, contents) {
  fs.mkdirSync(dataFile(scratch, ""), { recursive: true });
  fs.writeFileSync(dataFile(scratch, name), typeof contents === "string" ? contents : JSON.stringify(contents));
}

/** `PROTOCOL_VERSION` in `crates/protocol/src/helper.rs`. */
export const PROTOCOL = 7;

export const PAGE = { text: 'page "Shop"\n- button "Billing" [e7]\n- link "Help" [e8]\n', references: [7, 8] };

export class Helper {
  #unread = [];
  #buffer = Buffer.alloc(0);
  #wake = () => {};
  #lastId = 0;
  /** Everything that it has written. */
  output = "";

  /** `emulator` is a command to run it under. */
  constructor(scratch, env, emulator = []) {
    const [program, ...args] = [...emulator, path.join(BIN, "browser-guide-helper")];
    this.child = spawn(program, args, {
      env: { ...scratch.env, ...env },
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.exited = once(this.child, "close");
    this.child.stdin.on("error", () => {});
    this.child.stdout.on("data", (bytes) => {
      this.#buffer = Buffer.concat([this.#buffer, bytes]);
      while (this.#buffer.length >= 4 && this.#buffer.length >= 4 + this.#buffer.readUInt32LE()) {
        const end = 4 + this.#buffer.readUInt32LE();
        this.output += this.#buffer.subarray(4, end);
        this.#unread.push(JSON.parse(this.#buffer.subarray(4, end)));
        this.#buffer = this.#buffer.subarray(end);
      }
      this.#wake();
    });
  }

  send(message) {
    const body = Buffer.from(JSON.stringify(message));
    this.child.stdin.write(Buffer.concat([Buffer.from(new Uint32Array([body.length]).buffer), body]));
  }

  /** Every message up to the next one of these types, which comes last. */
  async through(...types) {
    for (;;) {
      const at = this.#unread.findIndex(({ type }) => types.includes(type));
      if (at >= 0) return this.#unread.splice(0, at + 1);
      await new Promise((resolve, reject) => {
        const timer = setTimeout(
          () => reject(new Error(`No ${types} came. Unread: ${JSON.stringify(this.#unread)}`)),
          60_000,
        );
        this.#wake = () => resolve(clearTimeout(timer));
      });
    }
  }

  /** Gives the status that follows, and any notice before it. */
  async change(change) {
    this.send(change ? { type: "change", change } : { type: "hello", protocol: PROTOCOL });
    const messages = await this.through("status");
    const status = messages.at(-1);
    const connection = (name) => status.engines.find(({ engine }) => engine === name)?.connection;
    return { ...status, connection, notice: messages.findLast(({ type }) => type === "notice")?.notice };
  }

  /** Gives the voice settings that follow, and any notice before them. */
  async changeVoice(change) {
    this.send(change ? { type: "change", change } : { type: "describeVoice" });
    const messages = await this.through("voiceSettings");
    return { ...messages.at(-1), notice: messages.findLast(({ type }) => type === "notice")?.notice };
  }

  /** Gives the next notice. */
  async notice() {
    return (await this.through("notice")).at(-1).notice;
  }

  /** Listens while `speak` runs, and gives the words. The next question takes its place in the turn. */
  async hear(speak) {
    const id = this.#lastId + 1;
    this.send({ type: "listen", id, onDevice: false });
    await this.through("listening");
    await speak();
    this.send({ type: "send", id });
    return (await this.through("heard", "failed", "unanswered")).at(-1).text;
  }

  start(question) {
    const usual = { text: "Where do I pay?", mode: "ask", page: PAGE, history: [], notes: [] };
    this.send({ type: "ask", id: ++this.#lastId, ...usual, ...question });
    return this.#lastId;
  }

  async ask(question) {
    const id = this.start(question);
    const all = await this.through("answered", "unanswered");
    const messages = all.filter((message) => message.id === id);
    const of = (type) => messages.filter((message) => message.type === type);
    const said = of("said").map(({ text }) => text);
    return {
      said: said.join("").trim(),
      pieces: said.length,
      pointed: of("pointed").map(({ pointing }) => pointing),
      notice: all.findLast(({ type }) => type === "notice")?.notice,
      fault: messages.at(-1).fault,
      aloud: messages.at(-1).aloud,
    };
  }

  async close() {
    this.child.stdin.end();
    await this.exited;
  }
}
