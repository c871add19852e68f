import type { Clock } from "../pacing/clock";
import { messageOf } from "../wording/phrases";
import { ModelError, type AskOptions, type Message, type Model } from "./model";
import { contentOf, type Reply } from "./replies";

export interface ModelSettings {
  /** The base address of an OpenAI-compatible API, such as `http://localhost:11434/v1`. */
  endpoint: string;
  model: string;
  key?: string;
  /** For each attempt. */
  timeoutMs?: number;
}

export interface ModelPorts {
  /** Resolves for every status, and rejects when there is no whole reply in time. */
  http: (request: {
    url: string;
    method: "POST";
    headers: Record<string, string>;
    body: string;
    timeoutMs: number;
    maxBytes: number;
    signal?: AbortSignal;
  }) => Promise<Reply>;
  clock: Clock;
}

export const defaultTimeoutMs = 300_000;
/** Several times what any model writes, with its reasoning, in one reply. */
export const maxModelReplyBytes = 8 * 2 ** 20;
const maxAttempts = 3;
const longestWaitMs = 60_000;

/** Throws when the settings cannot work. Sends nothing until it is asked. */
export function connectModel(settings: ModelSettings, { http, clock }: ModelPorts): Model {
  const url = completionsUrl(settings.endpoint);
  const endpoint = url.origin + url.pathname.replace(/\/chat\/completions$/, "");
  const key = settings.key?.trim();
  if (key && /[^!-~]/.test(key)) {
    throw new ModelError("settings", "The key holds a space or an odd character. Copy it again.");
  }
  const { model, timeoutMs = defaultTimeoutMs } = settings;
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (key) headers.authorization = `Bearer ${key}`;
  let hasJsonMode = true;
  /** The shortest prompt that was too long. A cut one is paid for, so none as long is sent again. */
  let tooLong: { length: number; error: ModelError } | undefined;

  async function send(messages: readonly Message[], options: AskOptions): Promise<Reply> {
    const format = options.json && hasJsonMode ? { type: "json_object" } : undefined;
    // No temperature or token limit: models disagree on their names and allowed values.
    const body = JSON.stringify({ model, messages, response_format: format });
    const limits = { timeoutMs, maxBytes: maxModelReplyBytes, signal: options.signal };
    const reply = await http({ url: url.href, method: "POST", headers, body, ...limits });
    if (!format || reply.status < 400 || !/response_format|json_object/.test(reply.text)) {
      return reply;
    }
    hasJsonMode = false;
    return send(messages, options);
  }

  async function ask(messages: readonly Message[], options: AskOptions = {}): Promise<string> {
    const prompt = messages.map(({ content }) => content).join("\n");
    if (tooLong && prompt.length >= tooLong.length) throw tooLong.error;
    for (let attempt = 1; ; attempt++) {
      stopIfCancelled(options.signal);
      let reply: Reply | undefined;
      const sentAt = clock.now();
      try {
        reply = await send(messages, options);
        stopIfCancelled(options.signal);
        return contentOf(reply, prompt, key);
      } catch (cause) {
        stopIfCancelled(options.signal);
        const timedOut = !reply && clock.now() - sentAt >= timeoutMs * 0.95;
        const error = cause instanceof ModelError ? cause : noReply(endpoint, cause, timedOut);
        if (error.tokensRead) tooLong = { length: prompt.length, error };
        const wait = askedWait(reply, clock.now()) ?? 500 * 3 ** (attempt - 1);
        const hopeless =
          attempt === maxAttempts ||
          wait > longestWaitMs ||
          reply?.headers["x-should-retry"] === "false";
        if (error.failure !== "unavailable" || hopeless) throw error;
        await clock.sleep(wait, options.signal);
      }
    }
  }

  return { name: model, endpoint, ask };
}

/** Throws a `ModelError` for an address that cannot be used. */
export function completionsUrl(endpoint: string): URL {
  const wrong = new ModelError(
    "settings",
    "The model endpoint must be a web address, such as http://localhost:11434/v1.",
  );
  let url: URL;
  try {
    url = new URL(endpoint.trim());
  } catch {
    throw wrong;
  }
  if (url.protocol !== "http:" && url.protocol !== "https:") throw wrong;
  if (url.username || url.password) {
    throw new ModelError(
      "settings",
      "Take the password out of the address, and set it as the key.",
    );
  }
  url.pathname = `${url.pathname.replace(/(?:\/chat\/completions)?\/*$/, "")}/chat/completions`;
  return url;
}

function stopIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new ModelError("cancelled", "The request was cancelled.");
}

function noReply(endpoint: string, cause: unknown, timedOut: boolean): ModelError {
  const reason = messageOf(cause);
  if (reason.includes("larger than the limit"))
    return new ModelError(
      "unreadable",
      `${endpoint} cannot be used: ${reason}. Check the address.`,
    );
  return new ModelError(
    timedOut ? "timed-out" : "unavailable",
    `No reply from ${endpoint}: ${reason}. Check the address, and that the model is running.${timedOut ? " A slow one needs a longer timeout." : ""}`,
  );
}

/** `Retry-After` holds seconds or a date. OpenAI and Azure also have a finer header. */
function askedWait(reply: Reply | undefined, now: number): number | undefined {
  const millis = Number.parseFloat(reply?.headers["retry-after-ms"] ?? "");
  if (millis >= 0) return millis;
  const value = reply?.headers["retry-after"];
  if (!value) return undefined;
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
