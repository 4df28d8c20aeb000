/** Hosts the overlay's Wasm. It is given no imports: events go in and effects come out. */

import { harden } from "./harden.js";

interface Exports {
  readonly memory: WebAssembly.Memory;
  buffer(length: number): number;
  handle(now: number): number;
}

export type Overlay = (event: Wire.Event) => Wire.Effect[];

const compiled = WebAssembly.compileStreaming(fetch("/worker/overlay.wasm"));
harden();

/** A raw tree is JSON already, and may be megabytes. It follows its event on a line of its own. */
function onWire(event: Wire.Event): string {
  if (event.type !== "probeReplied" || event.reply?.type !== "tree") return JSON.stringify(event);
  return `${JSON.stringify({ ...event, reply: { type: "tree", json: "" } })}\n${event.reply.json}`;
}

export async function startOverlay(): Promise<Overlay> {
  const wasm = (await WebAssembly.instantiate(await compiled)).exports as unknown as Exports;

  function buffer(length: number): Uint8Array {
    // Memory may grow during the call, so the address is taken before the view is made.
    const address = wasm.buffer(length) >>> 0;
    return new Uint8Array(wasm.memory.buffer, address, length);
  }

  return (event) => {
    const input = new TextEncoder().encode(onWire(event));
    buffer(input.length).set(input);
    const length = wasm.handle(Date.now());
    if (length > 0) return JSON.parse(new TextDecoder().decode(buffer(length))) as Wire.Effect[];
    console.error(`The overlay could not read a "${event.type}" event.`);
    return [];
  };
}
