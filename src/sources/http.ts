export interface HttpRequest {
  url: string;
  /** GET unless given. */
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, the reply's body included. */
  timeoutMs: number;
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
 * reply: the connection was refused or cut, the time ran out, or the signal fired.
 */
export type Http = (request: HttpRequest) => Promise<HttpReply>;
