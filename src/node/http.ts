import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest } from "node:https";
import { StringDecoder } from "node:string_decoder";
import { urlOf } from "../sources/http/address";
import {
  refuseLargeReply,
  type Http,
  type HttpReply,
  type HttpRequest,
} from "../sources/http/http";
import { messageOf } from "../wording/phrases";

const maxRedirects = 5;
/** A large reply has time for as long as it keeps coming at 1 MB a second. */
const bytesPerMs = 1000;

const causes: Record<string, string> = {
  ECONNREFUSED: "nothing is listening there",
  ECONNRESET: "the connection was cut",
  ENOTFOUND: "the host name is not known",
  EAI_AGAIN: "the host name could not be looked up",
};

/** Follows a redirect only within the origin, since the headers may hold a token. */
export const nodeHttp: Http = async (request) => {
  const deadline = performance.now() + request.timeoutMs;
  // The others would turn a POST into a GET.
  const followed = request.method === "POST" ? [307, 308] : [301, 302, 303, 307, 308];
  let url = new URL(request.url);
  for (let redirects = 0; ; redirects++) {
    const reply = await exchange(url, request, deadline);
    const { location } = reply.headers;
    const next = location && followed.includes(reply.status) && urlOf(location, url.href);
    if (!next || next.origin !== url.origin || redirects === maxRedirects) return reply;
    url = next;
  }
};

async function exchange(url: URL, request: HttpRequest, deadline: number): Promise<HttpReply> {
  const { method, headers, body, signal, timeoutMs } = request;
  const send = url.protocol === "https:" ? secureRequest : plainRequest;
  const outgoing = send(url, { method, headers, signal });
  let received = 0;
  let timer: NodeJS.Timeout | undefined;
  const watchTime = (): void => {
    const leftMs = deadline + received / bytesPerMs - performance.now();
    if (leftMs > 0) timer = setTimeout(watchTime, leftMs);
    else outgoing.destroy(new Error(`there was no whole reply within ${timeoutMs / 1000} s`));
  };
  const count = (bytes: number): void => refuseLargeReply((received += bytes), request);
  try {
    return await new Promise((resolve, reject) => {
      outgoing.on("error", reject);
      outgoing.on("response", (incoming) => {
        replyFrom(incoming, request, count).then(resolve, reject);
      });
      outgoing.end(body);
      watchTime();
    });
  } catch (error) {
    outgoing.destroy();
    const cause = causes[(error as NodeJS.ErrnoException).code ?? ""];
    throw new Error(cause ?? messageOf(error), { cause: error });
  } finally {
    clearTimeout(timer);
  }
}

async function replyFrom(
  incoming: IncomingMessage,
  request: HttpRequest,
  count: (bytes: number) => void,
): Promise<HttpReply> {
  const status = incoming.statusCode ?? 0;
  // A 304 may declare the size of what it does not send.
  if (status !== 304) refuseLargeReply(Number(incoming.headers["content-length"] ?? 0), request);
  const decoder = new StringDecoder();
  let text = "";
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    count(chunk.length);
    text += decoder.write(chunk);
  }
  const headers = Object.entries(incoming.headers).map(
    ([name, value]) => [name, String(value)] as const,
  );
  text += decoder.end();
  return { status, headers: Object.fromEntries(headers), text: text.replace(/^\uFEFF/, "") };
}
