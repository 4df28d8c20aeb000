"""A strict stand-in for OpenAI Realtime on 127.0.0.1, on an independent WebRTC stack (aiortc).

It prints its port, then serves the API under /v1. A test steers it with POST /control, whose JSON
updates `Control`, and reads what it saw from GET /seen. Breaches of the contract are kept as
violations. It transcribes the audio that reached it with the command that it is given. Given an address and a
certificate too, it also serves HTTPS there, and takes its calls there.
"""

import asyncio
import base64
import fractions
import itertools
import json
import re
import ssl
import sys
import time
import wave
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable

import aioice.ice
import av
from aiohttp import web
from aiortc import MediaStreamTrack, RTCConfiguration, RTCPeerConnection, RTCSctpTransport, RTCSessionDescription
from aiortc.mediastreams import MediaStreamError

Json = dict[str, Any]
RATE = 24_000
FRAME_BYTES = RATE // 50 * 2
VOICES = "alloy ash ballad cedar coral echo marin sage shimmer verse".split()
SCRATCH, TRANSCRIBER = Path(sys.argv[1]), sys.argv[2]
HOST, CERTIFICATE = sys.argv[3:] or ("127.0.0.1", None)
ids = itertools.count(1)
aioice.ice.get_host_addresses = lambda use_ipv4, use_ipv6: [HOST]


@dataclass
class Control:
    key: str = ""
    # Each is used up in turn: a refusal answers a connection, any other step a response.
    steps: list[Json] = field(default_factory=list)
    rtp_delay: float = 0
    # In bytes a second, at which events arrive. With none, at once.
    upload_rate: int = 0
    # What goes wrong with a call: "udp" is blocked, the "fingerprint" is false, or it is not "offered".
    broken: str = ""
    dtls_role: str = "client"
    starts_sctp: bool = True
    acknowledges_items: bool = True
    reasons: bool = True


control = Control()
seen: Json = {"requests": [], "violations": [], "heard": [], "roles": [], "calls": 0, "open": 0, "cancels": 0, "clears": 0}
sessions: dict[str, "Session"] = {}


start_sctp = RTCSctpTransport._init


async def start_sctp_if_told(transport: RTCSctpTransport) -> None:
    if control.starts_sctp:
        await start_sctp(transport)


RTCSctpTransport._init = start_sctp_if_told


def require(holds: object, rule: str) -> None:
    if not holds:
        seen["violations"].append(rule)


async def run(*command: str) -> bytes:
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    return (await process.communicate())[0]


def to_pcm(frames: list[av.AudioFrame], resampler: av.AudioResampler) -> bytes:
    return b"".join(bytes(out.planes[0])[: out.samples * 2] for frame in frames for out in resampler.resample(frame))


async def synthesize(words: str) -> bytes:
    path = SCRATCH / f"said-{next(ids)}.wav"
    await run("espeak-ng", "-v", "en-us", "-s", "150", "-w", str(path), words)
    with av.open(str(path)) as file:
        return to_pcm(list(file.decode(audio=0)), av.AudioResampler("s16", "mono", RATE))


async def transcribe(pcm: bytes) -> str:
    path = SCRATCH / f"heard-{next(ids)}.wav"
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm)
    return (await run(TRANSCRIBER, "transcribe", "--model", "base", str(path))).decode().strip()


def check_session(session: Json) -> Json | None:
    """Gives the error with which the service would refuse it."""
    audio_in = session.get("audio", {}).get("input", {})
    require(session.get("type") == "realtime", "session.type")
    require(audio_in.get("turn_detection", "omitted") is None, "turn_detection must be null")
    require(audio_in.get("transcription", {}).get("model"), "transcription model")
    require(session.get("output_modalities") in (["audio"], ["text"]), "one modality")
    audio_out = session.get("audio", {}).get("output", {})
    require(audio_out.get("voice") in VOICES, "a known voice")
    require(0.25 <= audio_out.get("speed", 1) <= 1.5, "speed from 0.25 to 1.5")
    require("temperature" not in session, "no temperature")
    tools = session.get("tools", [])
    require([tool.get("name") for tool in tools] == ["show_guidance", "clear_guidance"], "exactly two tools")
    require(all("strict" not in tool and tool.get("type") == "function" for tool in tools), "tool shape")
    if "reasoning" in session and not control.reasons:
        return {"type": "invalid_request_error", "code": "unknown_parameter", "param": "session.reasoning"}
    return None


