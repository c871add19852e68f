import * as z from "zod/mini";
import { ModelError } from "./model";

export interface Reply {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  text: string;
}

const parts = z.array(z.object({ type: z.string(), text: z.optional(z.string()) }));
const completion = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.nullish(z.string()),
      message: z.object({
        content: z.nullish(z.union([z.string(), parts])),
        refusal: z.nullish(z.string()),
      }),
    }),
  ),
});
const complaint = z.object({
  error: z.union([z.string(), z.object({ message: z.string(), code: z.optional(z.unknown()) })]),
});

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What the model said, or an error that names why the reply is of no use. */
export function contentOf(reply: Reply, key: string | undefined): string {
  const body = parseJson(reply.text);
  const choice = completion.safeParse(body).data?.choices[0];
  if (!choice || reply.status >= 300) throw failureOf(reply.status, body, key);

  const { content, refusal } = choice.message;
  if (refusal || choice.finish_reason === "content_filter") {
    const reason = refusal ? quoted(refusal, key) : "the endpoint's content filter stopped it";
    throw new ModelError("refused", `The model refused: ${reason}. Try another model.`);
  }
  if (choice.finish_reason === "length") {
    throw new ModelError(
      "cut-off",
      "The model's reply was cut off at its length limit. Send less, or raise the endpoint's limit.",
    );
  }
  const whole = Array.isArray(content)
    ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : (content ?? "");
  // Local reasoning models put their working in front of the reply.
  const text = whole.replace(/^\s*<think>[^]*?<\/think>/, "").trim();
  if (!text) throw new ModelError("unreadable", "The model's reply was empty. Try again.");
  return text;
}

function failureOf(status: number, body: unknown, key: string | undefined): ModelError {
  const { error = "" } = complaint.safeParse(body).data ?? {};
  const words = typeof error === "string" ? error : error.message;
  const said = `The model endpoint answered ${status}${words ? ` (${quoted(words, key)})` : ""}.`;
  const clues = JSON.stringify(error);
  if (status === 401 || status === 403) {
    // Its own words are left out, as they often quote a part of the key.
    const remedy = key ? "Check the key." : "It needs a key, and none is set.";
    return new ModelError("settings", `The model endpoint answered ${status}. ${remedy}`);
  }
  if (status === 402 || clues.includes("insufficient_quota")) {
    return new ModelError("settings", `${said} Check the account's credit.`);
  }
  if (status === 408 || status === 409 || status === 429 || status >= 500) {
    return new ModelError("unavailable", `${said} Try again later.`);
  }
  if (status === 413 || /context[ _](?:length|size|window)/i.test(clues)) {
    return new ModelError("too-long", `${said} Send less, or use a model with a larger context.`);
  }
  const remedy = 'Check the model\'s name and the address, which usually ends in "/v1".';
  return status < 300
    ? new ModelError("unreadable", `${said} That was no chat completion. ${remedy}`)
    : new ModelError("settings", `${said} ${remedy}`);
}

function quoted(words: string, key: string | undefined): string {
  const safe = key ? words.replaceAll(key, "[key]") : words;
  return safe.replace(/\s+/g, " ").slice(0, 300).replace(/\.$/, "");
}
