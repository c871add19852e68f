import type { TaskNote } from "../sync/catalog/catalog";
import { pendingRoots, type RootNote } from "../sync/pending";
import { projectKey } from "../sync/plan/select";

/** Pending, draft and stale roots, oldest first. */
export function curationQueue(
  notes: readonly TaskNote[],
  { project, all }: { project?: string; all?: boolean } = {},
): RootNote[] {
  return pendingRoots(notes, { all }).filter(
    (root) => !project || projectKey(projectOf(root)) === projectKey(project),
  );
}

/** A task with no project goes under its source's name, as its note does. */
export function projectOf({ facts, source }: RootNote): string {
  return facts.project ?? source;
}
