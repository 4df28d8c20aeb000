/** All that the panel's Wasm may ask of Chrome. `src/bridge.rs` declares the same functions. */

let port: chrome.runtime.Port | undefined;
let reconnect: (() => void) | undefined;

/** `opened` is called for each connection, since a restarted worker knows nothing of this panel. */
export function connect(opened: () => void, received: (json: string) => void): void {
  void chrome.windows.getCurrent().then(({ id }) => {
    reconnect = () => {
      if (port) return;
      port = chrome.runtime.connect({ name: String(id) });
      port.onMessage.addListener(received);
      port.onDisconnect.addListener(() => {
        port = undefined;
        // Reading the error marks it as handled. The pause keeps a broken worker from spinning.
        setTimeout(() => reconnect?.(), chrome.runtime.lastError ? 1000 : 50);
      });
      opened();
    };
    reconnect();
  });
}

export function post(json: string): void {
  reconnect?.();
  port?.postMessage(json);
}

/** Chrome asks the user, and allows that only during a press in this page. */
export function requestGrant(pattern: string): void {
  void chrome.permissions.request({ origins: [pattern] });
}

export function copyText(text: string): void {
  void navigator.clipboard.writeText(text);
}
