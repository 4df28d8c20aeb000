/** Serves a folder on loopback. */

import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const TYPES = new Map([
  [".css", "text/css"],
  [".htm", "text/html; charset=utf-8"],
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript"],
  [".mjs", "text/javascript"],
  [".svg", "image/svg+xml"],
]);

export interface Server {
  /** Any host name works in a browser that maps it to loopback. */
  url(file: string, host?: string): string;
  /** Serves `html` at `file`, in place of anything on disk. */
  put(file: string, html: string, headers?: Record<string, string>): void;
  close(): void;
}

export async function serve(folder: string): Promise<Server> {
  const made = new Map<string, { html: string; headers: Record<string, string> }>();

  async function respond(url: string, response: http.ServerResponse): Promise<void> {
    const name = path.posix.normalize(decodeURIComponent(new URL(url, "http://loopback").pathname)).slice(1);
    const page = made.get(name);
    const body = page?.html ?? (await fs.readFile(path.join(folder, name)));
    const type = TYPES.get(path.extname(name).toLowerCase());
    response.writeHead(200, { ...(type && { "content-type": type }), ...page?.headers }).end(body);
  }

  const server = http.createServer((request, response) => {
    respond(request.url ?? "/", response).catch(() => response.writeHead(404).end("Not found"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: (file, host = "127.0.0.1") => `http://${host}:${String(port)}/${file}`,
    put: (file, html, headers = {}) => void made.set(file, { html, headers }),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
