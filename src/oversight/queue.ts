import { pendingRoots } from "../sync/pending";
import { projectKey } from "../sync/plan/select";
import type { TaskNote } from "../vault/catalog";
import { projectOf, type RootNote } from "../vault/model";

/** Pending, draft and stale roots, oldest first. */
export function curationQueue(
  notes: readonly TaskNote[],
  { project, all }: { project?: string; all?: boolean } = {},
): RootNote[] {
  return pendingRoots(notes, { all }).filter(
    (root) => !project || projectKey(projectOf(root)) === projectKey(project),
  );
}
