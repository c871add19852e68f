import { releaseOf } from "../../tasks/evidence";
import { summaryOf } from "../../tasks/finding";
import { trackerIdOf } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { type VaultModel } from "../../vault/model";
import { peopleOn } from "../../vault/noted";
import type { Finished } from "../../vault/finished";
import type { Week } from "../../vault/weeks";

export const facets = ["project", "team", "assignee", "release"] as const;
export type Facet = (typeof facets)[number];

/** A completed root with what the filters look at. A facet has the values of its whole tree. */
export interface Entry extends Finished, Record<Facet, string[]> {
  /** Unique in the vault, and the same after a rename. */
  key: string;
  week: Week | undefined;
  /** All that a search looks through, as `foldWords` gives it. */
  words: string;
}

export function entryOf(shipped: Finished, model: VaultModel): Entry {
  const { note, tree } = shipped;
  const distinct = (valuesOf: (task: TaskFacts) => string | string[] | undefined): string[] => [
    ...new Set(tree.flatMap((task) => valuesOf(task) ?? []).filter(Boolean)),
  ];
  const values = {
    project: distinct((task) => task.project),
    team: distinct((task) => task.team),
    assignee: distinct(peopleOn),
    release: [releaseOf([note.facts, ...tree]) ?? []].flat(),
  };
  const texts = [note.root.text, ...Object.values(values).flat(), ...tree.flatMap(textsOf)];
  return {
    ...shipped,
    ...values,
    key: `${note.source}/${note.id}`,
    week: model.weekOf(shipped),
    words: foldWords(texts.join("\n")),
  };
}

/** Without case or accents. */
export function foldWords(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036F\u2060]/g, "")
    .toLowerCase();
}

function textsOf({ id, title, summary = "", labels = [], findings = [] }: TaskFacts): string[] {
  return [trackerIdOf(id), title, summary, ...labels, ...findings.map(summaryOf)];
}
