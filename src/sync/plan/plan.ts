import type { Testimony } from "../../git/witness";
import { shortIdInRobocoPath } from "../../notes/adoption/roboco-note";
import type { LedgerChange } from "../../notes/ledger";
import type { Scene } from "../../notes/mentions";
import { nameEndingOf } from "../../notes/path";
import { pathParts } from "../../notes/shape/path-pattern";
import { shapeIn } from "../../notes/shape/shape";
import { storedFacts } from "../../notes/stored-facts";
import type { Clock } from "../../pacing/clock";
import { forEachInSlices, inSlices, type Steps } from "../../pacing/slices";
import { areLines, type Reading } from "../../sources/source";
import type { Forest } from "../../tasks/forest";
import { formerKeysOf, shortIdOf, trackerIdOf } from "../../tasks/identity";
import { treesPastLimits, type RefusedTree } from "../../tasks/limits";
import type { TaskFacts, TaskText } from "../../tasks/task";
import { groupBy, setMember } from "../../values/groups";
import { compareText } from "../../values/order";
import type { Catalog, TaskNote } from "../../vault/catalog";
import type { Connection } from "../connection";
import { identify, type Identities } from "../identity/identify";
import type { Settings } from "../settings";
import { anomaliesOf } from "./anomalies";
import type { PlanEvidence } from "./evidence";
import { reconcile, type Reconciled } from "./reconcile";
import { Remembered } from "./remembered";
import { isForgotten, select, selectTreeOf, type Selected } from "./select";

/** What a sync of one source should leave in the vault. */
export interface Plan extends Reconciled {
  identities: Identities;
  scene: Scene;
  selected: Selected;
  /** By id, where each task's note is or will be. */
  paths: Map<string, string>;
  /** By id, the notes that RoboCo wrote. Undefined in a vault that has none. */
  robocoPaths: Map<string, string> | undefined;
  /** By id, an empty file that has the name of the task's note, which may yet be restored. */
  emptied: Map<string, string>;
  /** Tasks that would have a note had they not been forgotten. */
  forgotten: Set<string>;
  /** The tasks that the ledger names as forgotten, which takes in all below them. */
  forgottenTops: ReadonlySet<string>;
  /** What the latest planning has learnt. Even an empty change heals a ledger in conflict. */
  ledgerChange: LedgerChange | undefined;
  /** Wanted trees that are past a limit, whose notes are left as they are. */
  refused: RefusedTree[];
  anomalies: string[];
  evidence: PlanEvidence;
}

export interface Planning {
  connection: Connection;
  catalog: Catalog;
  clock: Clock;
  settings: () => Settings;
}

interface Only {
  force?: string;
  tree?: string;
  evidence?: PlanEvidence;
  recover?: Awaited<ReturnType<NonNullable<Testimony["recover"]>>>;
}

export async function planSync(reading: Reading, only: Only, planning: Planning): Promise<Plan> {
  const { plan, wanted } = await inSlices(outline(reading, only, planning), planning.clock);
  await placeNotes(wanted, plan, planning);
  return plan;
}

