import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import type { Http } from "../sources/http/http";

export interface SampleServer {
  url: string;
  close: () => Promise<void>;
}

/** Serves an `Http` to this machine alone. When it rejects, the connection is cut. */
export async function serve(http: Http, port = 0): Promise<SampleServer> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const relay = async (incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> => {
    const headers = Object.entries(incoming.headers).map(
      ([name, value]) => [name, String(value)] as const,
    );
    const reply = await http({
      url: url + (incoming.url ?? "/"),
      method: incoming.method === "GET" ? "GET" : "POST",
      headers: Object.fromEntries(headers),
      body: await readText(incoming),
      timeoutMs: server.requestTimeout,
    });
    outgoing.writeHead(reply.status, reply.headers).end(reply.text);
  };
  server.on("request", (incoming, outgoing) => {
    relay(incoming, outgoing).catch(() => outgoing.destroy());
  });

  return {
    url,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
