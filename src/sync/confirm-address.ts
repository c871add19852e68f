import { SourceError, type Reading } from "../sources/source";
import { trackerIdOf } from "../tasks/identity";
import type { Task } from "../tasks/task";
import { count } from "../wording/phrases";
import type { Catalog } from "./catalog/catalog";
import type { Connection } from "./connection";
import type { DeviceMemory } from "./ports";

/** A known name at a new address shares no task with its notes. Only the user knows what that means. */
export class UnfamiliarSourceError extends SourceError {}

/** The key under which a device remembers where it last read a source. */
function addressMemory(source: string): string {
  return `address:${source}`;
}

/** Throws when what was read at a new address seems to be another tracker than the notes came from. */
export function confirmAddress(
  { name, addressKey }: Connection,
  { tasks }: Reading,
  { catalog, memory }: { catalog: Catalog; memory: DeviceMemory },
  options: { sameSource?: boolean; dryRun?: boolean },
): void {
  if (memory.get(addressMemory(name)) === addressKey || tasks.length === 0) return;
  const notes = catalog.notes().filter(({ source }) => source === name);
  const noted = new Set(notes.map(({ id }) => trackerIdOf(id)));
  // Many trackers number every project from 1, so a shared id alone shows nothing.
  const isNoted = ({ facts }: Task): boolean =>
    catalog
      .namesakesOf(name, facts.id)
      .some(({ facts: earlier = facts }) =>
        earlier.createdAt && facts.createdAt
          ? earlier.createdAt.slice(0, 19) === facts.createdAt.slice(0, 19)
          : earlier.title === facts.title,
      );
  if (noted.size > 0 && !options.sameSource && !tasks.some(isNoted)) {
    throw new UnfamiliarSourceError(
      `This vault has ${count(noted.size, "note")} from a source named "${name}", and none of those tasks is at this address. If it is another tracker, give it another name.`,
    );
  }
  if (!options.dryRun) memory.set(addressMemory(name), addressKey);
}
