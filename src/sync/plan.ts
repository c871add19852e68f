import { shortIdInRobocoPath } from "../notes/adoption/roboco-note";
import type { Scene } from "../notes/mentions";
import { FreePaths } from "../notes/path";
import type { Reading } from "../sources/source";
import type { Forest } from "../tasks/forest";
import { addTo, groupBy } from "../tasks/groups";
import { shortIdOf } from "../tasks/identity";
import { compareText } from "../tasks/order";
import type { TaskFacts } from "../tasks/task";
import type { Catalog, TaskNote } from "./catalog";
import type { Connection } from "./connection";
import { reconcile, type Reconciled } from "./reconcile";
import { Remembered } from "./remembered";
import { forgottenIn, select, selectTreeOf, type Selected } from "./select";

/** What one sync of one source should leave in the vault. */
export interface Plan extends Reconciled {
  scene: Scene;
  selected: Selected;
  /** By id, where each task's note is or will be. */
  paths: Map<string, string>;
  /** By id, the notes that exist. More than one is a fault. */
  notes: Map<string, TaskNote[]>;
  /** Tasks whose path is that of a note by RoboCo, which a note of ours would duplicate. */
  unadopted: Set<string>;
  /** How many tasks would have a note had they not been forgotten. */
  forgotten: number;
  remembered: Remembered;
}

export function planSync(
  connection: Connection,
  reading: Reading,
  catalog: Catalog,
  only: { force?: string; tree?: string },
): Plan {
  const { name: source, folder, selection } = connection;
  const notes = new Map<string, TaskNote[]>();
  const recorded = new Map<string, TaskFacts>();
  for (const note of catalog.notes()) {
    if (note.source !== source) continue;
    addTo(notes, note.id, note);
    if (note.facts && !recorded.has(note.id)) recorded.set(note.id, note.facts);
  }

  const remembered = new Remembered(catalog.ledgersOf(source).flatMap(({ entries }) => entries));
  const { forgetsDependencies } = connection.source;
  const reconciled = reconcile({
    reading,
    recorded,
    remembered,
    forgetsDependencies,
    forced: only.force,
  });
  const { forest } = reconciled;
  const selected =
    only.tree === undefined
      ? select(forest, selection, source)
      : selectTreeOf(forest, only.tree, source);
  const excluded = forgottenIn(forest, remembered.forgotten);

  const wanted = new Set([...notes.keys(), ...selected.inTrees, ...selected.linked]);
  const paths = new Map<string, string>();
  const robocoPaths = unadoptedPaths(forest, catalog);
  const unadopted = new Set<string>();
  let free: FreePaths | undefined;
  // In a fixed order, so that two tasks that want one name get the same paths on every device.
  for (const id of [...wanted].filter((id) => !excluded.has(id)).sort(compareText)) {
    const [note, facts, robocoPath] = [notes.get(id)?.[0], forest.facts(id), robocoPaths.get(id)];
    if (note) paths.set(id, note.path);
    else if (robocoPath) {
      paths.set(id, robocoPath);
      unadopted.add(id);
    } else if (facts) {
      // A file that cannot be read may be this very note: better to fail on it than to make a second.
      free ??= new FreePaths(catalog.paths().filter((path) => !catalog.unreadable.has(path)));
      paths.set(id, free.forTask(folder, source, facts));
    }
  }

  return {
    ...reconciled,
    scene: { source, forest, pathOf: (id) => paths.get(id) },
    selected,
    paths,
    notes,
    unadopted,
    forgotten: wanted.size - paths.size,
    remembered,
  };
}

/** By id, the task notes that RoboCo wrote, where their short id fits one task alone. */
function unadoptedPaths(forest: Forest, catalog: Catalog): Map<string, string> {
  const paths = catalog
    .paths()
    .filter((path) => shortIdInRobocoPath(path) && !catalog.isOurs(path));
  if (paths.length === 0) return new Map();
  const tasks = groupBy(forest.all(), ({ facts }) => shortIdOf(facts.id));
  return new Map(
    paths.sort().flatMap((path) => {
      const [task, rival] = tasks.get(shortIdInRobocoPath(path) ?? "") ?? [];
      return task && !rival ? [[task.facts.id, path] as const] : [];
    }),
  );
}

/** The tasks whose notes could read differently than after the earlier plan. */
export function affectedSince(earlier: Pick<Plan, "forest" | "paths">, plan: Plan): Set<string> {
  const affected = new Set<string>();
  const spread = (id: string): void => {
    affected.add(id);
    for (const forest of [earlier.forest, plan.forest]) {
      const near = [...forest.childrenOf(id), ...forest.relationsOf(id), forest.parentOf(id)];
      for (const other of near) if (other) affected.add(other.id);
      affected.add(forest.rootOf(id));
      // A root's pictures show what its subtasks waited for.
      for (const other of forest.relationsOf(id)) affected.add(forest.rootOf(other.id));
    }
  };
  for (const { facts, text } of plan.forest.all()) {
    const was = earlier.forest.get(facts.id);
    const sameFacts = was?.facts === facts || JSON.stringify(was?.facts) === JSON.stringify(facts);
    const samePath = earlier.paths.get(facts.id) === plan.paths.get(facts.id);
    if (!sameFacts || was?.text !== text || !samePath) spread(facts.id);
  }
  for (const { facts } of earlier.forest.all()) if (!plan.forest.get(facts.id)) spread(facts.id);
  return affected;
}
