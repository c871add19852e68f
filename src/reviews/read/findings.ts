import { hasKnownSeverity, isBlocking } from "../../tasks/finding";
import type { Review, WrittenFinding } from "../review";
import { candidatesOf } from "./candidates";
import { findingFrom, severityOfCandidate, type Candidate } from "./finding";
import { LineAccount } from "./line-account";
import { bareWords, itemsOf, type Part } from "./outline";
import { repeatFinder, withoutRepeats, type Rated } from "./repeats";
import { setAsideFor } from "./sections";
import { isConfirmed, isUnsettled, reasonAgainst, remediesAmong } from "./set-aside";
import { nonBlocking, rankOf } from "./severities";
import { severityHints } from "./severity-hints";
import { sweepLines } from "./sweep-lines";

export type Account = Pick<Review, "findings" | "setAside" | "unread">;

/** Accounts for all that looks like a finding: it is read, set aside for a reason, or unread. */
export function findingsIn(text: string, outline: Part[]): Account {
  const parts = withEnglishCritiques(text, outline);
  const isLaterRound =
    /\b(?:re-?review|re-?check|previously (?:identified|flagged)|(?:round|iteration)\W{0,4}[2-9])/i.test(
      text.slice(0, 1500),
    );
  const { candidates, sections } = candidatesOf(text, parts, isLaterRound);
  const ledger = new LineAccount(text);
  const hints = severityHints(text, candidates);
  const rated: Rated[] = [];
  const unrated: Candidate[] = [];
  const isSetOut = candidates.some(
    (one) => one.shape === "heading" && severityOfCandidate(text, one),
  );
  const remedies = remediesAmong(candidates);
  for (const candidate of candidates) {
    const own = severityOfCandidate(text, candidate);
    const severity = own && hasKnownSeverity({ severity: own }) ? own : (hints(candidate) ?? own);
    const heading = candidate.section.title ?? "";
    const reason = remedies.has(candidate)
      ? setAsideFor.remedy
      : isLaterRound && isConfirmed(text, candidate)
        ? setAsideFor.resolved
        : reasonAgainst(text, candidate, severity);
    if (reason) {
      if (severity)
        ledger.setAside(
          candidate,
          reason,
          reason === setAsideFor.resolved ? candidate.title.words : undefined,
        );
    } else if (!severity) unrated.push(candidate);
    else if (severity === nonBlocking)
      ledger.leaveUnread(candidate, "it is called non-blocking, and has no severity", false);
    else if (isUnsettled(text, candidate))
      ledger.leaveUnread(
        candidate,
        "it is not clear whether this earlier finding is still open",
        rankOf(severity) < 2,
      );
    else
      rated.push({
        ...findingFrom(text, candidate, severity),
        isRecap:
          !candidate.label &&
          (candidate.section.kind === "recap" ||
            (isSetOut && candidate.shape !== "heading" && /^(?:key|top|main) /i.test(heading))),
      });
  }
  const described = unrated
    .filter(({ shape, fields }) => shape === "heading" && fields.some(({ name }) => name))
    .map((candidate) => findingFrom(text, candidate, ""));
  const { findings, repeats, strays } = withoutRepeats(rated, described);
  for (const one of repeats) ledger.setAside(one, setAsideFor.repeat);
  const blocks = findings.some(({ finding }) => isBlocking(finding));
  // A list of actions has its own words, but cannot repeat more findings than there are.
  const spare = findings.length - repeats.filter(({ isRecap }) => isRecap).length;
  const ranks = new Set(findings.map(({ finding }) => rankOf(finding.severity)));
  for (const one of strays) {
    const isNew = isBlocking(one.finding)
      ? !blocks
      : one.shape === "row" && !ranks.has(rankOf(one.finding.severity));
    if (isNew || strays.length > spare)
      ledger.leaveUnread(
        one,
        `it is rated ${one.finding.severity}, and repeats no finding that was read`,
        isBlocking(one.finding),
      );
    else ledger.setAside(one, setAsideFor.repeat);
  }
  const isRead = repeatFinder(findings);
  const starts = new Set(findings.map(({ from }) => from));
  const hasNumberedHeadings = findings.some(
    ({ shape, finding }) => shape === "heading" && finding.id,
  );
  for (const candidate of unrated) {
    const { section, isItem, shape, title } = candidate;
    const isAmongFindings =
      section.kind === "findings" ||
      (section.kind === "plain" &&
        shape === "heading" &&
        (hasNumberedHeadings ||
          (findings.length === 0 && candidate.fields.some(({ name }) => name === "description"))));
    if (!isItem || !isAmongFindings || section.isFixed || title.fixed || starts.has(candidate.from))
      continue;
    if (
      isRead({
        ...candidate,
        finding: { id: title.id ?? "", severity: "", status: "", title: title.words },
      })
    )
      ledger.setAside(candidate, setAsideFor.repeat);
    else ledger.leaveUnread(candidate, "it stands among findings, and has no severity", true);
  }
  sweepLines(parts, sections, findings, ledger);
  return { findings: withRecommendations(numbered(findings), parts), ...ledger.inOrder() };
}

/** "Critique" is a severity in French, and in English only a concern. */
function withEnglishCritiques(text: string, parts: Part[]): Part[] {
  if (!/\bthe\b/i.test(text) || / (?:le|la|les|des|du|une|est|dans) /.test(text)) return parts;
  return parts.map((part) => ({
    ...part,
    title: part.title
      .replace(/^(\P{L}*)Critique(?= #?\d)/u, "$1Concern")
      .replace(/^(\P{L}*)Critiques?\b/u, "$1Concerns"),
  }));
}

/** Gives each finding an id of its own, so that a command can name it. */
function numbered(found: WrittenFinding[]): WrittenFinding[] {
  const written = new Set(found.map(({ finding }) => finding.id));
  const used = new Set<string>();
  return found.map((one, at) => {
    let id = one.finding.id || String(at + 1);
    while (used.has(id) || (id !== one.finding.id && written.has(id))) id += `-${at + 1}`;
    used.add(id);
    return { ...one, finding: { ...one.finding, id } };
  });
}

/** Some reviews keep their fixes in a closing list: `Fix D2: …`. */
function withRecommendations(found: WrittenFinding[], parts: Part[]): WrittenFinding[] {
  const fixes = new Map<string, string>();
  const lists = parts.filter(({ title }) =>
    /^(?:final )?recommendations?\b/i.test(bareWords(title)),
  );
  for (const item of lists.flatMap(itemsOf)) {
    const [, lead = "", fix = ""] = /^([^:]{1,80}): (.+)/.exec(item) ?? [];
    for (const id of lead.match(/[A-Z][\w-]{0,78}\d/g) ?? []) fixes.set(id, fix);
  }
  return found.map((one) => ({
    ...one,
    finding: { ...one.finding, fix: one.finding.fix ?? fixes.get(one.finding.id) },
  }));
}
