import { sortedLinks, storedFacts } from "../../notes/stored-facts";
import { stepThrough, type Steps } from "../../pacing/slices";
import type { Reading } from "../../sources/source";
import { isOlder } from "../../tasks/age";
import { Forest } from "../../tasks/forest";
import { withIds } from "../../tasks/renaming";
import type { Task, TaskFacts, TaskText } from "../../tasks/task";
import { keepingWaivers } from "../../tasks/waivers";
import { shareValues } from "../../values/compact";
import { noteDepartures } from "./departures";
import { evidenced, type PlanEvidence } from "./evidence";
import { dependencyKeeper } from "./keep-dependencies";
import type { Remembered } from "./remembered";

export interface Knowledge {
  /** Without copies. */
  reading: Reading;
  ourId: (trackerId: string) => string;
  /** By id, the facts that the notes hold. */
  recorded: ReadonlyMap<string, TaskFacts>;
  /** By id, for the notes that hold no facts. */
  formerIds?: ReadonlyMap<string, string[] | undefined>;
  /** Updated with what this reading shows. */
  remembered: Remembered;
  forgetsDependencies: boolean;
  /** The id of a task for which the source wins, even over newer facts. */
  forced?: string;
  /** When a task last finished anywhere in the tracker, where the reading is only a part of it. */
  lastFinish?: string;
  evidence?: PlanEvidence;
  /** By id, the texts of the recorded tasks that were just recovered from git. */
  recoveredTexts?: ReadonlyMap<string, TaskText | undefined>;
}

export interface Reconciled {
  forest: Forest;
  /** Tasks whose notes know a later state than the source does. */
  newerInVault: Set<string>;
  /** Tasks with a note that the tracker no longer has. */
  absent: Set<string>;
}

/** Joins what the source says now with what the vault remembers, into one forest. */
export function* reconcile(knowledge: Knowledge): Steps<Reconciled> {
  const { reading, ourId, recorded, remembered } = knowledge;
  const fresh = new Map<string, TaskFacts>();
  yield* stepThrough(reading.tasks, (task) => {
    const facts = withIds(storedFacts(task), ourId);
    const earlier = recorded.get(facts.id);
    if (earlier) shareValues(earlier, facts);
    fresh.set(facts.id, facts);
  });

  const unreadable = new Set(
    reading.unreadable.flatMap(({ id }) => (id === undefined ? [] : [ourId(id)])),
  );
  const absent = new Set(
    [...recorded.keys()].filter((id) => !fresh.has(id) && !unreadable.has(id)),
  );
  const newerInVault = new Set<string>();
  yield* stepThrough(fresh, ([id, facts]) => {
    const earlier = recorded.get(id);
    if (earlier && id !== knowledge.forced && isOlder(facts, earlier)) newerInVault.add(id);
  });
  noteDepartures(knowledge, { fresh, absent, isLagging: newerInVault.size > 0 });

  const { withdrawn } = remembered;
  const isPruned = (id = ""): boolean => absent.has(id) && !withdrawn.has(id);
  const keepDependencies = knowledge.forgetsDependencies
    ? dependencyKeeper(fresh, remembered, knowledge.lastFinish)
    : undefined;
  const joined = (facts: TaskFacts, { text, isAbridged }: Task): Task => {
    const earlier = recorded.get(facts.id);
    if (earlier && newerInVault.has(facts.id)) return { facts: earlier };
    const formerIds = knowledge.formerIds?.get(facts.id);
    const placed = earlier
      ? keepingWaivers(keepingPlace(facts, earlier, isPruned), earlier)
      : formerIds
        ? { ...facts, formerIds }
        : facts;
    const linked = keepDependencies?.(placed, earlier) ?? placed;
    const keepsTexts = isAbridged && earlier !== undefined && earlier.state !== "open";
    return keepsTexts ? { facts: withTextsOf(earlier, linked) } : { facts: linked, text };
  };
  // Facts from a note are not seen to finish: another device's copy may just have arrived.
  const withGit = (task: Task): Task => {
    const { id } = task.facts;
    const { sight, watching } = knowledge.evidence ?? {};
    const isSeen = fresh.has(id) && !newerInVault.has(id);
    return evidenced(task, recorded.get(id), remembered, {
      sight,
      watching: isSeen ? watching : undefined,
    });
  };

  const tasks: Task[] = [];
  yield* stepThrough(reading.tasks, (task) => {
    const facts = fresh.get(ourId(task.facts.id));
    if (facts) tasks.push(withGit(joined(facts, task)));
  });
  for (const [id, facts] of recorded) {
    if (fresh.has(id)) continue;
    const text = knowledge.recoveredTexts?.get(id);
    tasks.push(
      withdrawn.has(id)
        ? { facts: { ...facts, parentId: undefined, links: undefined } }
        : withGit({ facts, text }),
    );
    yield;
  }
  return { forest: yield* Forest.of(tasks), newerInVault, absent };
}

function withTextsOf(
  { brief, summary, hasCriteria, noteLabels }: TaskFacts,
  facts: TaskFacts,
): TaskFacts {
  return { ...facts, brief, summary, hasCriteria, noteLabels };
}

/**
 * A tracker that prunes a task also drops the links to it, and none knows a task's former ids. A
 * sync may not ask for costs. The history keeps all these.
 */
function keepingPlace(
  facts: TaskFacts,
  earlier: TaskFacts,
  isPruned: (id?: string) => boolean,
): TaskFacts {
  const links = earlier.links?.filter(({ id }) => isPruned(id)) ?? [];
  const parentLeft = facts.parentId === undefined && isPruned(earlier.parentId);
  const { formerIds } = earlier;
  const { costUsd = earlier.costUsd } = facts;
  if (links.length === 0 && !parentLeft && !formerIds && costUsd === facts.costUsd) return facts;
  return {
    ...facts,
    formerIds,
    costUsd,
    parentId: facts.parentId ?? (parentLeft ? earlier.parentId : undefined),
    links: sortedLinks([...links, ...(facts.links ?? [])]),
  };
}
