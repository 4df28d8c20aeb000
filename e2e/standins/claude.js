/**
 * A stand-in for the `claude` command. It is put in a folder that is the helper's whole PATH, so
 * that no real one can be run. It takes the same steps as the other stand-ins, through files.
 */

import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";

import { withReferences } from "./service.js";

const FLAGS =
  "-p --safe-mode --tools= --strict-mcp-config --setting-sources= --disable-slash-commands --no-session-persistence";

function stateIn(folder) {
  const file = path.join(folder, "state.json");
  const read = () => JSON.parse(fs.readFileSync(file, "utf8"));
  function write(state) {
    fs.writeFileSync(`${file}.${process.pid}`, JSON.stringify(state));
    fs.renameSync(`${file}.${process.pid}`, file);
  }
  return { read, write, update: (changes) => write({ ...read(), ...changes }) };
}

export function startClaude(scratch) {
  const folder = path.join(scratch.folder, "claude-bin");
  fs.mkdirSync(folder);
  const main = `import(${JSON.stringify(import.meta.url)}).then(({ serve }) => serve(${JSON.stringify(folder)}))`;
  fs.writeFileSync(path.join(folder, "claude"), `#!${process.execPath}\n${main}`, { mode: 0o755 });
  const state = stateIn(folder);
  state.write({ steps: [], requests: [], violations: [], received: "", init: { tools: [], mcp_servers: [] } });
  return {
    env: { PATH: folder, ANTHROPIC_API_KEY: "must-not-be-inherited" },
    control: state.update,
    script: (...steps) => state.update({ steps }),
    seen() {
      const { steps, hanging, ...seen } = state.read();
      return { ...seen, steps: steps.length, cancels: hanging?.filter(hasEnded).length ?? 0 };
    },
    close() {},
  };
}

function hasEnded(pid) {
  const stat = `/proc/${pid}/stat`;
  return !fs.existsSync(stat) || fs.readFileSync(stat, "utf8").includes(") Z ");
}

export async function serve(folder) {
  const file = stateIn(folder);
  const print = (line) => fs.writeSync(1, `${JSON.stringify(line)}\n`);
  const say = (text) =>
    print({ type: "stream_event", event: { type: "content_block_delta", delta: { type: "text_delta", text } } });
  let [count, prompt] = [0, ""];
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const state = file.read();
    const { client_composed, message } = JSON.parse(line);
    const require = (holds, rule) => holds || state.violations.push(rule);
    require(FLAGS.split(" ").every((flag) => process.argv.includes(flag)) && client_composed, "flags");
    require(fs.readdirSync(".").length === 0 && !process.env.ANTHROPIC_API_KEY, "an empty folder and no key");
    // Before version 2.1.248 the flag means nothing, and a file that a message mentions is attached.
    const written = typeof message.content === "string" ? message.content : message.content.at(-1).text;
    const mentions = [...written.matchAll(/(?<=^|[\s。、？！])@(?:"([^"]+)"|([^\s"]+))/g)];
    for (const [, quoted, bare] of mentions) require(!fs.existsSync(quoted ?? bare), `attached ${quoted ?? bare}`);
    state.received += line + process.argv.join(" ");

    const step = count++ === 0 ? { text: "ready" } : (state.steps.shift() ?? { text: "Anything else?" });
    if (count === 2) prompt = message.content.at(-1).text;
    const instructions = process.argv[process.argv.indexOf("--system-prompt") + 1];
    const results = count > 2 ? message.content.split("\n") : [];
    if (count > 1) state.requests.push({ instructions, text: prompt, results });
    if (step.hang) state.hanging = [...(state.hanging ?? []), process.pid];
    file.write(state);

    if (state.init) print({ type: "system", subtype: "init", ...state.init });
    const calls = (step.calls ?? []).map((call) => `\n@${call.name} ${withReferences(call.arguments, prompt)}`);
    for (const piece of ((step.text ?? "") + calls.join("")).match(/[^]{1,5}/g) ?? []) say(piece);
    if (step.cut) process.exit(1);
    if (!step.hang) print({ type: "result", is_error: Boolean(step.refuse ?? step.fail) });
  }
}
