import { hasKnownSeverity, isBlocking } from "../../tasks/finding";
import type { Review, WrittenFinding } from "../review";
import { candidatesOf } from "./candidates";
import { citationsIn } from "./citations";
import { findingFrom, severityOfCandidate, type Candidate } from "./finding";
import { LineAccount } from "./line-account";
import { bareWords, itemsOf, leadLength, type Part } from "./outline";
import { repeatFinder, withoutRepeats, type Rated } from "./repeats";
import { setAsideFor } from "./sections";
import { colourIn, rankOf } from "./severities";
import { saysFixed, saysOpen } from "./statuses";
import { sweepLines } from "./sweep-lines";

export type Account = Pick<Review, "findings" | "setAside" | "unread">;

/** Accounts for all that looks like a finding: it is read, set aside for a reason, or unread. */
export function findingsIn(text: string, parts: Part[]): Account {
  const isLaterRound = /\b(?:re-?review|re-?check|(?:round|iteration)\W{0,4}[2-9])/i.test(
    text.slice(0, 1500),
  );
  const { candidates, sections } = candidatesOf(text, parts, isLaterRound);
  const ledger = new LineAccount(text);
  const hints = severityHints(text, candidates);
  const rated: Rated[] = [];
  const unrated: Candidate[] = [];
  for (const candidate of candidates) {
    const own = severityOfCandidate(text, candidate);
    const severity = own && hasKnownSeverity({ severity: own }) ? own : (hints(candidate) ?? own);
    const reason = reasonAgainst(text, candidate, severity);
    if (reason) {
      if (severity)
        ledger.setAside(
          candidate,
          reason,
          reason === setAsideFor.resolved ? candidate.title.words : undefined,
        );
    } else if (!severity) unrated.push(candidate);
    else if (isUnsettled(text, candidate))
      ledger.leaveUnread(
        candidate,
        "it is not clear whether this earlier finding is still open",
        rankOf(severity) < 2,
      );
    else
      rated.push({
        ...findingFrom(text, candidate, severity),
        isRecap: candidate.section.kind === "recap" && !candidate.label,
      });
  }
  const { findings, repeats, strays } = withoutRepeats(rated);
  for (const one of repeats) ledger.setAside(one, setAsideFor.repeat);
  const blocks = findings.some(({ finding }) => isBlocking(finding));
  for (const one of strays) {
    if (isBlocking(one.finding) && !blocks)
      ledger.leaveUnread(
        one,
        `it is rated ${one.finding.severity}, and repeats no finding that was read`,
        true,
      );
    else ledger.setAside(one, setAsideFor.repeat);
  }
  const isRead = repeatFinder(findings);
  const hasNumberedHeadings = findings.some(
    ({ shape, finding }) => shape === "heading" && finding.id,
  );
  for (const candidate of unrated) {
    const { section, isItem, shape, title } = candidate;
    const isAmongFindings =
      section.kind === "findings" ||
      (section.kind === "plain" && shape === "heading" && hasNumberedHeadings);
    if (!isItem || !isAmongFindings || section.isFixed || title.fixed) continue;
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

/** Where an item says how it stands: its status, or else its first line. */
function statusText(text: string, { fields, head }: Candidate): string {
  const status = fields.find(({ name }) => name === "status" || name === "resolution")?.value;
  return text.slice(status?.from ?? head.from, status?.to ?? head.to);
}

/** An earlier finding that says nothing of how it stands, or "Resolved (but…)". */
function isUnsettled(text: string, candidate: Candidate): boolean {
  const { label, section } = candidate;
  if (label) return false;
  const status = statusText(text, candidate);
  return section.kind === "resolved"
    ? /^\W{0,4}(?:resolved|fixed)\W{0,3}\(/i.test(status)
    : section.kind === "lookBack" && !saysOpen(status);
}

function reasonAgainst(
  text: string,
  candidate: Candidate,
  severity: string | undefined,
): string | undefined {
  const { section, label, title, fields, head, from, to } = candidate;
  if (label) return label === "no finding" ? setAsideFor.labelled : undefined;
  const line = text.slice(head.from, Math.min(head.to, head.from + leadLength));
  const rating = fields.find(({ name }) => name === "severity")?.value;
  const status = fields.some(({ name }) => name === "status")
    ? statusText(text, candidate)
    : undefined;
  const hasPlace = (): boolean => citationsIn(text, { from, to }, false).length > 0;
  if (rating && /^\W*(?:n\/a|not a|no issue|ok\b|pass)/i.test(text.slice(rating.from, rating.to)))
    return setAsideFor.passed;
  switch (section.kind) {
    case "notes":
      return rating && fields.length > 1 ? undefined : setAsideFor.notes;
    case "legend":
      return (rating && candidate.shape !== "row") || hasPlace() ? undefined : setAsideFor.legend;
    case "resolved":
      return (
        status
          ? saysOpen(status)
          : /\b(?:still open|unresolved|not (?:yet )?(?:fixed|resolved)|partial)/i.test(line)
      )
        ? undefined
        : setAsideFor.resolved;
    case "lookBack":
      return title.fixed ||
        (status
          ? saysFixed(status)
          : /✅|\b(?:FIXED|RESOLVED)\b/.test(line) && !/\b(?:NOT|PARTIAL\w*) /i.test(line))
        ? setAsideFor.resolved
        : undefined;
    default:
      if (/\[RESOLVED\]/.test(line) && candidate.shape === "paragraph") return setAsideFor.resolved;
      if (severity && rankOf(severity) < 2 && (rating ?? title.severity)) return undefined;
      return (section.kind === "passed" && !rating) ||
        (candidate.shape !== "row" &&
          /^[-*+#\d.) ]*(?:✅|✓|\[x\])|\[PASS\]|\*\*PASS\*\*$/.test(line) &&
          !severity)
        ? setAsideFor.passed
        : undefined;
  }
}

/** A heading with no severity of its own may have one in a summary's row, in its id or as a coloured dot. */
function severityHints(
  text: string,
  candidates: readonly Candidate[],
): (candidate: Candidate) => string | undefined {
  const rows = candidates.filter(({ shape, title }) => shape === "row" && title.id);
  const byId = new Map(rows.map((row) => [row.title.id, severityOfCandidate(text, row)]));
  const letters = new Set(
    candidates.flatMap(
      ({ shape, title }) =>
        (shape === "heading" && /^([A-Z])-\d+$/.exec(title.id ?? "")?.[1]) || [],
    ),
  );
  const usesLetters = ["H", "M", "L"].some((letter) => letters.has(letter));
  const byLetter: Record<string, string> = {
    C: "critical",
    H: "high",
    M: "medium",
    L: "low",
    I: "info",
  };
  return ({ shape, title: { id }, head, section }) => {
    if (shape !== "heading" || section.kind === "recap") return undefined;
    const listed = id && (/\D/.test(id) || section.kind === "findings") ? byId.get(id) : undefined;
    const lettered = usesLetters ? byLetter[/^([A-Z])-\d/.exec(id ?? "")?.[1] ?? ""] : undefined;
    return (
      listed ??
      lettered ??
      (id || section.kind === "findings" ? colourIn(text.slice(head.from, head.to)) : undefined)
    );
  };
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
