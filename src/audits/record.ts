import type * as z from "zod/mini";
import type { Span } from "../markdown/edits";

/** What a file remembers for its next run, in one comment. */
export function recordComment(name: string, value: unknown): string {
  return `<!-- annals:${name} ${JSON.stringify(value).replace(/[<>%]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`)} -->`;
}

export function readRecord<T>(
  text: string,
  name: string,
  schema: z.ZodMiniType<T>,
): (Span & { value: T }) | undefined {
  const match = new RegExp(`^<!-- annals:${name} (\\{.*\\}) -->`, "m").exec(text);
  if (!match?.[1]) return undefined;
  try {
    return {
      from: match.index,
      to: match.index + match[0].length,
      value: schema.parse(JSON.parse(match[1])),
    };
  } catch {
    return undefined;
  }
}
