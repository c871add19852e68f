import type * as z from "zod/mini";

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined for text that is not JSON, and for a value of another shape. */
export function parseJsonAs<T>(schema: z.ZodMiniType<T>, text = ""): T | undefined {
  return schema.safeParse(parseJson(text)).data;
}
