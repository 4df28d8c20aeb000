/** What each text service demands of a request, and how it spells a reply. */

const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
const named = (type, fields) => `event: ${type}\n${data({ type, ...fields })}`;
const bearer = (headers) => headers["x-api-key"] ?? headers.authorization?.replace("Bearer ", "") ?? "";
const halves = (text) => [text.slice(0, 7), text.slice(7)];
const parts = (content) => (typeof content === "string" ? [{ text: content }] : content);
const texts = (list) => list.flatMap((part) => part.text ?? []).join("\n");
const SOON = { "retry-after-ms": "10" };

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const openaiStyle = {
  base: "/v1",
  key: bearer,
  modelsPath: "/v1/models",
  models: {
    object: "list",
    data: ["text-embedder", "small-model"].map((id) => ({ id, object: "model", created: 1, owned_by: "x" })),
  },
  refusal(kind, message) {
    const [status, code] = {
      key: [401, "invalid_api_key"],
      billing: [429, "insufficient_quota"],
      rate: [429, "rate_limit_exceeded"],
      server: [500, "server_error"],
    }[kind];
    return [status, { error: { message, type: code, param: null, code } }, SOON];
  },
};

const openai = {
  ...openaiStyle,
  variable: "OPENAI_BASE_URL",
  path: /^\/v1\/responses$/,
  objectionToEffort: ({ reasoning, include }) =>
    (reasoning && "Unsupported parameter: 'reasoning.effort' is not supported with this model.") ??
    (include && "Encrypted content is not supported with this model."),
  read({ input, instructions, tools, store, stream }, _, require) {
    require(store === false && stream === true, "store is false, stream is true");
    const outputs = input.filter((item) => item.type === "function_call_output");
    for (const { call_id, output } of outputs) {
      require(typeof output === "string" &&
        input.some((item) => item.call_id === call_id && item.name), "the call is replayed");
      require(input.some((item) => item.encrypted_content === "sealed"), "reasoning is replayed");
    }
    for (const { role, content } of input.filter((item) => item.role)) {
      require(content.every(({ type }) => type.startsWith(role === "user" ? "input_" : "output_")), "part types");
    }
    const all = input.flatMap((item) => item.content ?? []);
    const images = all.flatMap((part) => part.image_url?.split("data:image/jpeg;base64,")[1] ?? []);
    return {
      tools: tools.map((tool) => tool.name),
      instructions,
      text: texts(all),
      results: outputs.map((item) => item.output),
      images,
    };
  },
  stream(words, calls) {
    let count = 0;
    const event = (type, fields) => named(type, { sequence_number: count++, ...fields });
    const shell = {
      id: "resp_1",
      object: "response",
      created_at: 1,
      model: "m",
      parallel_tool_calls: true,
      tool_choice: "auto",
      tools: [],
    };
    const part = { type: "output_text", text: words.join(""), annotations: [] };
    const message = { type: "message", id: "msg_1", role: "assistant", status: "completed", content: [part] };
    const output = [
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" },
      message,
      ...calls.map(({ id, name, ...call }) => ({
        type: "function_call",
        id: `fc_${id}`,
        call_id: id,
        name,
        arguments: call.arguments,
      })),
    ];
    const at = { item_id: "msg_1", output_index: 1, content_index: 0 };
    const added = (item, output_index) => event("response.output_item.added", { output_index, item });
    const done = (item, output_index) => event("response.output_item.done", { output_index, item });
    return {
      opening: [
        event("response.created", { response: { ...shell, status: "in_progress", output: [] } }),
        added(output[0], 0),
        done(output[0], 0),
        added({ ...message, status: "in_progress", content: [] }, 1),
        event("response.content_part.added", { ...at, part: { ...part, text: "" } }),
        ...words.map((delta) => event("response.output_text.delta", { ...at, delta, logprobs: [] })),
      ],
      closing: [
        done(message, 1),
        ...output
          .slice(2)
          .flatMap((item, index) => [
            added({ ...item, arguments: "" }, index + 2),
            ...halves(item.arguments).map((delta) =>
              event("response.function_call_arguments.delta", { item_id: item.id, output_index: index + 2, delta }),
            ),
            done(item, index + 2),
          ]),
        event("response.completed", { response: { ...shell, status: "completed", output } }),
      ],
      failure: event("response.failed", {
        response: { ...shell, status: "failed", output: [], error: { code: "server_error", message: "" } },
      }),
    };
  },
};

