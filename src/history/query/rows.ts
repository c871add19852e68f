import type { ExportedFinding } from "../../reviews/exchange/export";
import { severityRank, type Finding } from "../../tasks/finding";
import { annalsIdOf } from "../../tasks/identity";
import { compareText } from "../../values/order";
import { dateOf, type Noted } from "../../vault/noted";
import type { ListedFinding } from "../../vault/reviews";

/** A finding and the note that holds it. */
export interface FindingRow {
  finding: Finding;
  path: string;
  /** Missing for a review's finding. */
  task?: Noted;
  /** Only a review's finding has this. */
  cites?: ListedFinding["cites"];
  rank: number;
  /** When it was raised, or else when its task was finished. */
  at?: string;
}

function ledgerRow(task: Noted, finding: Finding): FindingRow {
  const at = finding.createdAt ?? dateOf(task);
  return { finding, path: task.path, task, rank: severityRank(finding), at };
}

/** Most severe first, then newest first. `reviews` holds each review's findings by its path. */
export function findingRows(
  tasks: readonly Noted[],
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
