import { listOf } from "../../wording/phrases";
import type { Review } from "../review";
import { checkEvidence, withDowngrade, type CheckedFinding } from "./check-finding";
import { CitedFiles, type EvidenceSource } from "./cited-files";
import { dismissalProblems } from "./dismissals";
import { judge, type Judgement } from "./judge";
import { problemsOf, type Problem } from "./rules";

export interface CheckedReview extends Judgement {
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
  let findings = await checkAll(review, files);
  const elsewhere = whyElsewhere(review, findings);
  if (elsewhere)
    findings = await checkAll(
      review,
      new CitedFiles({ ...source, commit, isElsewhere: true }),
      true,
    );
  const judgement = judge(review, findings, elsewhere);
  const problems = [
    ...problemsOf(review, findings, judgement),
    ...(await dismissalProblems(review, files)),
  ];
  if (recorded && !commit) {
    const message = `The repository has no commit ${recorded}, so its files were read as they are now.`;
    problems.push({ level: "warning", rule: "commit", message });
  }
  return {
    ...judgement,
    findings,
    problems,
    commit,
  };
}

async function checkAll(
  { findings }: Review,
  files: CitedFiles,
  isElsewhere = false,
): Promise<CheckedFinding[]> {
  const checked: CheckedFinding[] = [];
  for (const { finding, citations } of findings)
    checked.push(withDowngrade(await checkEvidence(files, finding, citations), { isElsewhere }));
  return checked;
}

/** One invented file is a reviewer's slip. When every cited file is missing, the slip is ours. */
function whyElsewhere({ plan }: Review, findings: readonly CheckedFinding[]): string | undefined {
  const cited = findings
    .flatMap(({ citations }) => citations)
    .filter(({ outcome }) => outcome !== "outside");
  // A plan names files that are yet to be written.
  const paths = [...new Set(cited.flatMap(({ path, line }) => (plan && !line ? [] : path)))];
  const isPlain =
    (paths.length > 1 || cited.filter(({ line }) => line).length > 2) &&
    cited.every(({ outcome }) => outcome === "no-file");
  return isPlain
    ? `No cited file is here (${listOf(paths, 2)}), so this is the wrong repository, or the reviewed document is missing.`
    : undefined;
}

/** What a CI gate asks. When strict, a warning fails too. */
export function passes({ verdict, problems }: CheckedReview, strict = false): boolean {
  return verdict === "PASS" && problems.every(({ level }) => level === "warning" && !strict);
}
