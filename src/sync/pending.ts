import { compareText } from "../values/order";
import type { TaskNote } from "../vault/catalog";
import { isRootNote, projectOf, type RootNote } from "../vault/noted";
import { projectKey } from "./plan/select";

/** A root with subtasks or findings, which calls for a narrative. */
export function isSubstantial({ facts, root }: Pick<RootNote, "facts" | "root">): boolean {
  return root.treeIds.length > 1 || facts.findings !== undefined;
}

/**
 * The roots that wait for a narrative, oldest first. Most real roots are small lone tasks, so
 * one with neither subtasks nor findings waits only with `all`.
 */
export function pendingRoots(
  notes: readonly TaskNote[],
  { all, project }: { all?: boolean; project?: string } = {},
): RootNote[] {
  const waits = ({ facts, root, forgotten }: RootNote): boolean => {
    if (forgotten) return false;
    if (root.state !== "pending") return root.state !== "written";
    return (
      facts.state === "completed" && !root.notNeeded && (all || isSubstantial({ facts, root }))
    );
  };
  const finished = ({ facts }: RootNote): string => facts.completedAt ?? facts.updatedAt ?? "";
  return notes
    .filter(isRootNote)
    .filter(waits)
    .filter((root) => !project || projectKey(projectOf(root)) === projectKey(project))
    .sort((a, b) => compareText(finished(a), finished(b)) || compareText(a.path, b.path));
}