class Session:
    """The events of one call, over either transport."""

    def __init__(self, send: Callable[[str], object], is_webrtc: bool) -> None:
        self.send, self.is_webrtc = send, is_webrtc
        self.heard, self.to_play = bytearray(), bytearray()
        self.settings: Json = {}
        self.items: dict[str, Json] = {}
        self.response: asyncio.Task[None] | None = None
        self.transcription: asyncio.Task[None] | None = None
        self.is_dead = False
        self.arrival = 0.0
        self.close: Callable[[], Any] = lambda: None

    def emit(self, kind: str, **fields: object) -> None:
        if not self.is_dead:
            self.send(json.dumps({"type": kind, "event_id": f"event_{next(ids)}", **fields}))

    def error(self, code: str, event: Json) -> None:
        self.emit("error", error={"type": "invalid_request_error", "code": code, "event_id": event.get("event_id")})

    def hear(self, pcm: bytes) -> None:
        self.heard += pcm

    def add(self, item: Json, goes_first: bool = False) -> str:
        item = {"id": f"item_{next(ids)}", **item}
        require(item["id"] not in self.items and len(item["id"]) <= 32, "a new, short item id")
        self.items = {item["id"]: item, **self.items} if goes_first else {**self.items, item["id"]: item}
        if control.acknowledges_items:
            self.emit("conversation.item.added", item=item)
        return item["id"]

    def upload(self, text: str) -> None:
        if not control.upload_rate:
            return self.receive(text)
        loop = asyncio.get_running_loop()
        self.arrival = max(self.arrival, loop.time()) + len(text) / control.upload_rate
        loop.call_at(self.arrival, self.receive, text)

    def receive(self, text: str) -> None:
        require(len(text.encode()) <= 262_144, "message size")
        event = json.loads(text)
        is_generating = self.response is not None and not self.response.done()
        match event["type"]:
            case "session.update":
                require(not self.is_webrtc and "model" not in event["session"], "session.update")
                formats = [direction.get("format") for direction in event["session"]["audio"].values()]
                require(formats == [{"type": "audio/pcm", "rate": RATE}] * 2, "the rate is stated both ways")
                if error := check_session(event["session"]):
                    return self.emit("error", error=error)
                self.settings = event["session"]
                self.emit("session.updated", session=self.settings)
            case "input_audio_buffer.append":
                require(not self.is_webrtc, "audio goes by RTP")
                self.hear(base64.b64decode(event["audio"]))
            case "input_audio_buffer.clear":
                self.heard.clear()
                self.emit("input_audio_buffer.cleared")
            case "input_audio_buffer.commit":
                require(len(self.heard) >= 5 * FRAME_BYTES, "a commit needs 100 ms")
                item_id = self.add({"type": "message", "role": "user", "content": [{"type": "input_audio"}]})
                self.emit("input_audio_buffer.committed", item_id=item_id)
                self.transcription = asyncio.create_task(self.report_transcript(item_id, bytes(self.heard)))
            case "conversation.item.create":
                calls = [item.get("call_id") for item in self.items.values()]
                is_output = event["item"]["type"] == "function_call_output"
                require(not is_output or (event["item"]["call_id"] in calls and isinstance(event["item"]["output"], str)), "call output")
                self.add(event["item"], event.get("previous_item_id") == "root")
            case "conversation.item.delete":
                require(self.items.pop(event["item_id"], None), "delete of an unknown item")
            case "response.create":
                require(not is_generating, "a response is already active")
                self.response = asyncio.create_task(self.respond(event["response"]))
            case "response.cancel" if is_generating and self.response:
                seen["cancels"] += 1
                self.response.cancel()
            case "response.cancel":
                self.error("response_cancel_not_active", event)
            case "output_audio_buffer.clear":
                require(self.is_webrtc, "output_audio_buffer is for WebRTC")
                seen["clears"] += 1
                self.to_play.clear()
                self.emit("output_audio_buffer.cleared")
            case other:
                require(False, f"unknown event {other}")

    async def report_transcript(self, item_id: str, pcm: bytes) -> None:
        transcript = await transcribe(pcm)
        seen["heard"].append(transcript)
        self.emit("conversation.item.input_audio_transcription.delta", item_id=item_id, delta=transcript[:5])
        self.emit("conversation.item.input_audio_transcription.completed", item_id=item_id, transcript=transcript)

    async def respond(self, options: Json) -> None:
        step = control.steps.pop(0) if control.steps else {"text": "Anything else?"}
        items = list(self.items.values())
        parts = [part for item in items if item.get("role") == "user" for part in item["content"]]
        text = "\n".join(part.get("text", "") for part in parts)
        results = [item["output"] for item in items if item["type"] == "function_call_output"]
        images = [part["image_url"].split(",")[1] for part in parts if "image_url" in part]
        require(set(options) <= {"output_modalities", "instructions", "tools", "tool_choice", "metadata"}, "response fields")
        require(options["output_modalities"] in (["audio"], ["text"]), "one modality")
        require(options.get("tool_choice", "auto") in ("auto", "none"), "no forcing")
        aloud = options["output_modalities"] == ["audio"]
        instructions = {**self.settings, **options}.get("instructions")
        sound = self.settings.get("audio", {}).get("output") if aloud else None
        seen["requests"].append({"instructions": instructions, "text": text, "results": results, "images": images, "sound": sound})
        response: Json = {"id": f"resp_{next(ids)}", "metadata": options.get("metadata"), "status": "completed", "output": []}
        self.emit("response.created", response={**response, "status": "in_progress"})
        try:
            if self.transcription:
                await asyncio.shield(self.transcription)
            await self.perform(step, response, text, aloud)
        except asyncio.CancelledError:
            response["status"] = "cancelled"
        self.emit("response.done", response=response)

    async def perform(self, step: Json, response: Json, prompt: str, aloud: bool) -> None:
        if step.get("expire"):
            self.error("session_expired", {})
            self.is_dead = True
        if words := step.get("text"):
            item_id = self.add({"type": "message", "role": "assistant", "content": []})
            place = {"item_id": item_id, "output_index": 0, "content_index": 0}
            for word in re.findall(r"\s*\S+", words):
                kind = "output_audio_transcript" if aloud else "output_text"
                self.emit(f"response.{kind}.delta", response_id=response["id"], delta=word, **place)
            if aloud:
                self.speak(await synthesize(words), response["id"])
        if step.get("hang"):
            await asyncio.sleep(3600)
        if step.get("cut"):
            await asyncio.sleep(0.2)
            self.is_dead = True
            await self.close()
        if step.get("fail"):
            response.update(status="failed", status_details={"error": {"type": "server_error", "code": None}})
        for call in step.get("calls", []):
            # "@Label" stands for the reference of the element with that name.
            find = lambda match: (re.search(rf'"{re.escape(match[1])}" \[(e\d+)\]', prompt) or [0, "absent"])[1]
            arguments = re.sub(r'(?<=")@([^"]+)', find, call["arguments"])
            item = {"type": "function_call", "call_id": f"call_{next(ids)}", "name": call["name"], "arguments": arguments}
            response["output"].append({**item, "id": self.add(item)})

    def speak(self, pcm: bytes, response_id: str) -> None:
        if self.is_webrtc:
            self.to_play += pcm
            return self.emit("output_audio_buffer.started", response_id=response_id)
        for at in range(0, len(pcm), 10 * FRAME_BYTES):
            delta = base64.b64encode(pcm[at : at + 10 * FRAME_BYTES]).decode()
            self.emit("response.output_audio.delta", response_id=response_id, delta=delta)


