import type { NarrativeState } from "../notes/narrative";
import type { Finding } from "../tasks/finding";
import { recordsRework, reworkIn } from "../tasks/rework";
import type { TaskFacts } from "../tasks/task";
import { millisOf } from "../tasks/time";
import { compareText } from "../values/order";
import { isRootNote, type Noted, type RootNote } from "./noted";

/** A completed root, with what it cost. Undefined always means "not recorded". */
export interface Shipped {
  note: RootNote;
  /** The tasks of its tree that have a note, itself included. */
  tree: TaskFacts[];
  /** In milliseconds. */
  completedAt: number | undefined;
  /** From its creation to its completion. */
  cycleMillis: number | undefined;
  /** How often work in its tree was sent back. */
  rework: number | undefined;
  /** Of the whole tree. */
  findings: Finding[] | undefined;
  narrative: NarrativeState | "not needed";
}

/** What a source records is judged from all of its tasks, so pass them all and filter the result. */
export function shippedRoots(sources: ReadonlyMap<string, Noted>[]): Shipped[] {
  return sources.flatMap(shippedAmong).sort(newestFirst);
}

function shippedAmong(tasks: ReadonlyMap<string, Noted>): Shipped[] {
  const all = [...tasks.values()];
  // Notes leave out a zero, so a source shows that it counts rework only by having some.
  const hasRework = all.some(({ facts }) => recordsRework(facts));
  const hasFindings = all.some(({ facts }) => facts.findings !== undefined);
  return all.flatMap((note) => {
    if (!isRootNote(note) || note.facts.state !== "completed") return [];
    const tree = note.root.treeIds.flatMap((id) => tasks.get(id)?.facts ?? []);
    return {
      note,
      tree,
      completedAt: timeOf(note.facts.completedAt),
      cycleMillis: spanOf(note.facts.createdAt, note.facts.completedAt),
      rework: hasRework ? reworkIn(tree) : undefined,
      findings: hasFindings ? tree.flatMap(({ findings = [] }) => findings) : undefined,
      narrative: note.root.notNeeded ? "not needed" : note.root.state,
    };
  });
}

function newestFirst(a: Shipped, b: Shipped): number {
  if (a.completedAt === b.completedAt) return compareText(a.note.path, b.note.path);
  return (b.completedAt ?? -Infinity) - (a.completedAt ?? -Infinity);
}

/** Undefined when an end is unknown, or the dates run backwards. */
export function spanOf(from: string | undefined, to: string | undefined): number | undefined {
  const span = (timeOf(to) ?? NaN) - (timeOf(from) ?? NaN);
  return span >= 0 ? span : undefined;
}

function timeOf(instant: string | undefined): number | undefined {
  const millis = instant === undefined ? NaN : millisOf(instant);
  return Number.isNaN(millis) ? undefined : millis;
}