const compatible = {
  ...openaiStyle,
  path: /^\/v1\/chat\/completions$/,
  objectionToEffort: (body) => body.reasoning_effort && "Unrecognized request argument supplied: reasoning_effort",
  // As llama.cpp does.
  hangsUpAfterStream: true,
  read({ messages, tools, model, max_tokens, response_format }, _, require) {
    require(model &&
      max_tokens &&
      messages.findLastIndex(({ role }) => role === "system") <= 0, "one leading system message");
    const made = messages.flatMap((message) => message.tool_calls ?? []);
    const results = messages.filter(({ role }) => role === "tool");
    require(String(made.map(({ id }) => id)) ===
      String(results.map((result) => result.tool_call_id)), "each call is answered");
    require(made.every((call) => parsed(call.function.arguments)), "replayed arguments are JSON");
    const all = messages.filter(({ role }) => role !== "tool").flatMap(({ content }) => parts(content));
    const images = all.flatMap((part) => part.image_url?.url.split("data:image/jpeg;base64,")[1] ?? []);
    return {
      tools: tools?.map((tool) => tool.function.name),
      schema: response_format?.json_schema.schema,
      instructions: messages.find(({ role }) => role === "system")?.content,
      text: texts(all),
      results: results.map(({ content }) => content),
      images,
    };
  },
  stream(words, calls) {
    const shell = { id: "chat_1", object: "chat.completion.chunk", created: 1, model: "m" };
    const chunk = (delta, finish_reason = null) => data({ ...shell, choices: [{ index: 0, delta, finish_reason }] });
    return {
      opening: [
        chunk({ role: "assistant", reasoning_content: "Private thoughts" }),
        ...words.map((content) => chunk({ content })),
      ],
      closing: [
        ...calls.flatMap(({ id, name, ...call }, index) => [
          chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
          ...halves(call.arguments).map((half) => chunk({ tool_calls: [{ index, function: { arguments: half } }] })),
        ]),
        chunk({}, calls.length ? "tool_calls" : "stop"),
        data({ ...shell, choices: [], usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 } }),
        "data: [DONE]\n\n",
      ],
      failure: data({ error: { code: 500, type: "server_error", message: "" } }),
    };
  },
};

const anthropic = {
  variable: "ANTHROPIC_BASE_URL",
  base: "",
  key: bearer,
  path: /^\/v1\/messages$/,
  objectionToEffort: (body) => body.output_config && "This model does not support the effort parameter.",
  modelsPath: "/v1/models",
  models: { data: [{ id: "claude-haiku-5-5", type: "model" }] },
  refusal(kind, message) {
    const [status, type, details] = {
      key: [401, "authentication_error"],
      billing: [429, "rate_limit_error", { error_code: "enforced_spend_limit_reached" }],
      rate: [429, "rate_limit_error"],
      server: [529, "overloaded_error"],
    }[kind];
    return [status, { type: "error", error: { type, message, details }, request_id: "req_1" }, SOON];
  },
  read({ system, messages, tools, max_tokens }, headers, require) {
    require(headers["anthropic-version"] === "2026-10-21" && max_tokens, "version and max_tokens");
    require(messages.every(({ role }, index) => role === (index % 2 ? "assistant" : "user")) &&
      messages.length % 2, "turns alternate");
    const all = messages.flatMap(({ content }) => parts(content));
    const of = (type) => all.filter((block) => block.type === type);
    require(all.every(({ text }) => text !== ""), "no empty text");
    require(String(of("tool_use").map(({ id }) => id)) ===
      String(of("tool_result").map((block) => block.tool_use_id)), "each call is answered");
    for (const { content } of messages.filter(({ content }) =>
      parts(content).some(({ type }) => type === "tool_use"),
    )) {
      require(content[0].thinking === "Private thoughts" &&
        content[0].signature === "signed", "thinking is replayed unchanged");
    }
    const [results, images] = [
      of("tool_result").map(({ content }) => content),
      of("image").map(({ source }) => source.data),
    ];
    return { tools: tools.map((tool) => tool.name), instructions: system, text: texts(all), results, images };
  },
  stream(words, calls) {
    const start = (index, content_block) => named("content_block_start", { index, content_block });
    const add = (index, delta) => named("content_block_delta", { index, delta });
    const stop = (index) => named("content_block_stop", { index });
    const usage = { input_tokens: 1, output_tokens: 1 };
    return {
      opening: [
        named("message_start", {
          message: { id: "msg_1", type: "message", role: "assistant", model: "m", content: [], usage },
        }),
        named("ping"),
        start(0, { type: "thinking", thinking: "", signature: "" }),
        ...halves("Private thoughts").map((thinking) => add(0, { type: "thinking_delta", thinking })),
        add(0, { type: "signature_delta", signature: "signed" }),
        stop(0),
        start(1, { type: "text", text: "" }),
        ...words.map((text) => add(1, { type: "text_delta", text })),
      ],
      closing: [
        stop(1),
        ...calls.flatMap(({ id, name, ...call }, index) => [
          start(index + 2, { type: "tool_use", id, name, input: {} }),
          ...halves(call.arguments).map((partial_json) => add(index + 2, { type: "input_json_delta", partial_json })),
          stop(index + 2),
        ]),
        named("message_delta", { delta: { stop_reason: calls.length ? "tool_use" : "end_turn" }, usage }),
        named("message_stop"),
      ],
      failure: named("error", { error: { type: "overloaded_error", message: "" } }),
    };
  },
};

