import * as z from "zod";

/** A reviewer's claim about a task. Severity and status keep the tracker's own words. */
export const findingSchema = z.object({
  id: z.string(),
  severity: z.string(),
  status: z.string(),
  origin: z.string().optional(),
  round: z.number().optional(),
  author: z.string().optional(),
  file: z.string().optional(),
  line: z.number().optional(),
  criterion: z.string().optional(),
  expected: z.string().optional(),
  actual: z.string().optional(),
  fix: z.string().optional(),
  evidence: z.string().optional(),
  resolution: z.string().optional(),
  resolvedByCommit: z.string().optional(),
  createdAt: z.string().optional(),
  updatedAt: z.string().optional(),
});

export type Finding = z.infer<typeof findingSchema>;

const severities = ["blocker", "major", "minor", "nit"];

/** 0 is the most severe; an unknown word comes last. */
export function severityRank(finding: Finding): number {
  const rank = severities.indexOf(finding.severity);
  return rank < 0 ? severities.length : rank;
}

export function isOpen(finding: Finding): boolean {
  return finding.status === "open";
}

/** Nobody will act on a settled finding again. */
export function isSettled(finding: Finding): boolean {
  return finding.status === "verified" || finding.status === "waived";
}
