import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest } from "node:https";
import { text as readText } from "node:stream/consumers";
import type { Http, HttpReply, HttpRequest } from "../sources/http";
import { messageOf } from "../tasks/phrases";

const maxRedirects = 5;

const causes: Record<string, string> = {
  ECONNREFUSED: "nothing is listening there",
  ECONNRESET: "the connection was cut",
  ENOTFOUND: "the host name is not known",
  EAI_AGAIN: "the host name could not be looked up",
};

/** Follows a redirect only within the origin, since the headers may hold a token. */
export const nodeHttp: Http = async (request) => {
  let url = new URL(request.url);
  for (let redirects = 0; ; redirects++) {
    const reply = await exchange(url, request);
    const { location } = reply.headers;
    const repeatable = request.method !== "POST" || reply.status >= 307;
    if (!location || reply.status < 301 || reply.status > 308 || !repeatable) return reply;
    const next = new URL(location, url);
    if (next.origin !== url.origin || redirects === maxRedirects) return reply;
    url = next;
  }
};

async function exchange(url: URL, request: HttpRequest): Promise<HttpReply> {
  const { method, headers, body, signal, timeoutMs } = request;
  const send = url.protocol === "https:" ? secureRequest : plainRequest;
  const outgoing = send(url, { method, headers, signal });
  const late = new Error(`there was no whole reply within ${timeoutMs / 1000} s`);
  const timer = setTimeout(() => outgoing.destroy(late), timeoutMs);
  try {
    return await new Promise((resolve, reject) => {
      outgoing.on("error", reject);
      outgoing.on("response", (incoming) => void replyFrom(incoming).then(resolve, reject));
      outgoing.end(body);
    });
  } catch (error) {
    const cause = causes[(error as NodeJS.ErrnoException).code ?? ""];
    throw new Error(cause ?? messageOf(error), { cause: error });
  } finally {
    clearTimeout(timer);
  }
}

async function replyFrom(incoming: IncomingMessage): Promise<HttpReply> {
  const headers = Object.entries(incoming.headers).map(
    ([name, value]) => [name, String(value)] as const,
  );
  return {
    status: incoming.statusCode ?? 0,
    headers: Object.fromEntries(headers),
    text: await readText(incoming),
  };
}
