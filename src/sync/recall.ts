import type * as z from "zod/mini";
import { parseJsonAs } from "../values/json";
import type { DeviceMemory } from "../vault/ports";

/** A JSON value from the device's memory. Undefined when it is absent or garbled. */
export function recall<T>(
  memory: DeviceMemory,
  key: string,
  schema: z.ZodMiniType<T>,
): T | undefined {
  return parseJsonAs(schema, memory.get(key));
}
