import * as z from "zod/mini";

const toFirstFault: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/**
 * `safeParse` for outside data. It stops at the first fault: zod would otherwise keep several for
 * each item of a list, and a long one overflows the stack or fills the memory.
 */
export function checked<Value>(
  schema: z.ZodMiniType<Value>,
  given: unknown,
): z.util.SafeParseResult<Value> {
  return schema.safeParse(given, toFirstFault);
}

/** A schema whose value goes through `convert`. The small build of zod has no `.transform`. */
export function converted<Given, Value>(
  schema: z.ZodMiniType<Given>,
  convert: (given: Given) => Value,
): z.ZodMiniType<Value> {
  return z.pipe(schema, z.transform(convert));
}

/** `null` counts as absent, since many tools cannot leave a key out. */
export function orAbsent<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value | undefined> {
  return converted(z.nullish(schema), (value) => value ?? undefined);
}

/** Undefined for whatever does not fit, so that one bad part does not hide the rest. */
export function lenient<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value | undefined> {
  return z.catch(z.optional(schema), undefined);
}
