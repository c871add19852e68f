import { namesTask, type LedgerEntry } from "../../notes/ledger";
import { atOnce, inSlices } from "../../pacing/slices";
import type { Source } from "../../sources/source";
import { findCycles } from "../../tasks/cycles";
import type { Forest } from "../../tasks/forest";
import { isAlike } from "../../tasks/identity";
import type { Task, TaskFacts } from "../../tasks/task";
import { idsWaitedFor } from "../../tasks/waits-for";
import { setMember } from "../../values/groups";
import type { TaskNote } from "../../vault/catalog";
import { mayBeCopied } from "../identity/copies";
import { isExactlyDated, isProvenSame } from "../identity/matcher";
import { isInPlace, signsOf } from "../identity/places";
import { cluesOf } from "../identity/records";
import { isSameTask, showing } from "./affected";
import { anomaliesOf } from "./anomalies";
import { placeNotes, type Plan, type Planning } from "./plan";
import { reconcile, type Reconciled } from "./reconcile";
import { Remembered } from "./remembered";
import { reselect, unselect } from "./select";
import type { TrackedTasks } from "./tracked-tasks";

/**
 * Brings a plan up to date after a few tasks or their notes changed, at a cost that hardly grows
 * with the tracker. Gives the tasks whose notes could now read differently. Gives undefined, and
 * leaves the plan as it was, for the rare changes that only a whole new plan gets right.
 */
export async function revisePlan(
  plan: Plan,
  {
    changedIds,
    goneIds,
    unsettled,
  }: Record<"changedIds" | "goneIds" | "unsettled", readonly string[]>,
  tracked: TrackedTasks,
  planning: Planning,
): Promise<Set<string> | undefined> {
  if (plan.robocoPaths || plan.refused.length + plan.identities.homes.size > 0) return undefined;
  const { forest } = plan;
  if (!goneIds.every((id) => isUnmissed(id, plan))) return undefined;
  // What a task is remembered to have waited for depends on the state of the other end.
  const doubted = new Set(
    changedIds.flatMap((id) => [id, ...forest.relationsOf(id).map((other) => other.id)]),
  );
  // A note that is not kept current may show a dependency that the forest no longer has.
  for (const id of [...plan.forgotten, ...unsettled]) {
    const notes = planning.catalog.notesOf(planning.connection.name, id);
    const targets = notes.flatMap(({ facts }) => idsWaitedFor(facts));
    if (targets.some((target) => doubted.has(target))) doubted.add(id);
  }
  const part = await reconcilePart(doubted, plan, tracked, planning);
  if (!part) return undefined;
  const changed = [...doubted]
    .flatMap((id) => part.forest.get(id) ?? [])
    .filter((task) => !isSameTask(forest.get(task.facts.id), task));
  if (touchesParentCycle(changed, forest)) return undefined;

  const affected = new Set(changedIds);
  const spread = (id: string): void => showing(id, forest).forEach((other) => affected.add(other));
  const rewired = changed.filter(
    ({ facts }) => wiringOf(facts) !== wiringOf(forest.facts(facts.id)),
  );
  for (const { facts } of changed) spread(facts.id);
  for (const id of goneIds) {
    forest.remove(id);
    unselect(plan.selected, id);
  }
  for (const task of changed) forest.put(task);
  for (const { facts } of changed) spread(facts.id);
  for (const id of doubted) setMember(plan.newerInVault, id, part.newerInVault.has(id));
  plan.ledgerChange = part.ledgerChange;
  plan.identities.news = [];
  if (mayAlterAnomalies(rewired, plan))
    plan.anomalies = await inSlices(anomaliesOf(forest), planning.clock);

  const { name, selection } = planning.connection;
  const unplaced = reselect(plan.selected, affected, forest, selection, name);
  const before = [...unplaced].map((id) => [id, plan.paths.get(id)] as const);
  await placeNotes(unplaced, plan, planning);
  for (const [id, path] of before) if (plan.paths.get(id) !== path) spread(id);
  return affected;
}

/** Typing in a check box's line makes a new task of it. No note shows the one that it was. */
function isUnmissed(id: string, { forest, paths, forgotten, identities }: Plan): boolean {
  const { place, parentId = "" } = forest.facts(id) ?? {};
  return (
    place !== undefined &&
    identities.ourId(id) === id &&
    forest.relationsOf(id).length === 0 &&
    !paths.has(id) &&
    !paths.has(parentId) &&
    !forgotten.has(id)
  );
}

