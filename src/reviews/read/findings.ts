import { scanLines, type ScannedLine } from "../../markdown/scan";
import { hasKnownSeverity } from "../../tasks/finding";
import type { Review, WrittenFinding } from "../review";
import { candidatesOf } from "./candidates";
import { findingFrom, severityOfCandidate, type Candidate } from "./finding";
import { accountForStrays, accountForUnrated } from "./leftovers";
import { LineAccount } from "./line-account";
import { bareWords, itemsOf, type Part } from "./outline";
import { standingAmong, type RatedCandidate } from "./recaps";
import { withoutRepeats, type Rated } from "./repeats";
import { setAsideFor } from "./sections";
import { isConfirmed, isUnsettled, reasonAgainst, remediesAmong, seemsSound } from "./set-aside";
import { isLesser, nonBlocking, rankOf } from "./severities";
import { severityHints } from "./severity-hints";
import { sweepLines } from "./sweep-lines";

export type Account = Pick<Review, "findings" | "setAside" | "unread">;

/** Accounts for all that looks like a finding: it is read, set aside for a reason, or unread. */
export function findingsIn(text: string, outline: Part[], hasSignal: boolean): Account {
  const parts = withEnglishCritiques(text, outline);
  const isLaterRound =
    /\b(?:re-?review|re-?check|previously (?:identified|flagged)|(?:round|iteration)\W{0,4}[2-9])/i.test(
      text.slice(0, 1500),
    );
  const { candidates, sections } = candidatesOf(text, parts, isLaterRound);
  const ledger = new LineAccount(text);
  const hints = severityHints(text, candidates);
  const read: RatedCandidate[] = [];
  const unrated: Candidate[] = [];
  const remedies = remediesAmong(candidates);
  for (const candidate of candidates) {
    const own = severityOfCandidate(text, candidate);
    const severity = own && hasKnownSeverity({ severity: own }) ? own : (hints(candidate) ?? own);
    const reason =
      isLaterRound && isConfirmed(text, candidate)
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
    else if (remedies.has(candidate))
      ledger.leaveUnread(candidate, "it may only say how to mend a concern above", false);
    else if (isLesser(severity) && !candidate.label && seemsSound(text, candidate))
      ledger.leaveUnread(candidate, "it has a severity, but seems to find no fault", false);
    else if (isUnsettled(text, candidate))
      ledger.leaveUnread(
        candidate,
        "it is not clear whether this earlier finding is still open",
        rankOf(severity) < 2,
      );
    else read.push({ ...candidate, severity });
    if (!reason && severity && isLesser(severity) && isAlsoBlocking(candidate))
      ledger.leaveUnread(candidate, `it is rated ${severity}, and also said to block`, true);
  }
  const standingOf = standingAmong(read);
  const rated = read.map((one): Rated => ({
    ...findingFrom(text, one, one.severity),
    standing: standingOf(one),
  }));
  const described = unrated
    .filter(({ shape, fields }) => shape === "heading" && fields.some(({ name }) => name))
    .map((candidate) => findingFrom(text, candidate, ""));
  const { findings, repeats, strays } = withoutRepeats(rated, described);
  for (const one of repeats) ledger.setAside(one, setAsideFor.repeat);
  // A list of actions has its own words, but cannot repeat more findings than there are.
  const spare = findings.length - repeats.filter(({ standing }) => standing !== "finding").length;
  accountForStrays(strays, findings, spare, ledger);
  accountForUnrated(text, unrated, findings, ledger);
  sweepLines(withPropertiesAsCode(text, parts), sections, findings, ledger, hasSignal);
  return { findings: withRecommendations(numbered(findings), parts), ...ledger.inOrder() };
}

/** Its own severity counts, but its title or a heading such as "Must fix" may contradict that. */
function isAlsoBlocking({ label, title, section }: Candidate): boolean {
  const inTitle = title.severity !== undefined && rankOf(title.severity) < 2;
  return !label && (inTitle || /^must.fix|^block/i.test(section.severity ?? ""));
}

/** A tool may list findings among the note's properties. */
function withPropertiesAsCode(text: string, [first, ...rest]: Part[]): Part[] {
  if (!first) return [];
  const properties = [...scanLines(text.slice(0, first.head.from))].map((line): ScannedLine => ({
    ...line,
    kind: "code",
  }));
  return [{ ...first, lines: [...properties, ...first.lines] }, ...rest];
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
