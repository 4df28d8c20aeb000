/**
 * A stand-in for the Hugging Face Hub on 127.0.0.1. It has no real weights: each file is zeros, so a
 * whole one fails its checksum. A test answers each request itself.
 */

import { on, once } from "node:events";
import http from "node:http";

export async function startHub() {
  const server = http.createServer();
  const requests = on(server, "request");
  let count = 0;
  server.on("request", () => count++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    env: { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}` },
    count: () => count,
    async next() {
      const [{ url, headers }, response] = (await requests.next()).value;
      response.statusCode = headers.range ? 206 : 200;
      return {
        url,
        range: headers.range,
        send: (bytes) => response.write(Buffer.alloc(bytes)),
        end: () => response.end(),
        refuse: (status) => response.writeHead(status).end(),
      };
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
