import { foldPath } from "../../markdown/links";
import { stepThrough, type Steps } from "../../pacing/slices";
import { liesAt } from "../../tasks/evidence";
import type { Forest } from "../../tasks/forest";
import type { TaskFacts } from "../../tasks/task";
import { toInstant } from "../../tasks/time";
import { setMember } from "../../values/groups";
import { matchTask } from "../../vault/match-task";
import type { Selection } from "../connection";

export interface Selected {
  roots: Set<string>;
  /** The tasks of the selected trees. */
  inTrees: Set<string>;
  /** Tasks outside those trees that they link to or from. */
  linked: Set<string>;
  /** Completed tasks whose root is still open, and so in no history yet. */
  underOpenRoots: Set<string>;
  /** Ticked boxes that have no subtasks, and were not asked for. */
  loneBoxes: Set<string>;
}

/** Chooses the trees that the vault should hold. `source` stands in as the project of a task with none. */
export function* select(forest: Forest, selection: Selection, source: string): Steps<Selected> {
  const isChosen = selector(forest, selection, source);
  const rootIds: string[] = [];
  const [underOpenRoots, loneBoxes] = [new Set<string>(), new Set<string>()];
  yield* stepThrough(forest.all(), ({ facts }) => {
    if (isChosen(facts.id)) rootIds.push(facts.id);
    if (isUnderOpenRoot(facts, forest)) underOpenRoots.add(facts.id);
    if (facts.state === "completed" && isLeftAlone(facts, selection)) loneBoxes.add(facts.id);
  });
  return { ...(yield* treesOf(forest, rootIds)), underOpenRoots, loneBoxes };
}

/** Whether it is a lone check box that the selection does not ask for, so that a shopping list stays one. */
export function isLeftAlone({ place, labels = [] }: TaskFacts, { lone }: Selection): boolean {
  if (!place?.isLone || lone === true) return false;
  const isAskedFor = (wish: string): boolean => {
    const names = wish.startsWith("#") ? labels : [place.path, place.path.replace(/\.md$/i, "")];
    const wanted = foldPath(wish.replace(/^#|^\.?\/|\/$/g, ""));
    return names.some((name) => liesAt(foldPath(name), wanted));
  };
  return !(lone || []).some(isAskedFor);
}

export function unselect(selected: Selected, id: string): void {
  const { roots, inTrees, linked, underOpenRoots, loneBoxes } = selected;
  for (const ids of [roots, inTrees, linked, underOpenRoots, loneBoxes]) ids.delete(id);
}

function isUnderOpenRoot({ id, state, parentId }: TaskFacts, forest: Forest): boolean {
  return (
    state === "completed" &&
    parentId !== undefined &&
    forest.facts(forest.rootOf(id))?.state === "open"
  );
}

/**
 * Brings `selected` up to date after changes around some tasks. Gives every task whose place in
 * it may have changed.
 */
export function reselect(
  selected: Selected,
  around: ReadonlySet<string>,
  forest: Forest,
  selection: Selection,
  source: string,
): Set<string> {
  const isChosen = selector(forest, selection, source);
  const { roots, inTrees, linked } = selected;
  const doubted = new Set(around);
  for (const id of around) setMember(roots, id, isChosen(id));
  for (const rootId of new Set([...around].map((id) => forest.rootOf(id)))) {
    setMember(roots, rootId, isChosen(rootId));
    for (const { facts } of forest.treeOf(rootId)) {
      setMember(inTrees, facts.id, roots.has(rootId));
      setMember(selected.underOpenRoots, facts.id, isUnderOpenRoot(facts, forest));
      const isLone = facts.state === "completed" && isLeftAlone(facts, selection);
      setMember(selected.loneBoxes, facts.id, isLone);
      for (const { id } of [facts, ...forest.relationsOf(facts.id)]) doubted.add(id);
    }
  }
  for (const id of doubted) {
    const isOutside = forest.get(id) !== undefined && !inTrees.has(id);
    setMember(linked, id, isOutside && forest.relationsOf(id).some((end) => inTrees.has(end.id)));
  }
  return doubted;
}

/** Tells whether a task is the root of a tree that the vault should hold. */
function selector(forest: Forest, selection: Selection, source: string): (id: string) => boolean {
  const since = toInstant(selection.since) ?? "";
  const project = selection.project && projectKey(selection.project);
  const isRecent = (root: TaskFacts): boolean =>
    (root.completedAt ?? root.updatedAt ?? since) >= since;

  const isInProject = (root: TaskFacts): boolean =>
    !project ||
    forest.treeOf(root.id).some(({ facts }) => projectKey(facts.project ?? source) === project);
  return (id) => {
    const root = forest.isRoot(id) ? forest.facts(id) : undefined;
    if (!root || (selection.all !== true && root.state !== "completed")) return false;
    return isRecent(root) && isInProject(root) && !isLeftAlone(root, selection);
  };
}

/** The one tree that holds a task. Nothing, when this source has no such task. */
export function selectTreeOf(
  forest: Forest,
  reference: string,
  source: string,
  absent: ReadonlySet<string>,
): Steps<Selected> {
  const named = matchTask(
    [...forest.all()].map(({ facts }) => ({
      source,
      id: facts.id,
      facts,
      left: absent.has(facts.id) ? "pruned" : undefined,
    })),
    reference,
  );
  return treesOf(
    forest,
    named.map(({ id }) => forest.rootOf(id)),
  );
}

function* treesOf(forest: Forest, rootIds: string[]): Steps<Selected> {
  const [inTrees, linked] = [new Set<string>(), new Set<string>()];
  yield* stepThrough(rootIds, (rootId) => {
    for (const { facts } of forest.treeOf(rootId)) inTrees.add(facts.id);
  });
  yield* stepThrough(inTrees, (member) => {
    for (const { id } of forest.relationsOf(member))
      if (!inTrees.has(id) && forest.get(id)) linked.add(id);
  });
  return {
    roots: new Set(rootIds),
    inTrees,
    linked,
    underOpenRoots: new Set(),
    loneBoxes: new Set(),
  };
}

/** Forgetting a task forgets all below it. */
export function isForgotten(id: string, forest: Forest, forgotten: ReadonlySet<string>): boolean {
  let task: string | undefined = forgotten.size > 0 ? id : undefined;
  while (task !== undefined && !forgotten.has(task)) task = forest.parentOf(task)?.id;
  return task !== undefined;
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
