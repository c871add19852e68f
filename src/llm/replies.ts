import * as z from "zod/mini";
import { parseJson } from "../values/json";
import { checked } from "../values/schemas";
import { describeCut, estimateTokens, ModelError } from "./model";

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
      error: z.optional(z.unknown()),
      message: z.object({
        content: z.nullish(z.union([z.string(), parts])),
        refusal: z.nullish(z.string()),
      }),
    }),
  ),
});
const usage = z.object({ usage: z.object({ prompt_tokens: z.number() }) });
const fault = z.looseObject({ message: z.string() });
const wrappedFault = z.object({ error: z.union([z.string(), fault]) });
/** Endpoints end half a reply with these when they fail on the way, under status 200. */
const brokenOff = ["error", "abort", "aborted", "insufficient_system_resource"];
const tooLong = /context[ _](?:length|size|window)|prompt is too long|input token count/i;

/** What the model said, or an error that names why the reply is of no use. */
export function contentOf(reply: Reply, prompt: string, key: string | undefined): string {
  const body = parseJson(reply.text);
  const choice = checked(completion, body).data?.choices[0];
  if (!choice || reply.status >= 300) throw failureOf(reply, body, key);

  const read = usage.safeParse(body).data?.usage.prompt_tokens ?? 0;
  if (wasCut(prompt, read)) throw new ModelError("too-long", describeCut(read), read);
  const { content, refusal } = choice.message;
  if (refusal || choice.finish_reason === "content_filter") {
    const reason = refusal ? quoted(refusal, key) : "the endpoint's content filter stopped it";
    throw new ModelError("refused", `The model refused: ${reason}. Try another model.`);
  }
  if (choice.error || brokenOff.includes(choice.finish_reason ?? "")) {
    const words = faultIn(choice)?.message;
    const reason = words ? ` (${quoted(words, key)})` : "";
    throw new ModelError("unavailable", `The model broke off its reply${reason}. Try again later.`);
  }
  if (choice.finish_reason === "length" || choice.finish_reason === "model_length") {
    throw new ModelError(
      "cut-off",
      "The model's reply was cut off at its length limit. Send less, or raise the endpoint's limit.",
    );
  }
  const whole = Array.isArray(content)
    ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : (content ?? "");
  // Local reasoning models put their working first. Its opening tag may be part of the prompt.
  const text = whole
    .replace(/^\s*<think>[^]*?(?:<\/think>|$)|^[^]*?\n<\/think>(?=\r?\n|$)/, "")
    .trim();
  if (!text) throw new ModelError("unreadable", "The model's reply was empty. Try again.");
  return text;
}

/**
 * Ollama drops the start of a prompt that is too long, and answers 200. Its count then lies below
 * what any tokenizer would give, or at its limit or half of it. A tiny count is no count.
 */
function wasCut(prompt: string, read: number): boolean {
  const fewestPossible = prompt.replace(/(\W)\1+/g, "$1").length / 6;
  const isAtLimit = Math.abs(read - 2 ** Math.round(Math.log2(read))) <= 4 || read % 4000 === 0;
  return (
    read >= 256 &&
    (read < fewestPossible || (isAtLimit && read > 2000 && read < estimateTokens(prompt)))
  );
}

/** Under `error` as OpenAI gives it, bare as vLLM does, or in a list as Gemini does. */
function faultIn(body: unknown): z.infer<typeof fault> | undefined {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  const error = wrappedFault.safeParse(first).data?.error ?? fault.safeParse(first).data;
  return typeof error === "string" ? { message: error } : error;
}

function failureOf(
  { status: sentStatus, text }: Reply,
  body: unknown,
  key: string | undefined,
): ModelError {
  const error = faultIn(body);
  // A gateway that has already sent 200 gives the true status in the body.
  const status = sentStatus < 300 && typeof error?.code === "number" ? error.code : sentStatus;
  const words = error?.message;
  const said = `The model endpoint answered ${status}${words ? ` (${quoted(words, key)})` : ""}.`;
  const clues = error ? text : "";
  if (status === 401 || status === 403) {
    // Its own words are left out, as they often quote a part of the key.
    const remedy = key ? "Check the key." : "It needs a key, and none is set.";
    return new ModelError("settings", `The model endpoint answered ${status}. ${remedy}`);
  }
  if (status === 402 || clues.includes("insufficient_quota")) {
    return new ModelError("settings", `${said} Check the account's credit.`);
  }
  // Azure stops a prompt with a 400, which says nothing about the settings.
  if (
    status === 400 &&
    /content_filter|content_policy_violation|ResponsibleAIPolicyViolation/.test(clues)
  ) {
    return new ModelError(
      "refused",
      "The endpoint's content filter refused this text. Write it yourself, or try another model.",
    );
  }
  // Some local servers say this with a 500, and no retry would help.
  if (status === 413 || (status !== 429 && tooLong.test(clues))) {
    return new ModelError("too-long", `${said} Send less, or use a model with a larger context.`);
  }
  if (status === 408 || status === 409 || status === 429 || status >= 500) {
    return new ModelError("unavailable", `${said} Try again later.`);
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
