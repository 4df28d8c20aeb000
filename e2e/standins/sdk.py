"""Reads one streamed reply of a stand-in with its vendor's own SDK, and prints what that made of it."""

import json
import sys
from typing import Any, Callable

NAME, ADDRESS, KEY = sys.argv[1:]
TOOLS = ["show_guidance", "clear_guidance"]
SCHEMA = {"type": "object", "properties": {}}
HELLO = [{"role": "user", "content": "Hello"}]
Reply = tuple[str, list[Any]]


def openai_client() -> Any:
    import openai

    return openai.OpenAI(base_url=ADDRESS, api_key=KEY, max_retries=0, _strict_response_validation=True)


def read_openai() -> Reply:
    tools = [{"type": "function", "name": name, "parameters": SCHEMA, "strict": False} for name in TOOLS]
    message = {"role": "user", "content": [{"type": "input_text", "text": "Hello"}]}
    with openai_client().responses.stream(model="m", input=[message], tools=tools, store=False) as stream:
        response = stream.get_final_response()
    return response.output_text, [json.loads(item.arguments) for item in response.output if item.type == "function_call"]


def read_compatible() -> Reply:
    tools = [{"type": "function", "function": {"name": name, "parameters": SCHEMA, "strict": True}} for name in TOOLS]
    with openai_client().chat.completions.stream(model="m", messages=HELLO, tools=tools, max_tokens=9) as stream:
        message = stream.get_final_completion().choices[0].message
    return message.content, [json.loads(call.function.arguments) for call in message.tool_calls]


def read_anthropic() -> Reply:
    import anthropic

    client = anthropic.Anthropic(base_url=ADDRESS, api_key=KEY, max_retries=0, _strict_response_validation=True)
    tools = [{"name": name, "input_schema": SCHEMA} for name in TOOLS]
    with client.messages.stream(model="m", max_tokens=9, messages=HELLO, tools=tools) as stream:
        blocks = stream.get_final_message().content
    return "".join(b.text for b in blocks if b.type == "text"), [b.input for b in blocks if b.type == "tool_use"]


def read_gemini() -> Reply:
    from google import genai

    client = genai.Client(api_key=KEY, http_options={"base_url": ADDRESS, "api_version": "v1beta"})
    config = {"tools": [{"function_declarations": [{"name": name} for name in TOOLS]}]}
    chunks = client.models.generate_content_stream(model="m", contents="Hello", config=config)
    parts = [part for chunk in chunks for part in chunk.parts if not part.thought]
    return "".join(part.text or "" for part in parts), [part.function_call.args for part in parts if part.function_call]


def read_realtime() -> Reply:
    """The SDK has no WebRTC peer. The stand-in sends the same events over its WebSocket."""
    from openai.types.realtime import RealtimeServerEvent
    from pydantic import TypeAdapter

    client = openai_client().with_options(websocket_base_url=ADDRESS.replace("http", "ws"))
    with client.realtime.connect(model="m") as connection:
        connection.response.create(response={"output_modalities": ["text"]})
        events = []
        while not events or events[-1].type != "response.done":
            events.append(TypeAdapter(RealtimeServerEvent).validate_json(connection.recv_bytes()))
    text = "".join(event.delta for event in events if event.type == "response.output_text.delta")
    return text, [json.loads(item.arguments) for item in events[-1].response.output]


readers: dict[str, Callable[[], Reply]] = {
    "realtime": read_realtime,
    "openai": read_openai,
    "compatible": read_compatible,
    "anthropic": read_anthropic,
    "gemini": read_gemini,
}
try:
    print(json.dumps(readers[NAME]()))
except Exception as error:
    status = getattr(getattr(error, "response", None), "status_code", None)
    print(json.dumps({"status": status, "error": repr(error)}))
