import { leastTelling } from "../../notes/pictures/phases";
import { findingsIn, type PlacedFinding } from "../../notes/render-findings";
import type { Forest, RelationKind } from "../../tasks/forest";
import { reworkRounds } from "../../tasks/rework";
import type { TaskFacts } from "../../tasks/task";
import { compareText } from "../../values/order";
import { spanOf, type Finished } from "../../vault/finished";

/** What a reader asks of one root. Lengths are in milliseconds, and undefined where not recorded. */
export interface Account {
  /** From its creation to the start of work, and from there to its completion. */
  waited: number | undefined;
  worked: number | undefined;
  /** The outside task that it waited for longest, counted from the root's creation. */
  heldUpBy: Delay | undefined;
  /** The subtask that was finished last, counted likewise. */
  lastSubtask: Delay | undefined;
  /** The root, then the longest of its subtasks and of the tasks that it waited for, oldest first. */
  bars: Bar[];
  /** Links that leave its tree. */
  dependencies: Dependency[];
  findings: PlacedFinding[];
  sentBack: TaskFacts[];
  cancelled: TaskFacts[];
  people: [role: string, names: string[]][];
}

export interface Delay {
  task: TaskFacts;
  millis: number;
}

/** Its places are fractions of the root's life. */
export interface Bar extends Delay {
  from: number;
  started: number | undefined;
  to: number;
  outside: boolean;
}

export interface Dependency {
  kind: RelationKind;
  id: string;
  /** Undefined when it has no note. */
  task: TaskFacts | undefined;
}

const mostBars = 10;

export function accountOf({ note, tree, cycleMillis }: Finished, forest: Forest): Account {
  const root = note.facts;
  const members = new Set(note.root.treeIds);
  const links = tree.flatMap(({ id }) => forest.relationsOf(id));
  const dependencies = [...new Map(links.map((link) => [`${link.kind} ${link.id}`, link])).values()]
    .filter(({ id }) => !members.has(id))
    .map((link) => ({ ...link, task: forest.facts(link.id) }));
  const subtasks = tree.filter(({ id }) => id !== root.id);

  // Work that ended before the root began, or after it ended, did not hold it up.
  const delays = (tasks: TaskFacts[]): Delay[] =>
    tasks
      .map((task) => ({ task, millis: spanOf(root.createdAt, task.completedAt) ?? 0 }))
      .filter(({ millis }) => millis > 0 && millis <= (cycleMillis ?? 0))
      .sort((a, b) => b.millis - a.millis);
  const awaited = delays(
    dependencies.flatMap(({ kind, task }) => (kind === "waits-for" && task) || []),
  );

  const barOf = (task: TaskFacts): Bar[] => {
    const millis = spanOf(task.createdAt, task.completedAt);
    if (millis === undefined || !cycleMillis) return [];
    const place = (at?: string): number =>
      Math.min(1, (spanOf(root.createdAt, at) ?? 0) / cycleMillis);
    const [from, to] = [place(task.createdAt), place(task.completedAt)];
    const started = task.startedAt && Math.min(to, Math.max(from, place(task.startedAt)));
    const outside = !members.has(task.id);
    return [{ task, millis, from, started: started === "" ? undefined : started, to, outside }];
  };
  const longest = [...awaited.map(({ task }) => task), ...subtasks]
    .flatMap(barOf)
    .sort((a, b) => b.to - b.from - (a.to - a.from))
    .slice(0, mostBars)
    .sort((a, b) => (a.started ?? a.from) - (b.started ?? b.from) || a.to - b.to);

  const findings = findingsIn(tree);
  return {
    waited: spanOf(root.createdAt, root.startedAt),
    worked: spanOf(root.startedAt, root.completedAt),
    heldUpBy: awaited[0],
    lastSubtask: delays(subtasks)[0],
    bars: longest.some(
      ({ from, started = 0, to }) => Math.max(from, started, 1 - to) > leastTelling,
    )
      ? [...barOf(root), ...longest]
      : [],
    dependencies,
    findings,
    sentBack: tree.filter((task) => reworkRounds(task) > 0),
    cancelled: subtasks.filter(({ state }) => state === "cancelled"),
    people: Object.entries({
      "Asked for by": [root.createdBy],
      "Subtasks set by": subtasks.map(({ createdBy }) => createdBy),
      "Assigned to": [root.assignee],
      "Subtasks assigned to": subtasks.map(({ assignee }) => assignee),
      "Work by": tree.flatMap(({ authors }) => authors),
      "Findings raised by": findings.map(({ finding }) => finding.author),
      "Narrative by": [note.root.draft?.model ?? note.root.by],
    })
      .map(([role, names]): [string, string[]] => [
        role,
        [...new Set(names.flatMap((name) => name ?? []))].sort(compareText),
      ])
      .filter(([, names]) => names.length > 0),
  };
}
