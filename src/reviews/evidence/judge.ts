import { falsePositive, hasKnownSeverity, isBlocking, isOpen, isSevere } from "../../tasks/finding";
import { listOf } from "../../wording/phrases";
import { hasField, type CheckedVerdict, type Review } from "../review";
import type { CheckedFinding } from "./check-finding";
import { fails } from "./citation";

export interface Judgement {
  verdict: CheckedVerdict;
  /** Why it is undecided, or why a stated FAIL passes. Each is a sentence. */
  reasons: string[];
}

/** `elsewhere` says why the repository is plainly the wrong one. */
export function judge(
  review: Review,
  checked: readonly CheckedFinding[],
  elsewhere?: string,
): Judgement {
  if (checked.some(({ finding, isInDoubt }) => isBlocking(finding) && !isInDoubt))
    return { verdict: "FAIL", reasons: [] };
  const idsOf = (some: readonly CheckedFinding[]): string =>
    listOf(
      some.map(({ finding }) => finding.id),
      6,
    );
  const doubted = checked.filter(({ isInDoubt }) => isInDoubt);
  const lowered = checked.filter(({ downgrade }) => downgrade);
  const uncited = lowered.filter(({ citations }) => !citations.some(fails));
  const unquoted = lowered.filter(({ citations }) =>
    citations.some(({ outcome }) => outcome === "wrong"),
  );
  const signalled = review.signal?.issues.filter(isSevere).map(({ id }) => id) ?? [];
  const unrated = checked.filter(({ finding }) => isOpen(finding) && !hasKnownSeverity(finding));
  const unread = review.unread
    .filter(({ couldBlock }) => couldBlock)
    .map(({ line }) => String(line));
  const stated = review.verdict;
  const isForeign = !keepsOurRules(review);
  const wasNeverSevere = lowered.length === 0 && !checked.some(({ finding }) => isSevere(finding));
  const doubts = [
    review.scanFault !== undefined && `The scan did not finish: ${review.scanFault}`,
    unread.length > 0 &&
      `What was not read could block: ${unread.length > 1 ? "lines" : "line"} ${listOf(unread, 8)}.`,
    unrated.length > 0 && `The severity of ${idsOf(unrated)} is not known.`,
    elsewhere,
    doubted.length > 0 && `The evidence of ${idsOf(doubted)} could not be checked.`,
    stated?.value === "FAIL" &&
      (checked.length === 0 || (isForeign && wasNeverSevere)) &&
      !review.signal &&
      `It states ${stated.word}, and no finding was read that says why.`,
    !stated &&
      checked.length === 0 &&
      review.origin === "review" &&
      "It states no verdict, and no finding with a severity was read.",
    signalled.length > 0 &&
      wasNeverSevere &&
      `Its signal rates ${listOf(signalled, 6)} as blocking.`,
    // The rule on evidence belongs to our format, and the writer of another never heard of it.
    isForeign &&
      uncited.length > 0 &&
      `No line is cited for ${idsOf(uncited)}, so a person must weigh it.`,
    // Nor need what they put after a place be a quote: it may be a fix, or a way to show the fault.
    isForeign &&
      unquoted.length > 0 &&
      `The cited lines of ${idsOf(unquoted)} exist but read otherwise, so a person must weigh it.`,
  ].filter((doubt) => typeof doubt === "string");
  if (doubts.length > 0) return { verdict: "UNDECIDED", reasons: doubts };
  if (stated?.value !== "FAIL") return { verdict: "PASS", reasons: [] };
  const closed = checked.filter(({ finding }) => isSevere(finding));
  const causes = [
    ...lowered.map(
      ({ finding, downgrade }) => `${finding.id} was lowered, because ${downgrade?.reason ?? ""}`,
    ),
    ...closed.map(
      ({ finding }) =>
        `${finding.id} is ${finding.status === falsePositive ? "a " : ""}${finding.status}`,
    ),
  ];
  const why = causes.length > 0 ? listOf(causes, 3) : "none of its findings is critical or high";
  return { verdict: "PASS", reasons: [`It states ${stated.word}, but ${why}.`] };
}

/** Its verdict is the word PASS or FAIL, and its findings have our fields. */
function keepsOurRules({ verdict, findings, signal, plan }: Review): boolean {
  const hasEvidence = findings.some((one) => hasField(one, "evidence"));
  return (
    /^(?:PASS|FAIL)$/i.test(verdict?.word ?? "") && (hasEvidence || (signal ?? plan) !== undefined)
  );
}
