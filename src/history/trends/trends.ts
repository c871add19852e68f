import { isSubstantial } from "../../sync/pending";
import { severityRank } from "../../tasks/finding";
import { addTo } from "../../values/groups";
import type { Shipped } from "../../vault/shipped";
import { weekFinder, type Week } from "../../vault/weeks";

export const notRecorded = "not recorded";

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
  /** Throughput: the roots, and the completed tasks in their trees. */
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

export interface WeekFigures extends Figures {
  week: Week;
}

export interface Trends {
  /** Oldest first. Quiet weeks in between are included, unless they run for over a year. */
  weeks: WeekFigures[];
  /** Of all roots, dated or not. */
  overall: Figures;
  /** How many roots are in no week, as their completion has no date. */
  undated: number;
}

const longestGap = 53 * 7 * 86_400_000;

/**
 * A root counts, with its whole tree, in the week in which it was completed. A caller that asks
 * often saves time by keeping one `weekOf` for the zone.
 */
export function trendsOf(
  shipped: readonly Shipped[],
  zone: string,
  weekOf = weekFinder(zone),
): Trends {
  const groups = new Map<number, Shipped[]>();
  let undated = 0;
  for (const root of shipped) {
    if (root.completedAt === undefined) undated++;
    else addTo(groups, weekOf(root.completedAt).from, root);
  }
  const weeks: WeekFigures[] = [];
  for (const [from, roots] of [...groups].sort(([a], [b]) => a - b)) {
    let next = weeks.at(-1)?.week.to ?? from;
    for (; next < from && from - next <= longestGap; next = weekOf(next).to) {
      weeks.push({ week: weekOf(next), ...figuresOf([]) });
    }
    weeks.push({ week: weekOf(from), ...figuresOf(roots) });
  }
  return { weeks, overall: figuresOf(shipped), undated };
}

export function figuresOf(shipped: readonly Shipped[]): Figures {
  let tasks = 0;
  let findings: Figures["findings"];
  const spans: number[] = [];
  for (const root of shipped) {
    for (const { state } of root.tree) if (state === "completed") tasks++;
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
export function formatShare(share: Share | undefined): string {
  return share ? `${percentOf(share)}% (${share.part} of ${share.of})` : notRecorded;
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

function shareOf(roots: readonly Shipped[], counts: (root: Shipped) => boolean): Share | undefined {
  return roots.length > 0 ? { part: roots.filter(counts).length, of: roots.length } : undefined;
}

function isNarrated({ narrative }: Shipped): boolean {
  return narrative === "written" || narrative === "stale";
}

/** A small lone task that nobody has written about is no gap, just as it is not in the queue. */
function callsForNarrative({ narrative, note }: Shipped): boolean {
  if (narrative !== "pending") return narrative !== "not needed";
  return isSubstantial(note);
}
