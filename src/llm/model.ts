import { count } from "../wording/phrases";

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
    /** Set when the endpoint dropped a part of the prompt without a word: how many tokens it read. */
    readonly tokensRead?: number,
  ) {
    super(message);
  }
}

export function isTooLong(error: unknown): error is ModelError {
  return error instanceof ModelError && error.failure === "too-long";
}

export function describeCut(tokensRead: number): string {
  return `The endpoint read only ${count(tokensRead, "token")} of a longer prompt. To raise that limit in Ollama, start it with OLLAMA_CONTEXT_LENGTH=32768, or set the context length in its settings.`;
}

/** Asks with all of some material, and with half as much for as long as that is too long. */
export async function shrinking<T>(
  leastShare: number,
  ask: (share: number) => Promise<T>,
): Promise<{ result: T; advice?: string }> {
  let advice: string | undefined;
  for (let share = 1; ; share /= 2) {
    try {
      return { result: await ask(share), advice };
    } catch (error) {
      if (!isTooLong(error) || share / 2 < leastShare) throw error;
      if (error.tokensRead) advice = describeCut(error.tokensRead);
    }
  }
}

/** A cautious guess for budgets: tokenizers differ, and code is denser than prose. */
export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 3);
}