const gemini = {
  variable: "GOOGLE_GEMINI_BASE_URL",
  base: "",
  key: (headers) => headers["x-goog-api-key"],
  path: /^\/v1beta\/models\/[\w.-]+:streamGenerateContent\?alt=sse$/,
  objectionToEffort: (body) =>
    body.generationConfig.thinkingConfig && "Thinking level is not supported for this model.",
  modelsPath: "/v1beta/models",
  models: { models: [{ name: "models/gemini-3.5-flash-lite" }] },
  refusal(kind, message) {
    const [code, status, reason] = {
      key: [400, "INVALID_ARGUMENT", "API_KEY_INVALID"],
      billing: [402, "FAILED_PRECONDITION"],
      rate: [429, "RESOURCE_EXHAUSTED"],
      server: [503, "UNAVAILABLE"],
    }[kind];
    return [code, { error: { code, status, message, details: [{ reason }, { retryDelay: "0.01s" }] } }];
  },
  read({ contents, systemInstruction, tools }, _, require) {
    require(contents.every(({ role }, index) => role === (index % 2 ? "model" : "user")) &&
      contents.length % 2, "turns alternate");
    const all = contents.flatMap((content) => content.parts);
    const [made, answers] = [
      all.filter((part) => part.functionCall),
      all.flatMap((part) => part.functionResponse ?? []),
    ];
    require(made.every((part) => part.thoughtSignature === "c2lnbmVk"), "signatures are replayed");
    require(String(made.map((part) => part.functionCall.id)) ===
      String(answers.map(({ id }) => id)), "each call is answered");
    return {
      tools: tools[0].functionDeclarations.map((tool) => tool.name),
      instructions: texts(systemInstruction?.parts ?? []),
      text: texts(all),
      results: answers.map(({ response }) => response.output ?? response.error),
      images: all.flatMap((part) => part.inlineData?.data ?? []),
    };
  },
  stream(words, calls, reason = "STOP") {
    const chunk = (list, finishReason) =>
      data({ candidates: [{ content: { role: "model", parts: list }, finishReason }] }).replaceAll("\n", "\r\n");
    const call = ({ id, name, ...rest }) => ({
      functionCall: { id, name, args: parsed(rest.arguments) },
      thoughtSignature: "c2lnbmVk",
    });
    return {
      opening: [chunk([{ text: "Private thoughts", thought: true }]), ...words.map((text) => chunk([{ text }]))],
      closing: [chunk([...calls.map(call), { text: "" }], reason)],
      failure: JSON.stringify({ error: { code: 503, status: "UNAVAILABLE", message: "" } }, null, 2),
    };
  },
};

export const DIALECTS = { openai, anthropic, gemini, compatible };
