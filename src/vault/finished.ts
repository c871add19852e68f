import type { NarrativeState } from "../notes/narrative";
import { linesIn } from "../tasks/evidence";
import type { Finding } from "../tasks/finding";
import {
  endingAtTracker,
  outcomeNames,
  showsWork,
  unworkedAmong,
  type Ending,
} from "../tasks/outcome";
import { recordsRework, reworkIn } from "../tasks/rework";
import type { Commit, TaskFacts } from "../tasks/task";
import { millisIn } from "../tasks/time";
import { addTo, countBy, groupByEach } from "../values/groups";
import { compareText } from "../values/order";
import { count, listOf } from "../wording/phrases";
import { isRootNote, type Noted, type RootNote } from "./noted";

/** A finished root, with what came of it and what it cost. Undefined always means "not recorded". */
export interface Finished extends Ending {
  note: RootNote;
  /** The tasks of its tree that have a note, itself first. */
  tree: TaskFacts[];
  /** How many of those shipped. */
  tasksShipped: number;
  /** In milliseconds. */
  completedAt: number | undefined;
  /** From its creation to its completion. */
  cycleMillis: number | undefined;
  /** How often work in its tree was sent back. */
  rework: number | undefined;
  /** Of the whole tree. */
  findings: Finding[] | undefined;
  /** How many tasks outside its tree waited for it. */
  dependents: number;
  /** The lines that its commits changed, each commit divided among the tasks that list it. */
  lines: number;
  narrative: NarrativeState | "not needed";
}

export function isShipped({ outcome }: Ending): boolean {
  return outcome === "shipped";
}

/** A person's ruling comes before the tracker's words. Undefined when neither says anything. */
export function statedEnding({ ruling, facts }: Noted): Ending | undefined {
  if (!ruling) return endingAtTracker(facts);
  const why = `Marked as ${ruling.outcome}${ruling.note ? `: ${ruling.note}` : "."}`;
  return { outcome: ruling.outcome, why, isRuled: true };
}

/** What a source records is judged from all of its tasks, so pass them all and filter the result. */
export function finishedRoots(
  sources: { tasks: ReadonlyMap<string, Noted> }[],
  zone: string,
): Finished[] {
  return sources.flatMap(({ tasks }) => finishedAmong(tasks, zone)).sort(newestFirst);
}

function finishedAmong(tasks: ReadonlyMap<string, Noted>, zone: string): Finished[] {
  const all = [...tasks.values()];
  // Notes leave out a zero, so a source shows that it counts rework only by having some.
  const hasRework = all.some(({ facts }) => recordsRework(facts));
  const hasFindings = all.some(({ facts }) => facts.findings !== undefined);
  const unworked = unworkedAmong(all.map(({ facts }) => facts));
  const waiting = waitersAmong(all);
  const holders = countBy(
    all.flatMap(({ facts }) => facts.commits ?? []),
    ({ hash }) => hash,
  );
  const shareOf = (commit: Commit): number => linesIn([commit]) / (holders.get(commit.hash) ?? 1);
  return all.flatMap((note) => {
    if (!isRootNote(note) || note.facts.state === "open" || note.facts.onlyGroups) return [];
    const below = note.root.treeIds.flatMap((id) => (id !== note.id && tasks.get(id)) || []);
    const tree = [note, ...below].map(({ facts }) => facts);
    const done = below.filter(
      (task) => task.facts.state !== "open" && isShipped(statedEnding(task) ?? simplyDone),
    );
    const hasWork = done.some(
      ({ id, facts, ruling }) => ruling ?? (!unworked.has(id) && showsWork(facts)),
    );
    const ending =
      statedEnding(note) ?? (hasWork ? undefined : unworked.get(note.id)) ?? simplyDone;
    const waiters = new Set(tree.flatMap(({ id }) => waiting.get(id) ?? []));
    for (const { id } of tree) waiters.delete(id);
    return {
      ...ending,
      note,
      tree,
      tasksShipped: isShipped(ending) ? done.length + 1 : 0,
      completedAt: timeOf(note.facts.completedAt, zone),
      cycleMillis: spanOf(note.facts.createdAt, note.facts.completedAt),
      rework: hasRework ? reworkIn(tree) : undefined,
      findings: hasFindings ? tree.flatMap(({ findings = [] }) => findings) : undefined,
      dependents: waiters.size,
      lines: tree
        .flatMap(({ commits = [] }) => commits)
        .reduce((sum, commit) => sum + shareOf(commit), 0),
      narrative: note.root.notNeeded ? "not needed" : note.root.state,
    };
  });
}

const simplyDone: Ending = { outcome: "shipped" };

/** By id, the tasks that waited for it. */
function waitersAmong(tasks: readonly Noted[]): Map<string, string[]> {
  const waiting = new Map<string, string[]>();
  for (const { id, facts } of tasks) {
    for (const link of facts.links ?? []) {
      if (link.kind === "waits-for") addTo(waiting, link.id, id);
      if (link.kind === "blocks") addTo(waiting, id, link.id);
    }
  }
  return waiting;
}

/** The roots that were closed together with no sign of work, the largest group first. */
export function unworkedGroups(roots: readonly Finished[]): Finished[][] {
  const groups = groupByEach(roots, ({ note, group }) => [group && `${note.source}/${group}`]);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** `3 dropped and 12 closed with no sign of work`. Empty when all of them shipped. */
export function describeNotShipped(roots: readonly Ending[]): string {
  const amounts = countBy(roots, ({ outcome }) => outcome);
  return listOf(
    (["dropped", "duplicate", "unworked"] as const).flatMap((outcome) => {
      const [amount, name] = [amounts.get(outcome), outcomeNames[outcome].toLowerCase()];
      return amount ? count(amount, name, outcome === "duplicate" ? "duplicates" : name) : [];
    }),
  );
}

function newestFirst(a: Finished, b: Finished): number {
  if (a.completedAt === b.completedAt) return compareText(a.note.path, b.note.path);
  return (b.completedAt ?? -Infinity) - (a.completedAt ?? -Infinity);
}

/** Undefined when an end is unknown, or the dates run backwards. */
export function spanOf(from: string | undefined, to: string | undefined): number | undefined {
  const span = (timeOf(to) ?? NaN) - (timeOf(from) ?? NaN);
  return span >= 0 ? span : undefined;
}

function timeOf(instant: string | undefined, zone = "UTC"): number | undefined {
  const millis = instant === undefined ? NaN : millisIn(zone, instant);
  return Number.isNaN(millis) ? undefined : millis;
}
