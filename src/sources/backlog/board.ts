import { isOlder } from "../../tasks/age";
import type { Task } from "../../tasks/task";
import type { Reading } from "../source";
import type { Config } from "./folder";
import type { TaskFile } from "./task-file";

/** Joins a folder's files, given by their paths within it, into its tasks. */
export function joinFiles(files: ReadonlyMap<string, TaskFile>, config: Config): Reading {
  const byKey = new Map<string, { path: string; task: Task }>();
  const unreadable: Reading["unreadable"] = [];
  const warnings: string[] = [];
  for (const [path, file] of files) {
    if (file.kind === "unreadable") {
      unreadable.push({ id: file.id, message: `${path}: ${file.reason}. Correct the file.` });
    } else if (file.kind === "task") {
      const { id } = file.task.facts;
      const rival = byKey.get(keyOf(id));
      const isOutdated = rival && isOlder(file.task.facts, rival.task.facts);
      if (!isOutdated) byKey.set(keyOf(id), { path, task: file.task });
      if (rival) {
        const [kept, left] = isOutdated ? [rival.path, path] : [path, rival.path];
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
  const tasks = [...byKey.values()].map(({ task }) => settled(task, ids, config));
  return { tasks, unreadable, warnings };
}

function settled({ facts, text }: Task, ids: ReadonlyMap<string, string>, config: Config): Task {
  const prefix = /^\D*/.exec(facts.id)?.[0] ?? "";
  // A task that has left keeps the id that its note has, under whatever prefix it is named.
  const resolve = (named: string): string =>
    ids.get(keyOf(named)) ?? named.trim().toUpperCase().replace(taskPrefix, prefix);
  const dottedParent = ids.get(/^(.+)\.\d+$/.exec(keyOf(facts.id))?.[1] ?? "");
  const isCompleted = statusKey(facts.status) === statusKey(config.completedStatus);
  return {
    facts: {
      ...facts,
      state: isCompleted ? "completed" : "open",
      project: config.project,
      parentId: facts.parentId === undefined ? dottedParent : resolve(facts.parentId),
      summary: isCompleted ? facts.summary : undefined,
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

function statusKey(status: string): string {
  return status.toLowerCase().replace(/\s+/g, "");
}
