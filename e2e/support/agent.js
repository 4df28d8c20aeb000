/** A coding agent: the official MCP client, against the shipped server in a scratch home. */

import path from "node:path";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { BIN } from "../harness/paths.ts";

export class Agent {
  /** The text of every reply so far. */
  heard = "";

  constructor(client) {
    this.client = client;
  }

  static async start(scratch, [command, ...args] = [path.join(BIN, "browser-guide"), "mcp"]) {
    const client = new Client({ name: "browser-guide-tests", version: "1" });
    await client.connect(new StdioClientTransport({ command, args, env: scratch.env, cwd: scratch.folder }));
    return new Agent(client);
  }

  /** `words` are the server's own, `untrusted` is what its block holds, and `text` is both. */
  async call(name, args = {}) {
    const { content, isError = false } = await this.client.callTool({ name, arguments: args });
    const text = content.flatMap((block) => block.text ?? []).join("\n");
    this.heard += `${text}\n`;
    const [, words = text, , untrusted = ""] = /^([^]*?)\n<(untrusted-\w+)>\n([^]*)<\/\2>$/.exec(text) ?? [];
    const revision = /^Revision: (\S+)\./m.exec(words)?.[1];
    return { text, words, untrusted, revision, isError, images: content.filter(({ type }) => type === "image") };
  }

  page(args) {
    return this.call("get_current_page", args);
  }

  notes(args) {
    return this.call("get_page_notes", args);
  }

  recording(args) {
    return this.call("get_recording", args);
  }

  close() {
    return this.client.close();
  }
}
