import * as z from "zod/mini";
import { recall } from "../../sync/recall";
import { formerKeysOf } from "../../tasks/identity";
import { hashOf } from "../../values/hash";
import type { DeviceMemory } from "../../vault/ports";
import type { Finished } from "../../vault/finished";

/** A time stands in for the roots before it, which keeps this small for any history. */
const watchSchema = z.object({ since: z.number(), seen: z.array(z.string()) });

/** Tells, once on each device, which of a source's roots have been completed since it began to watch. */
export class Completions {
  constructor(private readonly memory: DeviceMemory) {}

  isWatching(source: string): boolean {
    return this.watchOf(source) !== undefined;
  }

  /** Oldest first. The first call for a source gives none: what is there already is history. */
  take<T extends Finished>(source: string, shipped: readonly T[], now: number): T[] {
    const watch = this.watchOf(source);
    const since = watch?.since ?? now;
    const seen = new Set(watch?.seen);
    const fresh = shipped.filter(
      ({ note, completedAt = Infinity }) =>
        note.source === source &&
        completedAt >= since &&
        ![note.id, ...formerKeysOf(note.facts)].some((id) => seen.has(hashOf(id))),
    );
    if (!watch || fresh.length > 0) {
      const all = [...seen, ...fresh.map(({ note }) => hashOf(note.id))];
      this.memory.set(`completions:${source}`, JSON.stringify({ since, seen: all }));
    }
    return watch ? fresh.sort((a, b) => (a.completedAt ?? now) - (b.completedAt ?? now)) : [];
  }

  private watchOf(source: string): z.infer<typeof watchSchema> | undefined {
    return recall(this.memory, `completions:${source}`, watchSchema);
  }
}
