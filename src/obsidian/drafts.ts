import type * as z from "zod/mini";
import type { Device } from "./ports/device";

/** A dialog's unsaved input. It outlasts Escape, a stray click and a crash. */
export interface Draft<T> {
  load(): T | undefined;
  save(value: T): void;
  clear(): void;
}

export function draftOn<T>(device: Device, name: string, schema: z.ZodMiniType<T>): Draft<T> {
  const key = `draft:${name}`;
  return {
    load() {
      try {
        return schema.parse(JSON.parse(device.get(key) ?? ""));
      } catch {
        return undefined;
      }
    },
    save: (value) => device.set(key, JSON.stringify(value)),
    clear: () => device.set(key, undefined),
  };
}
