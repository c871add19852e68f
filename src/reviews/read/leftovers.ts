import { hasKnownSeverity, isBlocking, isOpen } from "../../tasks/finding";
import { hasField, type WrittenFinding } from "../review";
import { type Candidate } from "./finding";
import type { LineAccount } from "./line-account";
import { repeatFinder, type Rated } from "./repeats";
import { setAsideFor } from "./sections";
import { rankOf } from "./severities";

/** Rated items of a summary that match no finding. Up to `spare` of them may be findings in other words. */
export function accountForStrays(
  strays: readonly Rated[],
  findings: readonly WrittenFinding[],
  spare: number,
  ledger: LineAccount,
): void {
  const blocks = findings.some(({ finding }) => isBlocking(finding));
  const ranks = new Set(findings.map(({ finding }) => rankOf(finding.severity)));
  for (const one of strays) {
    const { finding, shape, standing } = one;
    const isNew = isBlocking(finding)
      ? !blocks
      : shape === "row" && !ranks.has(rankOf(finding.severity));
    if (isNew || standing === "mention" || strays.length > spare)
      ledger.leaveUnread(
        one,
        `it is rated ${finding.severity}, and repeats no finding that was read`,
        isBlocking(finding) || (isOpen(finding) && !hasKnownSeverity(finding)),
      );
    else ledger.setAside(one, setAsideFor.repeat);
  }
}

/** Items with no severity that stand where findings do, or have a finding's fields. */
export function accountForUnrated(
  text: string,
  unrated: readonly Candidate[],
  findings: readonly WrittenFinding[],
  ledger: LineAccount,
): void {
  const isRead = repeatFinder(findings);
  const starts = new Set(findings.map(({ from }) => from));
  const hasNumberedHeadings = findings.some(
    ({ shape, finding }) => shape === "heading" && finding.id,
  );
  for (const candidate of unrated) {
    const { section, isItem, shape, title, head } = candidate;
    const isLikeOne =
      section.kind === "plain" &&
      shape === "heading" &&
      (hasNumberedHeadings || (findings.length === 0 && hasField(candidate, "description")));
    const isAmongFindings =
      (isItem && section.kind === "findings") ||
      isLikeOne ||
      (shape !== "row" && hasField(candidate, "severity"));
    const isTicked =
      shape === "heading" && /✅(?: \(?[\w ]{0,12}\)?)?$/.test(text.slice(head.from, head.to));
    if (
      !isAmongFindings ||
      isTicked ||
      section.isFixed ||
      title.fixed ||
      starts.has(candidate.from)
    )
      continue;
    const finding = { id: title.id ?? "", severity: "", status: "", title: title.words };
    if (isRead({ shape, finding })) ledger.setAside(candidate, setAsideFor.repeat);
    else ledger.leaveUnread(candidate, "it stands among findings, and has no severity", true);
  }
}