/** Reconciles some tasks, together with those that they name, which decide what becomes of a link. */
async function reconcilePart(
  ids: ReadonlySet<string>,
  plan: Plan,
  tracked: TrackedTasks,
  { connection, catalog, clock }: Planning,
): Promise<(Reconciled & Pick<Plan, "ledgerChange">) | undefined> {
  const ledger = catalog.ledgersOf(connection.name).map(({ entries }) => entries);
  const entriesOn = (some: ReadonlySet<string>): LedgerEntry[] =>
    ledger.flatMap((entries) => entries.filter(({ id }) => some.has(id)));
  const context = new Set([
    ...ids,
    ...entriesOn(ids).flatMap(({ kind, target }) => (namesTask(kind) && target) || []),
  ]);
  for (const id of ids) {
    const versions = [tracked.get(id), ...catalog.notesOf(connection.name, id)];
    for (const version of versions) namedBy(version?.facts).forEach((other) => context.add(other));
  }

  const recorded = new Map<string, TaskFacts>();
  for (const id of context) {
    const notes = catalog.namesakesOf(connection.name, id);
    if (!isPlain(id, tracked.get(id), notes, plan, connection.source)) return undefined;
    const facts = notes.find((note) => note.facts)?.facts;
    if (facts) recorded.set(id, facts);
  }
  const remembered = new Remembered(entriesOn(context));
  const knowledge = {
    reading: { ...tracked.reading, tasks: [...context].flatMap((id) => tracked.get(id) ?? []) },
    ourId: (id: string) => id,
    recorded,
    remembered,
    forgetsDependencies: connection.source.forgetsDependencies,
    lastFinish: tracked.lastFinish(),
    evidence: plan.evidence,
  };
  const part = await inSlices(reconcile(knowledge), clock);

  const change = remembered.change();
  const isDoubted = ({ id }: LedgerEntry): boolean => ids.has(id);
  const [add, remove] = [change.add.filter(isDoubted), change.remove.filter(isDoubted)];
  const ledgerChange = add.length + remove.length > 0 ? { add, remove } : undefined;
  const comesOrGoes =
    [...ids].some((id) => part.absent.has(id) !== plan.absent.has(id)) ||
    [...ids].some((id) => plan.forest.get(id) && !part.forest.get(id)) ||
    [...add, ...remove].some(({ kind }) => kind === "vanished");
  // While the source lagged behind a note, nothing was concluded about tasks that left or returned.
  const hasCaughtUp = [...ids].some(
    (id) => plan.newerInVault.has(id) && !part.newerInVault.has(id),
  );
  return comesOrGoes || hasCaughtUp ? undefined : { ...part, ledgerChange };
}

/** Whether it takes no look at the other tasks to see that this id still means the task of its notes. */
function isPlain(
  id: string,
  task: Task | undefined,
  notes: TaskNote[],
  plan: Plan,
  source: Source,
): boolean {
  const { ourId, straySigns, twins } = plan.identities;
  if (ourId(id) !== id || notes.some((note) => note.id !== id)) return false;
  // Whether an open subtask that has left stays in its tree depends on all that is below it.
  if (!task)
    return notes.every(({ facts }) => facts?.state !== "open" || facts.parentId === undefined);
  const { facts } = task;
  const isSure = facts.place ? !isAlike(id) : isExactlyDated(facts, source) && !mayBeCopied(id);
  if (!isSure || plan.forgottenTops.has(id) || twins.size > 0) return false;
  if (notes.length === 0) return !signsOf(facts).some((sign) => straySigns.has(sign));
  return notes.every((note) =>
    facts.place
      ? isInPlace(facts, cluesOf(note))
      : note.facts?.title === facts.title && isProvenSame(facts, cluesOf(note), source),
  );
}

function namedBy(facts: TaskFacts | undefined): string[] {
  const linked = facts?.links?.map(({ id }) => id) ?? [];
  return facts?.parentId === undefined ? linked : [facts.parentId, ...linked];
}

function wiringOf(facts: TaskFacts | undefined): string {
  return facts ? JSON.stringify([facts.parentId, idsWaitedFor(facts)]) : "";
}

function touchesParentCycle(changed: readonly Task[], forest: Forest): boolean {
  const next = new Map(changed.map(({ facts }) => [facts.id, facts]));
  const parentOf = (id: string): string[] => {
    const parentId = (next.get(id) ?? forest.facts(id))?.parentId;
    return parentId === undefined ? [] : [parentId];
  };
  return (
    forest.parentCycles.some((cycle) => cycle.some((id) => next.has(id))) ||
    atOnce(findCycles(next.keys(), parentOf)).length > 0
  );
}

function mayAlterAnomalies(rewired: readonly Task[], { forest, anomalies }: Plan): boolean {
  const ids = rewired.map(({ facts }) => facts.id);
  return (
    (ids.length > 0 && anomalies.length > 0) ||
    rewired.some(({ facts }) => facts.parentId !== undefined && !forest.get(facts.parentId)) ||
    atOnce(findCycles(ids, (id) => idsWaitedFor(forest.facts(id)))).length > 0
  );
}
