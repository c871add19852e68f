import type { ExportedFinding } from "../../reviews/exchange/export";
import type { TaskNote } from "../../sync/catalog/catalog";
import type { NotedFinding } from "../../sync/waive";
import { severityRank, type Finding } from "../../tasks/finding";
import { annalsIdOf } from "../../tasks/identity";
import { compareText } from "../../values/order";
import type { ListedFinding } from "../../vault/reviews";

export type TaskRow = NotedFinding["note"];

/** A finding and the note that holds it. */
export interface FindingRow {
  finding: Finding;
  path: string;
  /** Missing for a review's finding. */
  task?: TaskRow;
  /** Only a review's finding has this. */
  cites?: ListedFinding["cites"];
  rank: number;
  /** When it was raised, or else when its task was finished. */
  at?: string;
}

/** Newest first. Of two notes with one id, the first stands for the task. */
export function taskRows(notes: readonly TaskNote[]): TaskRow[] {
  const tasks = new Map<string, TaskRow>();
  for (const { facts, ...note } of notes) {
    const key = `${note.source}/${note.id}`;
    if (facts && !tasks.has(key)) tasks.set(key, { ...note, facts });
  }
  return [...tasks.values()].sort(
    (a, b) => compareText(dateOf(b) ?? "", dateOf(a) ?? "") || compareText(a.path, b.path),
  );
}

export function dateOf({ facts }: TaskRow): string | undefined {
  return facts.completedAt ?? facts.createdAt;
}

function ledgerRow(task: TaskRow, finding: Finding): FindingRow {
  const at = finding.createdAt ?? dateOf(task);
  return { finding, path: task.path, task, rank: severityRank(finding), at };
}

/** Most severe first, then newest first. `reviews` holds each review's findings by its path. */
export function findingRows(
  tasks: readonly TaskRow[],
  reviews: ReadonlyMap<string, readonly ListedFinding[]>,
): FindingRow[] {
  const rows: FindingRow[] = [
    ...tasks.flatMap((task) => task.facts.findings?.map((one) => ledgerRow(task, one)) ?? []),
    ...[...reviews].flatMap(([path, findings]) =>
      findings.map((listed) => ({ ...listed, path, rank: severityRank(listed.finding) })),
    ),
  ];
  return rows.sort(
    (a, b) => a.rank - b.rank || compareText(b.at ?? "", a.at ?? "") || compareText(a.path, b.path),
  );
}

/** A finding with where it is from, for an export. */
export function withWhereabouts({ finding, task, path }: FindingRow): ExportedFinding {
  return { ...finding, task: task && annalsIdOf(task.source, task.id), note: path };
}
