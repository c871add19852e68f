export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** A chat model. It rejects with a `ModelError`, and never resolves with half a reply. */
export interface Model {
  name: string;
  /** Where text is sent, fit to show. */
  endpoint: string;
  ask(messages: readonly Message[], options?: AskOptions): Promise<string>;
}

export interface AskOptions {
  signal?: AbortSignal;
  /** Asks the endpoint for a JSON object, where it supports that. */
  json?: boolean;
}

export type ModelFailure =
  /** The address, the key or the model's name is missing or wrong. */
  | "settings"
  /** The endpoint is busy or down, even after retries. */
  | "unavailable"
  /** No reply in time. The request may still be running, and may have been paid for. */
  | "timed-out"
  | "too-long"
  | "cut-off"
  | "refused"
  | "unreadable"
  | "cancelled";

/** Its message names the cause and the remedy, and never holds the key. */
export class ModelError extends Error {
  constructor(
    readonly failure: ModelFailure,
    message: string,
  ) {
    super(message);
  }
}

/** A cautious guess for budgets: tokenizers differ, and code is denser than prose. */
export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 3);
}
