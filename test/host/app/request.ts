/** Calls a function of ../bridges.ts in Node. */
export async function inNode(name: string, ...args: unknown[]) {
  const { value, error } = await (globalThis as any).bridge(name, args);
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return value;
}

/** Has no timeout and no abort. Header names come in a case that a plugin must not rely on. */
export async function requestUrl(request: any) {
  const {
    url,
    method,
    body,
    contentType,
    headers = {},
    throw: throws = true,
  } = typeof request === "string" ? ({ url: request } as any) : request;
  const sent = contentType ? { "Content-Type": contentType, ...headers } : headers;
  const reply = await inNode("request", { url, method, body, headers: sent });
  if (throws && reply.status >= 400) throw new Error(`Request failed, status ${reply.status}`);
  const capitalized = (name: string) => name.replace(/\b\w/g, (letter) => letter.toUpperCase());
  return {
    status: reply.status,
    text: reply.text,
    headers: Object.fromEntries(Object.entries(reply.headers).map(([k, v]) => [capitalized(k), v])),
    get arrayBuffer() {
      return new TextEncoder().encode(reply.text).buffer;
    },
    get json() {
      return JSON.parse(reply.text);
    },
  };
}
