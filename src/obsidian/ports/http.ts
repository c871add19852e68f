import { Platform, requestUrl } from "obsidian";
import { refuseLargeReply, type Http } from "../../sources/http/http";
import { messageOf } from "../../wording/phrases";
import { within } from "./clock";

const causes: Record<string, string> = {
  ERR_CONNECTION_REFUSED: "nothing is listening there",
  ERR_CONNECTION_RESET: "the connection was cut",
  ERR_CONTENT_LENGTH_MISMATCH: "the connection was cut",
  ERR_EMPTY_RESPONSE: "the connection was cut",
  ERR_NAME_NOT_RESOLVED: "the host name is not known",
  ERR_INTERNET_DISCONNECTED: "this device is offline",
};

/**
 * `requestUrl` ignores CORS, which trackers do not allow for. It has no timeout, abort or stream,
 * so a reply that is late or too large still arrives, and is dropped before it becomes text.
 */
export const obsidianHttp: Http = async (request) => {
  const { url, method, headers, body, timeoutMs, signal } = request;
  try {
    if (signal?.aborted) throw new Error("it was stopped");
    const sent = requestUrl({ url, method: method ?? "GET", headers, body, throw: false });
    const reply = await within(sent, timeoutMs, signal);
    refuseLargeReply(reply.arrayBuffer.byteLength, request);
    const named = Object.entries(reply.headers).map(
      ([name, value]) => [name.toLowerCase(), value] as const,
    );
    return { status: reply.status, headers: Object.fromEntries(named), text: reply.text };
  } catch (error) {
    const message = messageOf(error);
    const cause = causes[/ERR_\w+/.exec(message)?.[0] ?? ""] ?? message;
    const isThisDevice = Platform.isMobileApp && /^https?:\/\/(?:localhost|127\.)/i.test(url);
    const hint = isThisDevice ? " (on a phone or tablet, that address is the device itself)" : "";
    throw new Error(cause + hint, { cause: error });
  }
};
