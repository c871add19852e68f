import type { Forest } from "../tasks/forest";
import type { TaskFacts } from "../tasks/task";
import { toInstant } from "../tasks/time";
import type { Selection } from "./connection";
import { matchTask } from "./find";

export interface Selected {
  roots: number;
  /** The tasks of the selected trees. */
  inTrees: Set<string>;
  /** Tasks outside those trees that they link to or from. */
  linked: Set<string>;
}

/** Chooses the trees that the vault should hold. `source` stands in as the project of a task with none. */
export function select(forest: Forest, selection: Selection, source: string): Selected {
  const since = toInstant(selection.since) ?? "";
  const project = selection.project && projectKey(selection.project);
  const isRecent = (root: TaskFacts): boolean =>
    (root.completedAt ?? root.updatedAt ?? since) >= since;

  const isInProject = (root: TaskFacts): boolean =>
    !project ||
    forest.treeOf(root.id).some(({ facts }) => projectKey(facts.project ?? source) === project);
  const roots = [...forest.all()]
    .map(({ facts }) => facts)
    .filter(
      (facts) => forest.isRoot(facts.id) && (selection.all === true || facts.state === "completed"),
    )
    .filter((root) => isRecent(root) && isInProject(root));
  return treesOf(
    forest,
    roots.map(({ id }) => id),
  );
}

/** The one tree that holds a task. Nothing, when this source has no such task. */
export function selectTreeOf(forest: Forest, reference: string, source: string): Selected {
  const named = matchTask(
    [...forest.all()].map(({ facts }) => ({ source, id: facts.id })),
    reference,
  );
  return treesOf(
    forest,
    named.map(({ id }) => forest.rootOf(id)),
  );
}

function treesOf(forest: Forest, rootIds: string[]): Selected {
  const inTrees = new Set(rootIds.flatMap((id) => forest.treeOf(id).map(({ facts }) => facts.id)));
  const others = [...inTrees].flatMap((member) => forest.relationsOf(member).map(({ id }) => id));
  const linked = new Set(others.filter((id) => !inTrees.has(id) && forest.get(id)));
  return { roots: rootIds.length, inTrees, linked };
}

/** Forgetting a task forgets all below it. */
export function forgottenIn(forest: Forest, forgotten: ReadonlySet<string>): Set<string> {
  return new Set(
    [...forgotten].flatMap((id) => [id, ...forest.treeOf(id).map(({ facts }) => facts.id)]),
  );
}

/** `ledger-api` names the project `Ledger API`. */
export function projectKey(name: string): string {
  return (
    name
      .normalize("NFC")
      .toLowerCase()
      .replace(/[\s\p{P}]+/gu, "") || name
  );
}
