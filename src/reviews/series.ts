import { isOpen, type Finding } from "../tasks/finding";
import { groupBy } from "../values/groups";
import { isSameFinding } from "./run/rounds";

/** What one review of several on the same thing says. */
export interface InSeries<Listed> {
  path: string;
  findings: readonly Listed[];
  /** The first name of its plan, where we wrote it. */
  series?: string;
  /** What it lists as resolved. */
  resolved: readonly string[];
}

/**
 * By path, each review's findings as they stand now. One that a later round repeats is listed
 * there alone, and one that it calls fixed is addressed. A round of ours does that by its silence.
 */
export function acrossRounds<Listed extends { finding: Finding }>(
  reviews: readonly InSeries<Listed>[],
): Map<string, Listed[]> {
  const result = new Map<string, Listed[]>();
  for (const rounds of groupBy(reviews, seriesOf).values()) {
    rounds.sort((a, b) => numberOf(a) - numberOf(b));
    rounds.forEach(({ path, findings, series }, at) => {
      const next = rounds[at + 1];
      const stands = (listed: Listed): Listed | never[] => {
        const { finding } = listed;
        if (!next || !isOpen(finding)) return listed;
        if (
          next.findings
            .slice(0, mostCompared)
            .some((later) => isSameFinding(finding, later.finding))
        )
          return [];
        const isFixed =
          series !== undefined ||
          next.resolved.some((title) => isSameFinding(finding, { ...finding, title }));
        const resolution = `Round ${numberOf(next)} no longer reports it.`;
        return isFixed
          ? { ...listed, finding: { ...finding, status: "addressed", resolution } }
          : listed;
      };
      result.set(path, findings.flatMap(stands));
    });
  }
  return result;
}

const mostCompared = 200;
const roundInName = /(?:round|review|iteration)[ _-]?(\d{1,3})(?=\.md$)/i;

function numberOf({ path }: { path: string }): number {
  return Number(roundInName.exec(path)?.[1]);
}

/** A bare `review-2.md` may be about something else than `review-1.md`. */
function seriesOf({ path, series, findings }: InSeries<{ finding: Finding }>): string {
  const isRound =
    series !== undefined ||
    /round|iteration/i.test(path) ||
    findings[0]?.finding.round !== undefined;
  if (!isRound || !roundInName.test(path)) return path;
  return series === undefined
    ? path.replace(roundInName, "\0")
    : `${path.replace(/[^/]*$/, "")}\0${series}`;
}
