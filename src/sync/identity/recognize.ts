import { storedFacts } from "../../notes/stored-facts";
import { inSlices } from "../../pacing/slices";
import { SourceError, type Reading } from "../../sources/source";
import { trackerIdOf } from "../../tasks/identity";
import { groupBy } from "../../values/groups";
import type { TaskNote } from "../../vault/catalog";
import type { DeviceMemory } from "../../vault/ports";
import { count } from "../../wording/phrases";
import type { Plan, Planning } from "../plan/plan";
import { haveOneTitle, textsDiffer, type Clues } from "./clues";
import { isProvenSame, match } from "./matcher";
import { cluesOf } from "./records";

/** A known name at a new address does not fit its notes. Only the user knows what that means. */
export class UnfamiliarSourceError extends SourceError {}

/** A new name for a tracker whose tasks already have notes. */
export class TwinSourceError extends SourceError {}

/** Throws when what was read at a new address seems to be another tracker than the notes came from. */
export async function confirmAddress(
  reading: Reading,
  planning: Planning & { memory: DeviceMemory },
  options: { sameSource?: boolean; dryRun?: boolean },
): Promise<void> {
  const { connection, catalog, memory } = planning;
  const { name, addressKey } = connection;
  const earlier = memory.get(`address:${name}`);
  if (earlier === addressKey || reading.tasks.length === 0) return;
  const notes = catalog.notes().filter(({ source }) => source === name);
  // Tasks that are written in this vault came to a new device together with their notes.
  const { place } = reading.tasks[0]?.facts ?? {};
  const isAtHome = !earlier && place !== undefined && !place.isOutside;
  if (notes.length > 0 && !options.sameSource && !isAtHome) {
    const tasks = reading.tasks.map(storedFacts);
    const { ties, isProven, alike } = await compare(tasks, notes, planning);
    const tied = new Set([...ties.values()].map(({ id }) => id));
    const ids = new Set(tasks.map(({ id }) => id));
    const present = notes.filter(({ left }) => !left);
    const taken = present.filter(({ id }) => !tied.has(id) && ids.has(trackerIdOf(id))).length;
    // Many projects begin with the same task. A device that has never read the source asks less.
    const fits = earlier
      ? alike > Math.max(taken, present.length / 2)
      : ties.size > 0 && alike >= taken;
    if (!isProven && !fits) {
      throw new UnfamiliarSourceError(
        `This vault has ${count(notes.length, "note")} from a source named "${name}", and ${alike === 0 ? "none" : `only ${alike}`} of those tasks ${alike > 1 ? "are" : "is"} at this address. If it is another tracker, give it another name.`,
      );
    }
  }
  if (!options.dryRun) memory.set(`address:${name}`, addressKey);
}

/**
 * The warning for a plan whose new notes would mostly double those of another source. That is asked
 * of a source with no notes, and of the two names of a renaming that has not reached every note.
 */
export async function twinWarning(plan: Plan, planning: Planning): Promise<string | undefined> {
  const { name } = planning.connection;
  const { noted } = plan.identities;
  const fresh = [...plan.paths.keys()].flatMap((id) =>
    noted.has(id) ? [] : (plan.forest.facts(id) ?? []),
  );
  const sources = groupBy(fresh.length > 0 ? planning.catalog.notes() : [], ({ source }) => source);
  const wasNamed = (source: string, former: string): boolean =>
    sources
      .get(source)
      ?.some(({ facts }) => facts?.formerIds?.some((id) => id.startsWith(`${former}/`))) === true;
  for (const [other, notes] of sources) {
    if (other === name || (noted.size > 0 && !wasNamed(name, other) && !wasNamed(other, name)))
      continue;
    const tasks = fresh.map((facts) => ({ ...facts, id: trackerIdOf(facts.id) }));
    const { alike } = await compare(tasks, notes, planning);
    if (alike * 2 <= Math.min(fresh.length, notes.length)) continue;
    return `${count(alike, "task")} of "${name}" ${alike > 1 ? "have notes" : "has a note"} from the source "${other}" already, and would get a second. If it is the same tracker, keep to one name, or rename the source.`;
  }
  return undefined;
}

async function compare(
  tasks: Clues[],
  notes: TaskNote[],
  { connection: { source }, clock }: Planning,
): Promise<{ ties: Map<Clues, Clues>; isProven: boolean; alike: number }> {
  const left = new Set(notes.flatMap((note) => (note.left ? [note.id] : [])));
  const { hasRoughTimes } = source;
  const ties = await inSlices(
    match({ tasks, records: notes.map(cluesOf), left, hasRoughTimes }),
    clock,
  );
  const isAlike = ([task, record]: [Clues, Clues]): boolean =>
    haveOneTitle(task, record) && !textsDiffer(task, record);
  return {
    ties,
    isProven: [...ties].some(([task, record]) => isProvenSame(task, record, source)),
    alike: [...ties].filter(isAlike).length,
  };
}
