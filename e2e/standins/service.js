/**
 * A strict stand-in for a text service on 127.0.0.1. A test scripts its steps, one for each request:
 * `refuse` (key, billing, rate or server), or after any promise in `wait`, `text` and `calls`, then `hang`, `cut`, `fail` or a
 * `finish` reason. It controls `key`, `workspace`, `refusesEffort`, `refusesSchema`, and what `ollama.js` says.
 */

import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";

import { DIALECTS } from "./dialects.js";
import { ollama, refusalOf } from "./ollama.js";

/** Each test process has its own, so that a search for it never finds another run's. */
export const KEY = `planted-key-${process.pid}-for-tests`;

/** A call of `show_guidance`. "@Label" stands for the reference of the element with that name. */
export const show = (label, more) => ({
  name: "show_guidance",
  arguments: JSON.stringify({ references: [`@${label}`], title: label, body: "Press this.", ...more }),
});

export function withReferences(text, prompt) {
  return text.replaceAll(/(?<=")@([^"]+)/g, (_, label) => prompt.split(`"${label}" [`)[1]?.split("]")[0] ?? "absent");
}

export async function startService(name) {
  const dialect = DIALECTS[name];
  const seen = { requests: [], violations: [], cancels: 0 };
  const state = { key: KEY, steps: [] };
  const require = (holds, rule) => holds || seen.violations.push(rule);
  const reply = (response, status, body, headers) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  // Real services quote the key in their errors too.
  const refuse = (response, kind) => reply(response, ...dialect.refusal(kind, `Refused for ${state.key}`));

  const object = (response, message) => reply(response, 400, { error: { type: "invalid_request_error", message } });

  async function handle(request, response) {
    if (request.socket.isSpent) return request.socket.destroy();
    if (dialect.key(request.headers) !== state.key) return refuse(response, "key");
    if (request.headers["anthropic-workspace-id"] !== state.workspace)
      return object(response, "anthropic-workspace-id is required, and must be that of a workspace of this key");
    if (state.ollama && request.url !== "/v1/chat/completions")
      return reply(response, ...(await ollama(state, request)));
    if (request.method === "GET" && request.url === dialect.modelsPath) return reply(response, 200, dialect.models);
    if (!dialect.path.test(request.url)) return reply(response, 404, {});
    const body = await json(request);
    const text = JSON.stringify(body);
    require(!/"(temperature|top_?[pk]|stop(_?sequences)?|tool_?choice|toolConfig)":/i.test(
      text,
    ), "no sampling or forcing");
    const { tools, ...read } = dialect.read(body, request.headers, require);
    require(String(tools) === "show_guidance,clear_guidance" || (state.ollama && !tools), "exactly two tools");
    seen.requests.push({ ...read, bytes: Buffer.byteLength(text), model: body.model });

    const refusal = state.ollama && refusalOf(state, body);
    if (refusal) return reply(response, ...refusal);
    const objection = state.refusesEffort && dialect.objectionToEffort(body);
    if (objection) return object(response, objection);
    if (state.refusesSchema && read.schema) return object(response, "'response_format.type' must be 'text'");
    const step = state.steps.shift() ?? { text: "Anything else?" };
    if (step.refuse) return refuse(response, step.refuse);
    await step.wait;
    request.socket.isSpent = dialect.hangsUpAfterStream;
    const calls = (step.calls ?? []).map((call, index) => ({
      ...call,
      id: `call_${seen.requests.length}_${index}`,
      arguments: withReferences(call.arguments, read.text),
    }));
    const words = (read.schema ? withReferences(step.text, read.text) : step.text)?.match(/\s*\S+/g) ?? [];
    const { opening, failure, closing } = dialect.stream(words, calls, step.finish);
    response.writeHead(200, { "content-type": "text/event-stream" }).write(opening.join(""));
    if (step.hang) response.on("close", () => seen.cancels++);
    else response.end(step.cut ? "" : step.fail ? failure : closing.join(""));
  }

  const server = http.createServer((request, response) => {
    handle(request, response).catch((error) => {
      require(false, String(error));
      reply(response, 400, {});
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}${dialect.base}`;
  return {
    address,
    env: dialect.variable ? { [dialect.variable]: address } : {},
    control: (changes) => void Object.assign(state, changes),
    script: (...steps) => void (state.steps = steps),
    seen: () => ({ ...structuredClone(seen), steps: state.steps.length }),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
