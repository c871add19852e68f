import type { Review, Verdict } from "../review";
import { checkEvidence, withDowngrade, type CheckedFinding } from "./check-finding";
import { CitedFiles, type EvidenceSource } from "./cited-files";
import { dismissalProblems } from "./dismissals";
import { problemsOf, verdictFrom, type Problem } from "./rules";

export interface CheckedReview {
  /** What follows from the findings that survive. */
  verdict: Verdict;
  /** In the order of the review's findings. */
  findings: CheckedFinding[];
  problems: Problem[];
  /** The commit that was read, if any. */
  commit?: string;
}

/** Reads at the source's commit, or else at the one that the review records. */
export async function checkReview(review: Review, source: EvidenceSource): Promise<CheckedReview> {
  const recorded = source.commit === undefined && source.repository ? review.commit : undefined;
  const commit = recorded ? await source.repository?.findCommit(recorded) : source.commit;
  const files = new CitedFiles({ ...source, commit });
  const findings: CheckedFinding[] = [];
  for (const { finding, citations } of review.findings) {
    findings.push(withDowngrade(await checkEvidence(files, finding, citations)));
  }
  const problems = [...problemsOf(review, findings), ...(await dismissalProblems(review, files))];
  if (recorded && !commit) {
    const message = `The repository has no commit ${recorded}, so its files were read as they are now.`;
    problems.push({ level: "warning", rule: "commit", message });
  }
  return {
    verdict: verdictFrom(findings.map(({ finding }) => finding)),
    findings,
    problems,
    commit,
  };
}

/** What a CI gate asks. When strict, a warning fails too. */
export function passes({ verdict, problems }: CheckedReview, strict = false): boolean {
  return verdict === "PASS" && problems.every(({ level }) => level === "warning" && !strict);
}
