import type * as z from "zod/mini";
import type { DeviceMemory } from "../sync/ports";

/** A JSON value from the device's memory. Undefined when it is absent or garbled. */
export function recall<T>(
  memory: DeviceMemory,
  key: string,
  schema: z.ZodMiniType<T>,
): T | undefined {
  try {
    return schema.safeParse(JSON.parse(memory.get(key) ?? "")).data;
  } catch {
    return undefined;
  }
}