class Voice(MediaStreamTrack):
    """The model's speech in real time. Like the service, it sends nothing during silence."""

    kind = "audio"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.position, self.due = session, 0, 0.0

    async def recv(self) -> av.AudioFrame:
        waiting = self.session.to_play
        while not waiting:
            await asyncio.sleep(0.01)
            self.due = time.monotonic() + control.rtp_delay
        await asyncio.sleep(self.due - time.monotonic())
        frame = av.AudioFrame("s16", "mono", FRAME_BYTES // 2)
        frame.planes[0].update(bytes(waiting[:FRAME_BYTES]).ljust(FRAME_BYTES, b"\0"))
        del waiting[:FRAME_BYTES]
        if not waiting:
            self.session.emit("output_audio_buffer.stopped")
        frame.sample_rate, frame.time_base, frame.pts = RATE, fractions.Fraction(1, RATE), self.position
        self.position, self.due = self.position + frame.samples, self.due + 0.02
        return frame


async def listen(track: MediaStreamTrack, session: Session) -> None:
    resampler = av.AudioResampler("s16", "mono", RATE)
    try:
        while True:
            pcm = to_pcm([await track.recv()], resampler)
            asyncio.get_running_loop().call_later(control.rtp_delay, session.hear, pcm)
    except MediaStreamError:
        pass


def refusal(request: web.Request, takes_step: bool = True) -> web.Response | None:
    if request.headers.get("authorization") != f"Bearer {control.key}":
        return web.json_response({"error": {"type": "invalid_request_error", "code": "invalid_api_key"}}, status=401)
    if not (takes_step and control.steps and "refuse" in control.steps[0]):
        return None
    status, code = {
        "key": (401, "invalid_api_key"),
        "billing": (429, "insufficient_quota"),
        "rate": (429, "rate_limit_exceeded"),
        "server": (500, "server_error"),
    }[control.steps.pop(0)["refuse"]]
    error = {"message": f"Refused for {control.key}", "type": code, "param": None, "code": code}
    return web.json_response({"error": error}, status=status, headers={"retry-after-ms": "10"})


async def create_call(request: web.Request) -> web.Response:
    if control.broken == "offered":
        return web.Response(status=415, text="Content-Type must be application/sdp")
    parts = {}
    async for part in await request.multipart():
        require(part.filename is None, "parts have no filename")
        parts[part.name, part.headers["content-type"]] = await part.text()
    if (refused := refusal(request)) is not None:
        return refused
    offer, settings = parts["sdp", "application/sdp"], json.loads(parts["session", "application/json"])
    if error := check_session(settings):
        return web.json_response({"error": error}, status=400)
    require(settings.get("model"), "a model")
    require(offer.endswith("\r\n") and "a=sendrecv" in offer and "opus/48000/2" in offer, "offer")
    require(CERTIFICATE or set(re.findall(r"a=candidate:\S+ \d \w+ \d+ (\S+)", offer)) == {HOST}, "only loopback candidates")

    call_id, connection = f"rtc_{next(ids)}", RTCPeerConnection(RTCConfiguration(iceServers=[]))
    session = sessions[call_id] = Session(lambda _: None, is_webrtc=True)
    session.settings, session.close = settings, connection.close
    tasks = []
    connection.on("track", lambda track: tasks.append(asyncio.create_task(listen(track, session))))

    @connection.on("datachannel")
    def opened(channel: Any) -> None:
        require(channel.label == "oai-events" and channel.ordered, "channel")
        session.send = lambda text: channel.readyState == "open" and channel.send(text)
        channel.on("message", session.upload)
        session.emit("session.created", session=settings)

    if control.dtls_role == "server":
        offer = offer.replace("a=setup:actpass", "a=setup:active")
    await connection.setRemoteDescription(RTCSessionDescription(offer, "offer"))
    connection.addTrack(Voice(session))
    await connection.setLocalDescription(await connection.createAnswer())
    answer = connection.localDescription.sdp.replace("max-message-size:65536", "max-message-size:1073741823")
    seen["roles"].append("client" if "a=setup:active" in answer else "server")
    if control.broken == "fingerprint":
        answer = re.sub(r"(a=fingerprint:\S+ )(..)", lambda found: found[1] + ("11" if found[2] == "00" else "00"), answer)
    if control.broken == "udp":
        await connection.close()
    seen["calls"] += 1
    return web.Response(status=201, text=answer, headers={"location": f"/v1/realtime/calls/{call_id}"})


async def hang_up(request: web.Request) -> web.Response:
    if session := sessions.pop(request.match_info["id"], None):
        await session.close()
    return web.Response(status=200 if session else 404)


async def socket(request: web.Request) -> web.StreamResponse:
    if (refused := refusal(request)) is not None:
        return refused
    require(request.query.get("model"), "a model")
    connection, outgoing = web.WebSocketResponse(), asyncio.Queue[str]()
    await connection.prepare(request)
    session = Session(outgoing.put_nowait, is_webrtc=False)

    async def write() -> None:
        while True:
            await connection.send_str(await outgoing.get())

    writer = asyncio.create_task(write())
    session.emit("session.created", session={"type": "realtime"})
    async for message in connection:
        session.receive(message.data)
    writer.cancel()
    return connection


async def models(request: web.Request) -> web.Response:
    refused = refusal(request, takes_step=False)
    return refused if refused is not None else web.json_response({"object": "list", "data": [{"id": "gpt-realtime-2.1"}]})


async def steer(request: web.Request) -> web.Response:
    changes = await request.json()
    if changes.pop("drop_calls", False):
        for session in sessions.values():
            session.is_dead = True
    vars(control).update(changes)
    return web.Response()


async def report(_: web.Request) -> web.Response:
    return web.json_response({**seen, "open": len(sessions), "steps": len(control.steps)})


async def main() -> None:
    app = web.Application()
    app.add_routes(
        [
            web.post("/v1/realtime/calls", create_call),
            web.post("/v1/realtime/calls/{id}/hangup", hang_up),
            web.get("/v1/realtime", socket),
            web.get("/v1/models", models),
            web.post("/control", steer),
            web.get("/seen", report),
        ]
    )
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    if CERTIFICATE:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(CERTIFICATE)
        await web.TCPSite(runner, HOST, 443, ssl_context=context).start()
    print(runner.addresses[0][1], flush=True)
    # It ends with the test that holds its input open.
    await asyncio.to_thread(sys.stdin.read)


asyncio.run(main())
