import type * as z from "zod/mini";
import { parseJson } from "../values/json";
import { checked } from "../values/schemas";
import { ModelError, type Message, type Model } from "./model";

/**
 * Asks for one JSON object and validates it. A reply that does not fit goes back once, with
 * what is wrong. The messages should describe the shape.
 */
export async function askForJson<T>(
  model: Model,
  messages: readonly Message[],
  schema: z.ZodMiniType<T>,
  options: { signal?: AbortSignal } = {},
): Promise<T> {
  // JSON mode is refused unless a message has the word in it.
  const asked = messages.map((message, at) =>
    at === 0
      ? { ...message, content: `${message.content}\n\nReply with one JSON object alone.` }
      : message,
  );
  const first = await model.ask(asked, { ...options, json: true });
  const read = readReply(first, schema);
  if ("value" in read) return read.value;

  asked.push(
    { role: "assistant", content: first },
    { role: "user", content: `That reply does not fit: ${read.fault}\nSend the corrected JSON.` },
  );
  const repaired = readReply(await model.ask(asked, { ...options, json: true }), schema);
  if ("value" in repaired) return repaired.value;
  throw new ModelError(
    "unreadable",
    `The model's reply could not be read, even after a repair (${repaired.fault}). Try again, or use a stronger model.`,
  );
}

function readReply<T>(reply: string, schema: z.ZodMiniType<T>): { value: T } | { fault: string } {
  // Without JSON mode, models wrap the object in a fence or a sentence.
  const json =
    parseJson(reply) ??
    parseJson(/^```(?:json)?[ \t]*\r?$([^]*?)^```/im.exec(reply)?.[1] ?? "") ??
    parseJson(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1));
  if (json === undefined) return { fault: "it is not valid JSON" };
  const result = checked(schema, json);
  if (result.success) return { value: result.data };
  const faults = result.error.issues
    .slice(0, 5)
    .map((issue) => `${issue.path.join(".") || "the reply"}: ${issue.message}`);
  return { fault: faults.join("; ") };
}
