import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import type { Http } from "../../src/sources/http/http";

/** Serves on loopback until the test ends. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** What every implementation of the HTTP port must do. */
export function httpContract(open: () => Http | Promise<Http>) {
  it("sends the request, and gives any status with lower-case headers", async () => {
    const url = await serve(async (request, reply) => {
      const body = await text(request);
      reply
        .writeHead(429, { "Retry-After": "7" })
        .end(`${request.method} ${request.headers["x-role"]} ${body}`);
    });
    const http = await open();
    const reply = await http({
      url,
      method: "POST",
      headers: { "X-Role": "auditor" },
      body: "café",
      timeoutMs: 30_000,
    });
    expect(reply).toMatchObject({
      status: 429,
      headers: { "retry-after": "7" },
      text: "POST auditor café",
    });
  });

  it("rejects when the whole reply does not come in time", async () => {
    const url = await serve((_request, reply) => void reply.write("["));
    await expect((await open())({ url, timeoutMs: 200 })).rejects.toThrow(/within/);
  });

  it("takes a reply at the limit, and refuses one past it", async () => {
    const url = await serve((request, reply) => {
      reply.write("x".repeat(2 ** 20));
      reply.end(request.url === "/more" ? "x" : "");
    });
    const [http, limits] = [await open(), { timeoutMs: 30_000, maxBytes: 2 ** 20 }];
    expect((await http({ url, ...limits })).text).toHaveLength(2 ** 20);
    await expect(http({ url: `${url}/more`, ...limits })).rejects.toThrow("limit of 1 MiB");
  });

  it("rejects when the connection is cut", async () => {
    const url = await serve((_request, reply) => {
      reply.writeHead(200, { "content-length": "100" }).write("[", () => reply.destroy());
    });
    await expect((await open())({ url, timeoutMs: 30_000 })).rejects.toThrow();
  });
}
