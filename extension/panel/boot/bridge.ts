/** All that the panel's Wasm may ask of Chrome. `src/bridge.rs` declares the same functions. */

/** In bytes. */
const LARGEST_FILE = 16 * 1024 * 1024;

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

export function copyText(text: string, done: (isCopied: boolean) => void): void {
  report(navigator.clipboard.writeText(text), done);
}

/** PNG is the one kind of picture that the clipboard takes. */
export function copyImage(base64: string, done: (isCopied: boolean) => void): void {
  report(navigator.clipboard.write([new ClipboardItem({ "image/png": asPng(base64) })]), done);
}

async function asPng(base64: string): Promise<Blob> {
  const bytes = new Uint8Array(Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return canvas.convertToBlob();
}

function report(copying: Promise<void>, done: (isCopied: boolean) => void): void {
  copying.then(
    () => {
      done(true);
    },
    () => {
      done(false);
    },
  );
}

/** `done` gets no text when the file is too large, unreadable, or neither UTF-8 nor UTF-16. */
export function readChosenFile(input: HTMLInputElement, done: (text?: string) => void): void {
  const file = input.files?.[0];
  if (!file) return;
  // Or choosing the same file again would be no change.
  input.value = "";
  textOf(file).then(done, () => {
    done();
  });
}

async function textOf(file: File): Promise<string | undefined> {
  if (file.size > LARGEST_FILE) return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer());
  // JSON starts with an ASCII character, so with no byte order mark the place of its zero byte tells.
  const isLittleEndian = bytes[0] === 0xff || bytes[1] === 0;
  const isBigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const encoding = isLittleEndian ? "utf-16le" : isBigEndian ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
