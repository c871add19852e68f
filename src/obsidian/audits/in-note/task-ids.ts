import type { Span } from "../../../markdown/edits";
import { annalsIdOf, shortIdOf, trackerIdOf } from "../../../tasks/identity";
import type { TaskNote } from "../../../vault/catalog";
import { formerNamesOf, presentHolderFirst } from "../../../vault/match-task";

export interface IdTarget {
  path: string;
  title: string;
  /** A finding in that note, as the note names it. */
  finding?: string;
}

export type TaskIds = ReadonlyMap<string, IdTarget>;

/**
 * The ids by which prose can name a task or a finding. One that fits two notes is left out, and so
 * is one such as `12` or `login`, which prose is full of; `source/12` always works.
 */
export function taskIdsOf(notes: readonly TaskNote[]): TaskIds {
  const latest = new Map<string, TaskNote>();
  for (const note of notes) {
    const name = annalsIdOf(note.source, note.id);
    const known = latest.get(name);
    if (!known || presentHolderFirst(note, known) < 0) latest.set(name, note);
  }
  const ids = new Map<string, IdTarget>();
  const shared = new Set<string>();
  const add = (names: string[], target: IdTarget): void => {
    for (const name of names.map((written) => written.toLowerCase()).filter(isDistinctive)) {
      if ((ids.get(name) ?? target).path !== target.path) shared.add(name);
      ids.set(name, target);
    }
  };
  for (const [name, { id, path, facts }] of latest) {
    const title = facts?.title ?? name;
    add([name, trackerIdOf(id), shortIdOf(id)], { path, title });
    for (const { id: whole } of facts?.findings ?? []) {
      const finding = `F-${whole.slice(0, 8)}`;
      add([whole, shortIdOf(whole), finding], { path, title, finding });
    }
  }
  const current = new Set(ids.keys());
  for (const [name, note] of latest) {
    const former = formerNamesOf(note).filter((id) => !current.has(id.toLowerCase()));
    add(former, { path: note.path, title: note.facts?.title ?? name });
  }
  for (const name of shared) ids.delete(name);
  return ids;
}

const isDistinctive = (name: string): boolean =>
  /[a-z].*[-/#]|[-/#].*[a-z]|^[\da-f]{8}$/.test(name);

export function idsNamedIn(text: string, within: Span, ids: TaskIds): (Span & IdTarget)[] {
  if (ids.size === 0) return [];
  const words = text.slice(within.from, within.to).matchAll(/\w+(?:[./#-]\w+)*/g);
  return [...words].flatMap(({ 0: word, index }) => {
    const target = ids.get(word.toLowerCase());
    const from = within.from + index;
    return target ? { ...target, from, to: from + word.length } : [];
  });
}
