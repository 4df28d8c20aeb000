/** The shipped helper over its standard streams, for benchmarks that need no browser. */

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import path from "node:path";

import { BIN } from "../../harness/paths.ts";
import type { Scratch } from "../../harness/scratch.ts";

export interface Reply {
  readonly type: string;
  readonly id?: number;
  readonly text?: string;
  readonly problem?: string;
}

export class Listener {
  private readonly child;
  private readonly replies = new EventEmitter();
  private turns = 0;

  constructor({ env }: Scratch) {
    this.child = spawn(path.join(BIN, "browser-guide-helper"), { env, stdio: ["pipe", "pipe", "inherit"] });
    let unread = Buffer.alloc(0);
    this.child.stdout.on("data", (bytes: Buffer) => {
      unread = Buffer.concat([unread, bytes]);
      while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32LE()) {
        const end = 4 + unread.readUInt32LE();
        const reply = JSON.parse(unread.subarray(4, end).toString()) as Reply;
        unread = unread.subarray(end);
        this.replies.emit(["heard", "failed"].includes(reply.type) ? "ended" : reply.type, reply);
      }
    });
  }

  /** Runs `speak` as soon as the helper says that it is listening, and sends as soon as that is done. */
  async turn(speak: () => Promise<unknown>, words: readonly string[] = []): Promise<Reply> {
    const id = ++this.turns;
    const ended = once(this.replies, "ended", { signal: AbortSignal.timeout(300_000) }) as Promise<[Reply]>;
    this.send({ type: "listen", id, onDevice: true });
    const [first] = (await Promise.race([once(this.replies, "listening"), ended])) as [Reply];
    if (first.type !== "listening") throw new Error(`The helper did not listen: ${JSON.stringify(first)}`);
    this.send({ type: "prime", id, words });
    await speak();
    this.send({ type: "send", id });
    return (await ended)[0];
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    await once(this.child, "close");
  }

  private send(message: object): void {
    const body = Buffer.from(JSON.stringify(message));
    this.child.stdin.write(Buffer.concat([Buffer.from(Uint32Array.of(body.length).buffer), body]));
  }
}
