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

/** PNG is the one kind of image that the clipboard takes. */
export function copyImage(base64: string, done: (isCopied: boolean) => void): void {
  report(navigator.clipboard.write([new ClipboardItem({ "image/png": asPng(base64) })]), done);
}

async function asPng(base64: string): Promise<Blob> {
  const bytes = new Uint8Array(Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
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

/** `done` gets the file's bytes in base64, or nothing when it is too large or unreadable. */
export function readChosenFile(input: HTMLInputElement, done: (base64?: string) => void): void {
  const file = input.files?.[0];
  if (!file) return;
  // Or choosing the same file again would be no change.
  input.value = "";
  if (file.size > LARGEST_FILE) done();
  else base64Of(file, done);
}

function base64Of(file: File, done: (base64?: string) => void): void {
  const reader = new FileReader();
  reader.onloadend = () => {
    const address = reader.result;
    done(typeof address === "string" ? address.replace(/^[^,]*,?/, "") : undefined);
  };
  reader.readAsDataURL(file);
}
