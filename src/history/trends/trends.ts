import { DateTime } from "luxon";
import { severityRank } from "../../tasks/finding";
import type { Finished } from "../../vault/finished";
import { listOf } from "../../wording/phrases";
import { deservesStory } from "../merit";

/** By `severityRank`, so that each origin's own words fall into the same classes. */
export const severityClasses = ["critical", "major", "minor", "nit", "other"] as const;
export type SeverityClass = (typeof severityClasses)[number];

export interface Share {
  part: number;
  /** Never 0. */
  of: number;
}

/** A figure is undefined when no root has what it needs. */
export interface Figures {
  /** Throughput: the roots, and the shipped tasks in their trees. */
  roots: number;
  tasks: number;
  /** In milliseconds, over the `of` roots that have both dates. */
  cycleTime: { median: number; p85: number; of: number } | undefined;
  /** The roots with work that was sent back. */
  rework: Share | undefined;
  findings: Record<SeverityClass, number> | undefined;
  /** The roots with a narrative that a person stands by, of those that have or need one. */
  coverage: Share | undefined;
}

/** One bar of a chart: a day, an ISO week or a month. */
export interface Stretch extends Figures {
  /** Such as `2026-03-01`, `2026-W09` or `2026-03`. */
  key: string;
  firstDay: string;
  lastDay: string;
}

export interface Trends {
  unit: "day" | "week" | "month";
  /** Oldest first. Quiet ones in between are included, unless they run for over a year. */
  stretches: Stretch[];
  /** Of all roots, dated or not. */
  overall: Figures;
  /** How many roots are in no stretch, as their completion has no date. */
  undated: number;
}

const day = 86_400_000;
const longestGap = 53 * 7 * day;
const keyForms = { day: "yyyy-MM-dd", week: "kkkk-'W'WW", month: "yyyy-MM" };

/** A root counts, with its whole tree, when it was completed. The unit fits the span. */
export function trendsOf(shipped: readonly Finished[], zone: string): Trends {
  const timeOf = ({ completedAt = 0 }: Finished): number => completedAt;
  const dated = shipped
    .filter(({ completedAt }) => completedAt !== undefined)
    .sort((a, b) => timeOf(a) - timeOf(b));
  const times = dated.map(timeOf);
  const span = (times.at(-1) ?? 0) - (times[0] ?? 0);
  const unit = span <= 42 * day ? "day" : span <= longestGap ? "week" : "month";
  const stretches: Stretch[] = [];
  for (let [taken, from] = [0, -Infinity]; taken < dated.length;) {
    const next = times[taken] ?? 0;
    const start = DateTime.fromMillis(next - from > longestGap ? next : from, {
      zone,
      locale: "en",
      numberingSystem: "latn",
    }).startOf(unit);
    // Idle years are one empty stretch, so that what lies on either side does not look adjacent.
    if (taken > 0 && start.toMillis() > from) {
      const days = [from, start.toMillis() - 1].map(
        (millis) => DateTime.fromMillis(millis, { zone }).toISODate() ?? "",
      );
      const [firstDay = "", lastDay = ""] = days;
      stretches.push({ key: days.join(".."), firstDay, lastDay, ...figuresOf([]) });
    }
    from = start.endOf(unit).toMillis() + 1;
    const first = taken;
    while ((times[taken] ?? Infinity) < from) taken++;
    stretches.push({
      key: start.toFormat(keyForms[unit]),
      firstDay: start.toFormat(keyForms.day),
      lastDay: start.endOf(unit).toFormat(keyForms.day),
      ...figuresOf(dated.slice(first, taken)),
    });
  }
  return { unit, stretches, overall: figuresOf(shipped), undated: shipped.length - dated.length };
}

/** The one line that stands for every figure that cannot be given. */
export function describeLacks(figures: readonly string[]): string {
  return figures.length > 0 ? `This work has no record of ${listOf(figures, Infinity, "or")}.` : "";
}

export function figuresOf(shipped: readonly Finished[]): Figures {
  let tasks = 0;
  let findings: Figures["findings"];
  const spans: number[] = [];
  for (const root of shipped) {
    tasks += root.tasksShipped;
    if (root.cycleMillis !== undefined) spans.push(root.cycleMillis);
    if (!root.findings) continue;
    findings ??= { critical: 0, major: 0, minor: 0, nit: 0, other: 0 };
    for (const finding of root.findings) {
      findings[severityClasses[severityRank(finding)] ?? "other"]++;
    }
  }
  const sorted = Float64Array.from(spans).sort();
  return {
    roots: shipped.length,
    tasks,
    cycleTime: sorted.length
      ? { median: percentile(sorted, 0.5), p85: percentile(sorted, 0.85), of: sorted.length }
      : undefined,
    rework: shareOf(
      shipped.filter(({ rework }) => rework !== undefined),
      ({ rework }) => rework !== 0,
    ),
    findings,
    coverage: shareOf(shipped.filter(callsForNarrative), isNarrated),
  };
}

/** `67% (2 of 3)` */
export function formatShare(share: Share): string {
  return `${percentOf(share)}% (${share.part} of ${share.of})`;
}

/** Rounded, but never to 0 or 100 unless it is. */
export function percentOf({ part, of }: Share): number {
  const percent = Math.round((100 * part) / of);
  return part === 0 || part === of ? percent : Math.min(99, Math.max(1, percent));
}

/** Between two values it interpolates, as a spreadsheet's PERCENTILE does. */
function percentile(sorted: Float64Array, fraction: number): number {
  const rank = (sorted.length - 1) * fraction;
  const [below = 0, above = below] = sorted.subarray(Math.floor(rank));
  return Math.round(below + (above - below) * (rank % 1));
}

function shareOf(
  roots: readonly Finished[],
  counts: (root: Finished) => boolean,
): Share | undefined {
  return roots.length > 0 ? { part: roots.filter(counts).length, of: roots.length } : undefined;
}

export function isNarrated({ narrative }: Finished): boolean {
  return narrative === "written" || narrative === "stale";
}

/** A small lone task that nobody has written about is no gap, just as it is not in the queue. */
function callsForNarrative(root: Finished): boolean {
  return root.narrative === "pending" ? deservesStory(root) : root.narrative !== "not needed";
}
