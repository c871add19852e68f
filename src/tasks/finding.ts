import * as z from "zod/mini";
import { countBy } from "../values/groups";
import { listOf } from "../wording/phrases";

const waiverSchema = z.object({
  note: z.string(),
  by: z.optional(z.string()),
  at: z.optional(z.string()),
  /** The tracker was not told. */
  local: z.optional(z.literal(true)),
});

/** A claim from a task's ledger, a plan review or a tool's log. It keeps its origin's own words. */
export const findingSchema = z.object({
  id: z.string(),
  severity: z.string(),
  status: z.string(),
  origin: z.optional(z.string()),
  round: z.optional(z.number()),
  author: z.optional(z.string()),
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  criterion: z.optional(z.string()),
  expected: z.optional(z.string()),
  actual: z.optional(z.string()),
  fix: z.optional(z.string()),
  evidence: z.optional(z.string()),
  resolution: z.optional(z.string()),
  resolvedByCommit: z.optional(z.string()),
  createdAt: z.optional(z.string()),
  updatedAt: z.optional(z.string()),
  title: z.optional(z.string()),
  description: z.optional(z.string()),
  /** A review's kind of issue, or a tool's rule. */
  category: z.optional(z.string()),
  /** The place as its author wrote it, which may be a section's name. */
  location: z.optional(z.string()),
  endLine: z.optional(z.number()),
  /** A waiver made through us. Only the note remembers it, so sources never set it. */
  waiver: z.optional(waiverSchema),
});

export type Waiver = z.infer<typeof waiverSchema>;
export type Finding = z.infer<typeof findingSchema>;

/** Each origin's words, most severe first. */
const severities = [
  ["critical", "blocker", "blocking", "release blocker", "p0"],
  ["high", "major", "error", "p1", "important", "serious", "must-fix"],
  ["medium", "minor", "warning", "should-fix", "p2", "moderate"],
  [
    "low",
    "nit",
    "info",
    "note",
    "none",
    "p3",
    "p4",
    "informational",
    "suggestion",
    "nitpick",
    "trivial",
  ],
];

export const severityWords = severities.flat();

/** 0 is the most severe; an unknown word comes last. */
export function severityRank(finding: Pick<Finding, "severity">): number {
  const word = finding.severity.toLowerCase();
  const rank = severities.findIndex((words) => words.includes(word));
  return rank < 0 ? severities.length : rank;
}

export function hasKnownSeverity(finding: Pick<Finding, "severity">): boolean {
  return severityRank(finding) < severities.length;
}

/** The two upper ranks, which make a review fail while they are open. */
export function isSevere(finding: Pick<Finding, "severity">): boolean {
  return severityRank(finding) < 2;
}

export function isBlocking(finding: Finding): boolean {
  return isOpen(finding) && isSevere(finding);
}

/** How many findings carry each severity word, in lower case, most severe first. */
export function severityCounts(findings: readonly Finding[]): [string, number][] {
  const counts = countBy(findings, ({ severity }) => severity.toLowerCase());
  return [...counts].sort(
    ([a], [b]) => severityRank({ severity: a }) - severityRank({ severity: b }),
  );
}

/** `src/pay.ts:41`, or the place as written, such as a section's name. */
export function locationOf({ location, file, line, endLine }: Finding): string | undefined {
  if (location !== undefined || file === undefined) return location;
  if (line === undefined) return file;
  return `${file}:${line}${endLine && endLine !== line ? `-${endLine}` : ""}`;
}

/** What the finding claims, whatever its origin. */
export function summaryOf({ title, description, expected, actual, id }: Finding): string {
  const contrast = [expected && `Expected: ${expected}`, actual && `Actual: ${actual}`];
  return title ?? description ?? (contrast.filter(Boolean).join(" → ") || id);
}

export const falsePositive = "false positive";

export function isOpen(finding: Finding): boolean {
  return finding.status === "open";
}

/** Nobody will act on a settled finding again. */
export function isSettled(finding: Finding): boolean {
  return ["verified", "waived", falsePositive].includes(finding.status);
}

/** `1 blocker and 2 minor` */
export function severityTally(findings: readonly Finding[]): string {
  return listOf(severityCounts(findings).map(([word, amount]) => `${amount} ${word}`));
}
