import { withoutInferred } from "../tasks/evidence";
import { suffixOf, trackerIdOf, withGeneration } from "../tasks/identity";
import type { Task, TaskFacts } from "../tasks/task";
import { groupBy, groupByEach } from "../values/groups";
import { hasTime, type Life, type Lives } from "./lives";
import type { Git, TrackerFiles } from "./port";

/** A finished task as the tracker last had it, with its ids, the latest first. */
export interface Pruned {
  life: Life;
  task: Task;
}

/** The finished tasks that left the tracker. Work that was deleted while open stays out. */
export async function prunedAmong(
  lives: Life[],
  git: Git,
  { tasksIn }: TrackerFiles,
): Promise<Pruned[]> {
  const gone = lives.filter(({ left, last }) => left && last.state !== "open");
  const byFile = groupBy(gone, ({ left }) => left?.file[0] ?? "");
  const groups = byFile.values();
  const pruned: Pruned[] = [];
  for await (const text of git.texts([...byFile.keys()])) {
    const own = groups.next().value ?? [];
    const tasks = new Map(
      tasksIn(text ?? "", own[0]?.left?.file[1] ?? "").map((task) => [task.facts.id, task]),
    );
    for (const life of own) {
      const task = tasks.get(life.last.id);
      if (task)
        pruned.push({ life, task: { ...task, facts: { ...task.facts, state: life.last.state } } });
    }
  }
  return pruned;
}

/**
 * Those that none of the `known` tasks is, under ids of ours. An id that they name is given to the
 * task that held it when they left, and a link to one that is nowhere on record is dropped.
 */
export function recovered(
  pruned: Pruned[],
  known: TaskFacts[],
  lives: Lives,
  { source, taken }: { source: string; taken: Set<string> },
): Task[] {
  const idOf = new Map(
    known.map((facts) => [
      lives.of({ ...withoutInferred(facts), id: trackerIdOf(facts.id) }),
      facts.id,
    ]),
  );
  const keyOf = ({ id, title, completedAt }: TaskFacts): string =>
    `${completedAt?.slice(0, 19) ?? suffixOf(trackerIdOf(id))} ${title}`;
  const keys = new Map(known.map((facts) => [keyOf(withoutInferred(facts)), facts.id]));
  const unused = (trackerId: string): string => {
    let generation = 1;
    while (taken.has(withGeneration(trackerId, generation))) generation++;
    taken.add(withGeneration(trackerId, generation));
    return withGeneration(trackerId, generation);
  };
  const titles = new Map(known.map(({ title, id }) => [title, id]));
  const originalsFirst = [...pruned]
    .reverse()
    .sort((a, b) => Number(isImported(a.task.facts)) - Number(isImported(b.task.facts)));
  const fresh = originalsFirst.filter(({ life, task }) => {
    const original = isImported(task.facts) ? titles.get(task.facts.title) : undefined;
    const twin = idOf.get(life) ?? keys.get(keyOf(task.facts)) ?? original;
    const id = twin ?? unused(task.facts.id);
    idOf.set(life, id);
    keys.set(keyOf(task.facts), id);
    titles.set(task.facts.title, id);
    return twin === undefined;
  });
  const holders = groupByEach(lives.all, ({ ids }) => [...ids.keys()]);
  return fresh.map(({ life, task: { facts, text } }) => {
    const ourId = (id = ""): string | undefined => {
      const then = holders
        .get(id)
        ?.filter(
          (one) => (one.ids.get(id)?.from.landedAt ?? 0) <= (life.left?.commit.landedAt ?? 0),
        );
      return then?.length ? idOf.get(then.at(-1)) : undefined;
    };
    const former = [...life.ids.keys()]
      .reverse()
      .filter((id) => id !== facts.id && !taken.has(id) && taken.add(id));
    return {
      text,
      facts: {
        ...facts,
        id: idOf.get(life) ?? facts.id,
        formerIds: former.length > 0 ? former.map((id) => `${source}/${id}`) : undefined,
        parentId: ourId(facts.parentId ?? /^(.+)\.\d+$/.exec(facts.id)?.[1]),
        links: facts.links?.flatMap((link) => {
          const id = ourId(link.id);
          return id ? { ...link, id } : [];
        }),
      },
    };
  });
}

/** A second import gives finished work a new id, and a time of creation that is not before its end. */
function isImported(task: TaskFacts): boolean {
  const { createdAt = "", completedAt } = task;
  return hasTime(task) && !!completedAt && completedAt.slice(0, 19) <= createdAt.slice(0, 19);
}
