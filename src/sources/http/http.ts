/** Room for an export of 100,000 tasks, and less than the longest string that V8 can hold. */
export const maxReplyBytes = 400 * 2 ** 20;

export interface HttpRequest {
  url: string;
  /** GET unless given. */
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange. A port that sees the body arrive allows a second more for each MB. */
  timeoutMs: number;
  /** `maxReplyBytes` unless given. */
  maxBytes?: number;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  text: string;
}

/**
 * Resolves for every status. Rejects with an error that names the cause when there is no whole
 * reply: the connection was refused or cut, the time ran out, the reply is too large, or the signal
 * fired.
 */
export type Http = (request: HttpRequest) => Promise<HttpReply>;

/** For a reply's declared size, and for what has come of it so far. */
export function refuseLargeReply(bytes: number, { maxBytes = maxReplyBytes }: HttpRequest): void {
  if (bytes > maxBytes)
    throw new Error(`its reply is larger than the limit of ${maxBytes / 2 ** 20} MiB`);
}
