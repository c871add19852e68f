import type * as z from "zod/mini";
import type { Span } from "../markdown/edits";
import { unicodeEscape } from "../markdown/escape";
import { parseJsonAs } from "../values/json";

/** What a file remembers for its next run, in one comment. */
export function recordComment(name: string, value: unknown): string {
  return `<!-- annals:${name} ${JSON.stringify(value).replace(/[<>%]/g, unicodeEscape)} -->`;
}

export function readRecord<T>(
  text: string,
  name: string,
  schema: z.ZodMiniType<T>,
): (Span & { value: T }) | undefined {
  const match = new RegExp(`^<!-- annals:${name} (\\{.*\\}) -->`, "m").exec(text);
  const value = parseJsonAs(schema, match?.[1]);
  return match && value
    ? { from: match.index, to: match.index + match[0].length, value }
    : undefined;
}
