import {
  annalsIdOf,
  formerAnnalsIdsOf,
  generationOf,
  splitAnnalsId,
  trackerIdOf,
} from "../tasks/identity";
import { listOf } from "../wording/phrases";

interface Named {
  source: string;
  id: string;
  path?: string;
  facts?: { formerIds?: string[] };
  /** Set when the tracker no longer has it. */
  left?: string;
}

/**
 * The tasks that a person means: by the path of a note, by id with or without its source, by a
 * former id, or failing that by the start or the last part of an id. Throws when that fits several
 * tasks. Of an id given out again, the holder that the tracker has is meant, or else the latest.
 */
export function matchTask<T extends Named>(candidates: readonly T[], reference: string): T[] {
  const wanted = reference.trim();
  const folded = wanted.toLowerCase();
  // The source counts only when it is given, or "b" would begin every "beads/…".
  const names = ({ source, id }: Named): string[] =>
    wanted.includes("/") ? [annalsIdOf(source, id), trackerIdOf(id)] : [trackerIdOf(id)];
  const rules: ((task: Named) => boolean)[] = [
    (task) => task.path === wanted,
    (task) => names(task).includes(wanted),
    (task) => names(task).some((name) => name.toLowerCase() === folded),
    (task) => formerNamesOf(task).some((name) => name.toLowerCase() === folded),
    (task) => names(task).some((name) => name.toLowerCase().startsWith(folded)),
    // Beads users say "27bq" for "shop-27bq".
    (task) => names(task).some((name) => name.toLowerCase().endsWith(`-${folded}`)),
  ];
  for (const fits of wanted ? rules : []) {
    const found = candidates.filter(fits);
    const ids = [...new Set(found.map(({ source, id }) => annalsIdOf(source, id)))].sort();
    if (ids.length > 1)
      throw new Error(`"${reference}" fits ${listOf(ids, 5)}. Give more of the id.`);
    const [holder] = found.sort(presentHolderFirst);
    if (holder) return found.filter(({ id }) => id === holder.id);
  }
  return [];
}

/** Each former id, with its source and without. */
export function formerNamesOf({ facts }: Pick<Named, "facts">): string[] {
  return formerAnnalsIdsOf(facts).flatMap((id) => [id, splitAnnalsId(id)?.trackerId ?? id]);
}

/** For the tasks that have had one id. */
export function presentHolderFirst(
  a: Pick<Named, "id" | "left">,
  b: Pick<Named, "id" | "left">,
): number {
  return (
    Number(a.left !== undefined) - Number(b.left !== undefined) ||
    generationOf(b.id) - generationOf(a.id)
  );
}
