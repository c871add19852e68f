import type * as z from "zod/mini";

type Arrange = (value: unknown) => unknown;

/**
 * Gives a function that copies a value of this schema with its keys in the schema's order, as
 * parsing does. It checks nothing, and so is several times faster.
 */
export function keyOrderOf(schema: z.core.$ZodType): Arrange {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === "optional") return keyOrderOf(def.innerType);
  if (def.type === "array") {
    const arrange = keyOrderOf(def.element);
    return arrange === asItIs ? asItIs : (items) => (items as unknown[]).map(arrange);
  }
  if (def.type !== "object") return asItIs;
  const fields = Object.entries(def.shape).map(([key, part]) => ({
    key,
    arrange: keyOrderOf(part),
  }));
  return (record) => {
    const copy: Record<string, unknown> = {};
    for (const { key, arrange } of fields) {
      const value = (record as Record<string, unknown>)[key];
      if (value !== undefined) copy[key] = arrange(value);
    }
    return copy;
  };
}

const asItIs: Arrange = (value) => value;
