import { isProblem, outcomeLabels, type Outcome, type SyncItem } from "../../sync/report";
import { countBy } from "../../values/groups";
import { count } from "../../wording/phrases";

/** How each page ended. They end as the notes of a sync do. */
export interface PagesReport {
  counts: Partial<Record<Outcome, number>>;
  /** Each file that was written or needs attention. */
  items: SyncItem[];
}

export function pagesReportOf(endings: readonly SyncItem[]): PagesReport {
  const counts = Object.fromEntries(countBy(endings, ({ outcome }) => outcome));
  return { counts, items: endings.filter(({ outcome }) => outcome !== "unchanged") };
}

/** What a person should hear of even when they did not ask. */
export function remarksOn({ items }: PagesReport): string[] {
  return items
    .filter((item) => isProblem(item) || item.outcome === "rescued" || item.message)
    .map(
      ({ path, message }) => `${path}: ${message ?? 'Your words are now under "Rescued text".'}`,
    );
}

export function describePages({ counts }: PagesReport): string {
  const parts = (Object.keys(outcomeLabels) as Outcome[]).flatMap((outcome) => {
    const [amount, label] = [counts[outcome], outcomeLabels[outcome]];
    return amount ? count(amount, label, label) : [];
  });
  return `Pages: ${parts.join(", ") || "none, as this vault has no task notes yet. Sync first"}.`;
}
