import { sortedLinks, storedFacts } from "../../notes/stored-facts";
import { stepThrough, type Steps } from "../../pacing/slices";
import type { Reading } from "../../sources/source";
import { isOlder } from "../../tasks/age";
import { Forest } from "../../tasks/forest";
import type { Task, TaskFacts } from "../../tasks/task";
import { latest } from "../../tasks/time";
import { keepingWaivers } from "../../tasks/waivers";
import { shareValues } from "../../values/compact";
import { identify } from "./identify";
import { dependencyKeeper } from "./keep-dependencies";
import type { Remembered } from "./remembered";

export interface Knowledge {
  reading: Reading;
  /** By id, the facts that the notes hold. */
  recorded: ReadonlyMap<string, TaskFacts>;
  /** Updated with what this reading shows. */
  remembered: Remembered;
  forgetsDependencies: boolean;
  /** The id of a task for which the source wins, even over newer facts. */
  forced?: string;
  /** When a task last finished anywhere in the tracker, where the reading is only a part of it. */
  lastFinish?: string;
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
  const { reading, recorded, remembered } = knowledge;
  const ourId = yield* identify(
    reading.tasks.map(({ facts }) => facts),
    recorded,
    remembered.vanished,
  );
  const fresh = new Map<string, TaskFacts>();
  yield* stepThrough(reading.tasks, (task) => {
    const facts = storedFacts(task);
    const earlier = recorded.get(facts.id);
    if (earlier) shareValues(earlier, facts);
    fresh.set(ourId(facts.id), withOurIds(facts, ourId));
  });

  const unreadable = new Set(
    reading.unreadable.flatMap(({ id }) => (id === undefined ? [] : [ourId(id)])),
  );
  const absent = new Set(
    [...recorded.keys()].filter((id) => !fresh.has(id) && !unreadable.has(id)),
  );
  const keepDependencies = knowledge.forgetsDependencies
    ? dependencyKeeper(fresh, remembered, knowledge.lastFinish)
    : undefined;
  const newerInVault = new Set<string>();
  const joined = (facts: TaskFacts, { text, isAbridged }: Task): Task => {
    const earlier = recorded.get(facts.id);
    if (earlier && facts.id !== knowledge.forced && isOlder(facts, earlier)) {
      newerInVault.add(facts.id);
      return { facts: earlier };
    }
    // A sync that does not ask for costs must not erase them.
    const { costUsd = earlier?.costUsd } = facts;
    const known = costUsd === facts.costUsd ? facts : { ...facts, costUsd };
    const placed = earlier ? keepingWaivers(keepingPlace(known, earlier, absent), earlier) : facts;
    const linked = keepDependencies?.(placed, earlier) ?? placed;
    const keepsTexts = isAbridged && earlier !== undefined && earlier.state !== "open";
    return keepsTexts ? { facts: withTextsOf(earlier, linked) } : { facts: linked, text };
  };
  const tasks: Task[] = [];
  yield* stepThrough(reading.tasks, (task) => {
    const facts = fresh.get(ourId(task.facts.id));
    if (facts) tasks.push(joined(facts, task));
  });
  for (const [id, facts] of recorded) if (!fresh.has(id)) tasks.push({ facts });

  const reconciled = { forest: yield* Forest.of(tasks), newerInVault, absent };
  noteVanished(knowledge, reconciled);
  return reconciled;
}

function withOurIds(facts: TaskFacts, ourId: (trackerId: string) => string): TaskFacts {
  const named = [facts.id, facts.parentId, ...(facts.links ?? []).map(({ id }) => id)];
  if (named.every((id) => id === undefined || ourId(id) === id)) return facts;
  return {
    ...facts,
    id: ourId(facts.id),
    parentId: facts.parentId && ourId(facts.parentId),
    links: facts.links?.map((link) => ({ ...link, id: ourId(link.id) })),
  };
}

function withTextsOf(
  { brief, summary, hasCriteria, noteLabels }: TaskFacts,
  facts: TaskFacts,
): TaskFacts {
  return { ...facts, brief, summary, hasCriteria, noteLabels };
}

/** A tracker that prunes a task also drops the links to it. The history keeps them. */
function keepingPlace(
  facts: TaskFacts,
  earlier: TaskFacts,
  absent: ReadonlySet<string>,
): TaskFacts {
  const links = earlier.links?.filter(({ id }) => absent.has(id)) ?? [];
  const parentLeft = facts.parentId === undefined && absent.has(earlier.parentId ?? "");
  if (links.length === 0 && !parentLeft) return facts;
  return {
    ...facts,
    parentId: facts.parentId ?? (parentLeft ? earlier.parentId : undefined),
    links: sortedLinks([...links, ...(facts.links ?? [])]),
  };
}

function noteVanished(
  { reading, recorded, remembered }: Knowledge,
  { absent, newerInVault }: Reconciled,
): void {
  // A partial or outdated reading cannot show that a task is gone, or that it is back.
  const isPartial =
    reading.incomplete !== undefined || reading.unreadable.some(({ id }) => id === undefined);
  if (newerInVault.size > 0) return;
  for (const id of remembered.vanished) {
    if (!absent.has(id)) remembered.set({ kind: "vanished", id }, false);
  }
  if (isPartial) return;
  const asOf =
    reading.exportedAt &&
    latest([reading.exportedAt, ...reading.tasks.map(({ facts }) => facts.updatedAt)]);
  for (const id of absent) {
    if (!asOf || asOf >= (recorded.get(id)?.updatedAt ?? ""))
      remembered.set({ kind: "vanished", id }, true);
  }
}
