import type { Clock } from "../pacing/clock";
import { sliceMs } from "../pacing/slices";
import type { Task, TaskFacts } from "../tasks/task";
import { isSameTask } from "./lives";
import type { Change, Glimpse } from "./noted-commit";
import type { Git, TrackerFiles } from "./port";

type Held = Map<string, { facts: TaskFacts; file: [id: string, path: string] }>;

/** By commit, the tasks that came, went, or got another status or title. */
export async function trackerChanges(
  git: Git,
  hashes: string[],
  { withTasks, tasksIn }: TrackerFiles,
  clock: Clock,
): Promise<{ changes: Map<string, Change[]>; unread: number }> {
  const versions = await git.versions(hashes, withTasks);
  // A file's version before a commit is mostly the one after the last, which is then read once.
  const lastOf = new Map<string, string | undefined>();
  const wanted = [...versions.values()].flat().flatMap(({ path, before, after }) => {
    const isKept = lastOf.get(path) === before;
    lastOf.set(path, after);
    return [isKept ? undefined : before, after].filter((id) => id !== undefined);
  });
  const texts = git.texts(wanted)[Symbol.asyncIterator]();
  const kept = new Map<string, { id?: string; tasks?: Task[] }>();
  const read = async (path: string, id: string | undefined): Promise<Task[] | undefined> => {
    const text = id === undefined ? "" : ((await texts.next()).value as string | undefined);
    try {
      return id === undefined ? [] : text === undefined ? undefined : tasksIn(text, path);
    } catch {
      return undefined;
    }
  };

  const changes = new Map<string, Change[]>();
  let [unread, pausedAt] = [0, clock.now()];
  for (const [hash, files] of versions) {
    const before: Held = new Map();
    const after: Held = new Map();
    for (const { path, before: from, after: to } of files) {
      const last = kept.get(path);
      const was = last && last.id === from ? last.tasks : await read(path, from);
      const is = await read(path, to);
      kept.set(path, { id: to, tasks: is });
      // What became of a task in a version that is missing or broken is not known.
      if (!was || !is) {
        unread++;
        continue;
      }
      const [old, same] = [new Set(was), new Set<Task>()];
      for (const task of is) {
        if (old.has(task)) same.add(task);
        else after.set(task.facts.id, { facts: task.facts, file: [to ?? "", path] });
      }
      for (const task of was)
        if (!same.has(task))
          before.set(task.facts.id, { facts: task.facts, file: [from ?? "", path] });
    }
    const found = differences(before, after);
    if (found.length > 0) changes.set(hash, structuredClone(found));
    if (Math.abs(clock.now() - pausedAt) >= sliceMs)
      pausedAt = await clock.sleep(0).then(() => clock.now());
  }
  await texts.return?.();
  return { changes, unread };
}

function differences(before: Held, after: Held): Change[] {
  const [left, others]: [Change[], Change[]] = [[], []];
  for (const [id, { facts, file }] of before) {
    const now = after.get(id)?.facts;
    if (!now || !isSameTask(facts, now)) left.push({ task: glimpseOf(facts), leftFrom: file });
  }
  for (const [id, { facts }] of after) {
    const old = before.get(id)?.facts;
    if (!old || !isSameTask(old, facts)) others.push({ task: glimpseOf(facts) });
    else if (old.status !== facts.status || old.title !== facts.title)
      others.push({ task: glimpseOf(facts), was: { status: old.status, state: old.state } });
  }
  return [...left, ...others];
}

function glimpseOf({
  id,
  title,
  status,
  state,
  createdAt,
  updatedAt,
  completedAt,
}: Glimpse): Glimpse {
  return { id, title, status, state, createdAt, updatedAt, completedAt };
}
