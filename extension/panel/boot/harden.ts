/** Deletes what the panel never needs. The guard shows that nothing names these; this is a second line. */

export function harden(): void {
  drop(globalThis, "fetch fetchLater XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource caches");
  // No CSP directive stops a peer connection. `browser` is another name for `chrome`.
  drop(globalThis, "RTCPeerConnection webkitRTCPeerConnection Worker SharedWorker open browser");
  drop(navigator, "sendBeacon serviceWorker mediaDevices getUserMedia webkitGetUserMedia");
  drop(chrome, "scripting tabs storage");
}

/**
 * A member may live anywhere on the prototype chain. Chrome puts its own back whenever an extension
 * loads or a permission changes, so each place is then filled for good.
 */
function drop(owner: object, names: string): void {
  for (const name of names.split(" ")) {
    for (let holder: object | null = owner; holder; holder = Reflect.getPrototypeOf(holder)) {
      Reflect.deleteProperty(holder, name);
    }
    Reflect.defineProperty(owner, name, { value: undefined });
  }
}
