import { withEvidence, type Sight } from "../../git/join";
import type { Testimony } from "../../git/witness";
import type { Reading } from "../../sources/source";
import { withoutInferred } from "../../tasks/evidence";
import type { Task, TaskFacts } from "../../tasks/task";
import type { DeviceMemory } from "../../vault/ports";
import type { Planning } from "./plan";
import type { Remembered } from "./remembered";

/** What a plan knows beyond the tracker's word. */
export interface PlanEvidence {
  sight?: Sight;
  /** While a listener runs: the day, whether it last saw a task open, and under which id of ours. */
  watching?: { today: string; wasOpen: (id: string) => boolean; ourId: (id: string) => string };
}

/** A task with its commits and dates. It notes in the ledger what only a listener can see. */
export function evidenced(
  task: Task,
  earlier: TaskFacts | undefined,
  remembered: Remembered,
  { sight, watching }: PlanEvidence = {},
): Task {
  const { id, state, completedAt } = withoutInferred(task.facts);
  const seen = remembered.targetsOf(id, "seen");
  const isNews = state !== "open" && !completedAt && !sight && watching?.wasOpen(id);
  const [seenOn] =
    state === "open" ? [] : [...seen, ...(isNews && watching ? [watching.today] : [])].sort();
  for (const target of new Set([...seen, seenOn ?? ""]))
    if (target) remembered.set({ kind: "seen", id, target }, target === seenOn);
  const [tied, untied] = [remembered.targetsOf(id, "tied"), remembered.targetsOf(id, "untied")];
  const facts = withEvidence(task.facts, earlier, { tied, untied, seenOn }, sight);
  return facts === task.facts ? task : { ...task, facts };
}

/** Asks git about the tasks of a reading and of its notes. */
export function testimonyOn(
  { tasks }: Reading,
  { connection, catalog }: Planning,
): Promise<Testimony> | undefined {
  const { witness, name } = connection;
  if (!witness) return undefined;
  const noted = catalog.notesFrom(name).flatMap(({ facts }) => facts ?? []);
  const all = [...noted, ...tasks.map(({ facts }) => facts)];
  const ruled = catalog
    .ledgersOf(name)
    .flatMap(({ entries }) => entries.filter(({ kind }) => kind === "tied"));
  const commits = all.flatMap(({ commits = [] }) => commits);
  const named = [
    ...commits.flatMap(({ hash, how }) => (how ? [] : hash)),
    ...ruled.flatMap(({ target }) => target ?? []),
  ];
  const recorded = [
    ...commits.flatMap(({ hash, how, revertedBy }) => [how && hash, revertedBy]),
    ...noted.map(({ inferred }) => inferred?.basis),
  ];
  return witness.testify({
    tasks: all,
    named: [...new Set(named)].sort(),
    recorded: recorded.filter((hash) => hash !== undefined),
  });
}

/** Each is said once on a device, as nothing may be wrong: many trackers lie in no repository. */
export function newGaps(
  { gaps }: Testimony,
  source: string,
  memory: DeviceMemory,
  dryRun: boolean,
): string[] {
  const [key, said] = [`git-gaps:${source}`, gaps.map((gap) => gap.replace(/^[\d,]+/, "")).join()];
  if ((memory.get(key) ?? "") === said) return [];
  if (!dryRun) memory.set(key, said);
  return gaps;
}
