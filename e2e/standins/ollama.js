/**
 * What makes the compatible stand-in Ollama. `state.ollama` lists its models as `/api/tags` does,
 * and with `state.isOlder` only `/api/show` tells their abilities.
 */

import { json } from "node:stream/consumers";

export const model = (name, capabilities = ["completion", "tools"], more = {}) => ({
  name,
  model: name,
  modified_at: "2026-08-01T10:00:00Z",
  capabilities,
  ...more,
});
export const inCloud = (name) => model(name, undefined, { remote_model: "big", remote_host: "https://ollama.com:443" });

const find = (state, name) => state.ollama.find((one) => [name, `${name}:latest`].includes(one.name));

/** The status and body for any route but chat completions. */
export async function ollama(state, request) {
  switch (`${request.method} ${request.url}`) {
    case "GET /v1/models":
      return [200, { object: "list", data: state.ollama.map(({ name }) => ({ id: name, owned_by: "library" })) }];
    case "GET /api/tags":
      return [200, { models: state.ollama.map((one) => (state.isOlder ? { ...one, capabilities: undefined } : one)) }];
    case "POST /api/show": {
      const found = find(state, (await json(request)).model);
      return found ? [200, found] : [404, { error: "model not found" }];
    }
    default:
      return [404, {}];
  }
}

export function refusalOf(state, body) {
  const found = find(state, body.model);
  if (!found) return /[:-]cloud$/.test(body.model) ? undefined : [404, { error: { message: "model not found" } }];
  if (body.tools && !found.capabilities.includes("tools"))
    return [400, { error: { message: `${body.model} does not support tools` } }];
}