/** A plan with no paths yet, and the tasks that may need one. */
function* outline(
  reading: Reading,
  only: Only,
  { connection, catalog }: Planning,
): Steps<{ plan: Plan; wanted: Set<string> }> {
  const { name: source, selection } = connection;
  const remembered = new Remembered(catalog.ledgersOf(source).flatMap(({ entries }) => entries));
  const { forgetsDependencies, hasRoughTimes } = connection.source;
  const { evidence = {} } = only;
  const { watching } = evidence;
  const identities = yield* identify({
    ...{ source, remembered, hasRoughTimes, project: selection.project, forced: only.force },
    wasOpen: watching && ((id) => watching.wasOpen(watching.ourId(id))),
    tasks: reading.tasks,
    notes: catalog.notesFrom(source),
  });
  const { noted, recorded, formerIds, copies } = identities;
  const recoveredTexts = new Map<string, TaskText | undefined>();
  if (only.recover) {
    const present = reading.tasks.map(({ facts }) => ({
      ...facts,
      id: identities.ourId(facts.id),
    }));
    const known = [...recorded.values(), ...present];
    const taken = new Set([
      ...noted,
      ...remembered.forgotten,
      ...known.flatMap((facts) => [facts.id, ...formerKeysOf(facts)]),
    ]);
    for (const task of only.recover(known, { source, taken })) {
      // A forgotten task, or one whose note has lost its facts, is known by its id alone.
      const id = trackerIdOf(task.facts.id);
      if (remembered.forgotten.has(id) || formerIds.has(id)) continue;
      recorded.set(task.facts.id, storedFacts(task));
      recoveredTexts.set(task.facts.id, task.text);
    }
  }
  const reconciled = yield* reconcile({
    evidence,
    recoveredTexts,
    ...{ recorded, formerIds, remembered, forgetsDependencies, ourId: identities.ourId },
    reading: { ...reading, tasks: reading.tasks.filter(({ facts }) => !copies.has(facts.id)) },
    forced: only.force && identities.currentId(only.force),
  });
  // The forest has them now, and a plan is kept between polls.
  recorded.clear();
  const { forest } = reconciled;
  const selected = yield* only.tree === undefined
    ? select(forest, selection, source)
    : selectTreeOf(forest, only.tree, source, reconciled.absent);

  const wanted = new Set([...noted, ...selected.inTrees, ...selected.linked]);
  const isWanted = (id: string): boolean => wanted.has(id);
  const paths = new Map<string, string>();
  /** Notes that this sync leaves alone, though others link to them. */
  const untouched = new Map<string, string>();
  const plan: Plan = {
    ...reconciled,
    identities,
    evidence,
    emptied: new Map(),
    scene: {
      source,
      forest,
      withdrawn: remembered.withdrawn,
      vanished: remembered.vanished,
      pathOf: (id) => paths.get(id) ?? untouched.get(id),
    },
    selected,
    paths,
    robocoPaths: areLines(reading) ? undefined : robocoPathsIn(forest, catalog),
    forgotten: new Set(),
    forgottenTops: remembered.forgotten,
    ledgerChange: remembered.change(),
    refused: (yield* treesPastLimits(forest)).filter(({ ids }) => ids.some(isWanted)),
    anomalies: yield* anomaliesOf(forest),
  };
  const skipped = plan.refused.flatMap(({ ids }) => ids);
  if (only.tree !== undefined)
    for (const id of noted)
      if (!selected.inTrees.has(id) && !selected.linked.has(id)) skipped.push(id);
  for (const id of skipped) {
    const [note] = notesFor(id, plan, catalog);
    if (note && !isForgotten(id, forest, remembered.forgotten)) untouched.set(id, note.path);
    wanted.delete(id);
  }
  return { plan, wanted };
}

/** The notes of a task, which may still have its old id. More than one is a fault. */
export function notesFor(id: string, { identities, scene }: Plan, catalog: Catalog): TaskNote[] {
  return identities.homes.get(id) ?? catalog.notesOf(scene.source, id);
}

/** Settles whether each of some tasks has a note, and where. */
export async function placeNotes(
  ids: Iterable<string>,
  plan: Plan,
  { connection, catalog, clock, settings }: Planning,
): Promise<void> {
  const { forest, selected, paths } = plan;
  const { name: source, folder } = connection;
  const homeless: TaskFacts[] = [];
  await forEachInSlices(ids, clock, (id) => {
    const [[note], facts] = [notesFor(id, plan, catalog), forest.facts(id)];
    const isWanted = note !== undefined || selected.inTrees.has(id) || selected.linked.has(id);
    const isExcluded = isWanted && isForgotten(id, forest, plan.forgottenTops);
    setMember(plan.forgotten, id, isExcluded);
    const path = note?.path ?? plan.robocoPaths?.get(id);
    if (!isWanted || isExcluded) paths.delete(id);
    else if (path !== undefined) paths.set(id, path);
    else if (facts) homeless.push(facts);
  });
  if (homeless.length === 0) return;

  const free = await catalog.freePaths();
  // In a fixed order, so that two tasks that want one name get the same paths on every device.
  homeless.sort((a, b) => compareText(a.id, b.id));
  const empty = catalog.emptied();
  const shape = shapeIn(settings());
  await forEachInSlices(homeless, clock, (facts) => {
    const parts = pathParts(source, facts, shape);
    const emptied = empty.find(
      (path) =>
        path.endsWith(`${nameEndingOf(facts.id)}.md`) || path.endsWith(`/${parts.join("/")}.md`),
    );
    if (emptied) plan.emptied.set(facts.id, emptied);
    paths.set(facts.id, emptied ?? free.forTask(folder, parts));
  });
}

/** Only those whose short id fits one task alone. */
function robocoPathsIn(forest: Forest, catalog: Catalog): Map<string, string> | undefined {
  const paths = catalog
    .paths()
    .filter((path) => !catalog.isOurs(path) && shortIdInRobocoPath(path));
  if (paths.length === 0) return undefined;
  const tasks = groupBy(forest.all(), ({ facts }) => shortIdOf(facts.id));
  return new Map(
    paths.sort().flatMap((path) => {
      const [task, rival] = tasks.get(shortIdInRobocoPath(path) ?? "") ?? [];
      return task && !rival ? [[task.facts.id, path] as const] : [];
    }),
  );
}
