import { annalsIdOf, generationOf, trackerIdOf } from "../../tasks/identity";
import { listOf } from "../../wording/phrases";

interface Named {
  source: string;
  id: string;
}

/**
 * The tasks that a person means: by id, with or without its source, or failing that by the start
 * or the last part of an id. Throws when that fits several tasks. Of an id given out again, the latest holder is meant.
 */
export function matchTask<T extends Named>(candidates: readonly T[], reference: string): T[] {
  const wanted = reference.trim();
  const rules = [
    (name: string) => name === wanted,
    (name: string) => name.toLowerCase() === wanted.toLowerCase(),
    (name: string) => name.toLowerCase().startsWith(wanted.toLowerCase()),
    // Beads users say "27bq" for "shop-27bq".
    (name: string) => name.toLowerCase().endsWith(`-${wanted.toLowerCase()}`),
  ];
  // The source counts only when it is given, or "b" would begin every "beads/…".
  const names = ({ source, id }: Named): string[] =>
    wanted.includes("/") ? [annalsIdOf(source, id), trackerIdOf(id)] : [trackerIdOf(id)];
  for (const fits of wanted ? rules : []) {
    const found = candidates.filter((task) => names(task).some(fits));
    const ids = [...new Set(found.map(({ source, id }) => annalsIdOf(source, id)))].sort();
    if (ids.length > 1)
      throw new Error(`"${reference}" fits ${listOf(ids, 5)}. Give more of the id.`);
    const latest = Math.max(...found.map(({ id }) => generationOf(id)));
    if (found.length > 0) return found.filter(({ id }) => generationOf(id) === latest);
  }
  return [];
}
