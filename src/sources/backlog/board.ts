import { isOlder } from "../../tasks/age";
import type { Task, TaskFacts } from "../../tasks/task";
import { count, listOf } from "../../wording/phrases";
import type { Reading } from "../source";
import type { StatusMap } from "../statuses";
import { columnsOf, type Columns } from "./columns";
import type { Folder } from "./folder";
import type { TaskFile } from "./task-file";

interface Board {
  project?: string;
  stateOf: Columns["stateOf"];
  /** By key, the id of each task and the title of each milestone. */
  ids: ReadonlyMap<string, string>;
  milestones: ReadonlyMap<string, string>;
}

/** Joins a folder's files into its tasks. */
export function joinFiles(
  { config, taskPaths, milestonePaths, skippedPaths }: Folder,
  fileAt: (path: string) => TaskFile,
  statuses: StatusMap,
): Reading {
  const { stateOf, warningsFor } = columnsOf(config.statuses, statuses);
  const byKey = new Map<string, { path: string; task: Task }>();
  const unreadable: Reading["unreadable"] = [];
  const warnings: string[] = [];
  for (const path of taskPaths) {
    const file = fileAt(path);
    if (file.kind === "unreadable") {
      unreadable.push({ id: file.id, message: `${path}: ${file.reason}. Correct the file.` });
    } else if (file.kind === "task") {
      const { id } = file.task.facts;
      const rival = byKey.get(keyOf(id));
      const isLeftOut = rival && yieldsTo(file.task.facts, rival.task.facts, stateOf);
      if (!isLeftOut) byKey.set(keyOf(id), { path, task: file.task });
      if (rival) {
        const [kept, left] = isLeftOut ? [rival.path, path] : [path, rival.path];
        warnings.push(
          `"${kept}" and "${left}" are both ${id}, so the second is left out. Give it a new id.`,
        );
      }
    }
  }

  const ids = new Map([
    ...unreadable.flatMap(({ id }) => (id ? [[keyOf(id), id] as const] : [])),
    ...[...byKey].map(([key, { task }]) => [key, task.facts.id] as const),
  ]);
  const milestones = new Map(
    milestonePaths
      .map(fileAt)
      .flatMap((file) =>
        file.kind === "task" ? [[keyOf(file.task.facts.id), file.task.facts.title] as const] : [],
      ),
  );
  const board = { project: config.project, stateOf, ids, milestones };
  const tasks = [...byKey.values()].map(({ task }) => settled(task, board));
  warnings.push(...warningsFor(tasks.map(({ facts }) => facts.status)));
  if (skippedPaths.length > 0) {
    const named = listOf(
      skippedPaths.map((path) => `"${path}"`),
      2,
    );
    warnings.push(
      `${count(skippedPaths.length, "task file in a subfolder is", "task files in subfolders are")} skipped, as Backlog.md does not look there: ${named}. Keep tasks directly in "tasks" or "completed".`,
    );
  }
  return { tasks, unreadable, warnings };
}

/** Of two versions of one task the later counts. Of two tasks, as from two branches, a completed one. */
function yieldsTo(facts: TaskFacts, rival: TaskFacts, stateOf: Board["stateOf"]): boolean {
  const isDone = ({ status }: TaskFacts): boolean => stateOf(status) === "completed";
  const isPlain = facts.title !== rival.title && isDone(facts) !== isDone(rival);
  return isPlain ? isDone(rival) : isOlder(facts, rival);
}

function settled({ facts, text }: Task, { project, stateOf, ids, milestones }: Board): Task {
  const prefix = /^\D*/.exec(facts.id)?.[0] ?? "";
  // A task that has left keeps the id that its note has, under whatever prefix it is named.
  const resolve = (named: string): string =>
    ids.get(keyOf(named)) ?? named.trim().toUpperCase().replace(taskPrefix, prefix);
  const dottedParent = ids.get(/^(.+)\.\d+$/.exec(keyOf(facts.id))?.[1] ?? "");
  const state = stateOf(facts.status);
  // A task names its milestone by id, or else in words.
  const { milestone = "" } = facts;
  const title = /^(?:m-)?\d+$/i.test(milestone) ? milestones.get(keyOf(milestone)) : undefined;
  return {
    facts: {
      ...facts,
      state,
      project: facts.project ?? project,
      milestone: title ?? facts.milestone,
      parentId: facts.parentId === undefined ? dottedParent : resolve(facts.parentId),
      summary: state === "open" ? undefined : facts.summary,
      links: facts.links?.map((link) => ({ ...link, id: resolve(link.id) })),
    },
    text,
  };
}

/** Drafts are numbered apart from tasks. */
const taskPrefix = /^(?!DRAFT-)(?:\p{L}+-)?(?=\d)/u;

/** `task-04.1`, `BACK-4.01` and `4.1` are one task. */
function keyOf(id: string): string {
  return id
    .trim()
    .toUpperCase()
    .replace(taskPrefix, "")
    .replace(/\b0+(?=\d)/g, "");
}
