/** For a server that cannot be asked to choose its own port and tell it. */

import { once } from "node:events";
import net from "node:net";

export async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
