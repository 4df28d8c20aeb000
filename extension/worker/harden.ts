/** Deletes what the worker never needs. The guard shows that nothing names these; this is a second line. */

export function harden(): void {
  // `browser` is another name for `chrome`, and `clients` can open and navigate windows.
  drop(globalThis, "fetch WebSocket WebSocketStream WebTransport EventSource importScripts caches clients browser");
  drop(chrome.tabs, "create discard duplicate goBack goForward reload remove update");
  drop(chrome.windows, "create remove update");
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
