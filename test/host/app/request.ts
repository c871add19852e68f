import type { RequestUrlParam, RequestUrlResponse, RequestUrlResponsePromise } from "obsidian";

/** Calls a function of ../bridges.ts in Node. */
export async function inNode(name: string, ...args: unknown[]) {
  return valueOf(await (globalThis as any).bridge(name, args));
}

/** A request is the one way for a page to wait without letting other work run. */
export function inNodeSync(name: string, ...args: unknown[]) {
  const request = new XMLHttpRequest();
  request.open("POST", "bridge", false);
  request.send(JSON.stringify([name, args]));
  return valueOf(JSON.parse(request.responseText));
}

function valueOf({ value, error }: any) {
  if (error) throw Object.assign(new Error(error.message), error);
  return value;
}

/** Has no timeout and no abort. Header names come in a case that a plugin must not rely on. */
export function requestUrl(request: RequestUrlParam | string): RequestUrlResponsePromise {
  const reply = send(typeof request === "string" ? { url: request } : request);
  const part = (name: keyof RequestUrlResponse) => ({ get: () => reply.then((all) => all[name]) });
  const parts = { text: part("text"), json: part("json"), arrayBuffer: part("arrayBuffer") };
  return Object.defineProperties(reply, parts) as RequestUrlResponsePromise;
}

async function send(request: RequestUrlParam): Promise<RequestUrlResponse> {
  const { url, method, body, contentType, headers = {}, throw: throws = true } = request;
  const sent = contentType ? { "Content-Type": contentType, ...headers } : headers;
  const reply = await inNode("request", { url, method, body, headers: sent });
  if (throws && reply.status >= 400) throw new Error(`Request failed, status ${reply.status}`);
  const capitalized = (name: string) => name.replace(/\b\w/g, (letter) => letter.toUpperCase());
  return {
    status: reply.status,
    text: reply.text,
    headers: Object.fromEntries(
      Object.entries<string>(reply.headers).map(([k, v]) => [capitalized(k), v]),
    ),
    get arrayBuffer() {
      return new TextEncoder().encode(reply.text).buffer;
    },
    get json() {
      return JSON.parse(reply.text);
    },
  };
}
