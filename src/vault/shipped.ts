import type { NarrativeState } from "../notes/narrative";
import type { TaskNote } from "../sync/catalog/catalog";
import { isRootNote, type RootNote } from "../sync/pending";
import type { Finding } from "../tasks/finding";
import { recordsRework, reworkIn } from "../tasks/rework";
import type { TaskFacts } from "../tasks/task";
import { millisOf } from "../tasks/time";
import { compareText } from "../values/order";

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

/** One source's notes by task id, and what that source is known to keep track of. */
export interface SourceNotes {
  notes: Map<string, TaskNote>;
  /** Notes leave out a zero, so a source shows that it counts rework only by having some. */
  recordsRework: boolean;
  recordsFindings: boolean;
}

/**
 * Newest first, and those without a date last. Pass all of a vault's notes and filter the result:
 * what a source records is judged from all of its tasks.
 */
export function shippedRoots(notes: readonly TaskNote[]): Shipped[] {
  const sources = new Map<string, SourceNotes>();
  for (const note of notes) addToSources(sources, note);
  return notes.flatMap((note) => shippedOf(note, sources) ?? []).sort(newestFirst);
}

/** Of two notes with one id, the first counts. */
export function addToSources(sources: Map<string, SourceNotes>, note: TaskNote): void {
  if (!note.facts) return;
  let source = sources.get(note.source);
  if (!source) {
    source = { notes: new Map(), recordsRework: false, recordsFindings: false };
    sources.set(note.source, source);
  }
  if (!source.notes.has(note.id)) source.notes.set(note.id, note);
  source.recordsRework ||= recordsRework(note.facts);
  source.recordsFindings ||= note.facts.findings !== undefined;
}

/** Undefined unless the note is a completed root's. */
export function shippedOf(note: TaskNote, sources: Map<string, SourceNotes>): Shipped | undefined {
  const source = sources.get(note.source);
  if (!isRootNote(note) || note.facts.state !== "completed") return undefined;
  if (source?.notes.get(note.id) !== note) return undefined;
  const tree = note.root.treeIds.flatMap((id) => source.notes.get(id)?.facts ?? []);
  return {
    note,
    tree,
    completedAt: timeOf(note.facts.completedAt),
    cycleMillis: spanOf(note.facts.createdAt, note.facts.completedAt),
    rework: source.recordsRework ? reworkIn(tree) : undefined,
    findings: source.recordsFindings ? tree.flatMap(({ findings = [] }) => findings) : undefined,
    narrative: note.root.notNeeded ? "not needed" : note.root.state,
  };
}

export function newestFirst(a: Shipped, b: Shipped): number {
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
