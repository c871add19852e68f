import type { Span } from "../../markdown/edits";
import type { ScannedLine } from "../../markdown/scan";
import { isBlocking, isSevere } from "../../tasks/finding";
import type { WrittenFinding } from "../review";
import { blockingFormOf, citesLine } from "./blocking-words";
import { fieldNamed } from "./fields";
import { LineAccount } from "./line-account";
import { labelOn } from "./line-labels";
import { hasContent, listMarker, saysNone, saysNothing, spanOf, type Part } from "./outline";
import { sectionSeverity } from "./section-severity";
import { namesSection, type Section } from "./sections";
import { rankOf } from "./severities";
import { mentionsFixed, saysReopened } from "./statuses";
import { readTitle } from "./titles";
import { totalsChecker } from "./totals";

const unmatched = "it names a blocking severity, and is no finding that was read";
/** The only total that counts in fenced text. */
const scannerTally = /\d \w+ (?:severity )?vulnerabilit|\bvulnerabilities \(\d/i;

type SweptLine = Pick<ScannedLine, "from" | "text" | "kind">;

/**
 * The net below the reader: whatever the layout, no line that rates something as blocking goes
 * unmentioned. It also holds the findings to the totals that the file states. Where a signal lists
 * the findings, the sentences around it rate nothing.
 */
export function sweepLines(
  parts: Part[],
  sections: Section[],
  findings: readonly WrittenFinding[],
  ledger: LineAccount,
  hasSignal: boolean,
): void {
  const [inFinding, inAccounted] = [spanFinder(findings), spanFinder(ledger.spans)];
  const hasSevere = findings.some(({ finding }) => isSevere(finding));
  const blocks = findings.some(({ finding }) => isBlocking(finding));
  const hasFixed = findings.some(isFixedBlocker);
  const ranks = new Set(findings.map(({ finding }) => rankOf(finding.severity)));
  const takeTotals = totalsChecker(findings, ledger);
  parts.forEach((part, at) => {
    const { kind = "plain", isFixed = false, severity } = sections[at] ?? {};
    // A legend cites no code.
    const isSettled =
      isFixed ||
      kind === "resolved" ||
      kind === "notes" ||
      (kind === "legend" && !part.lines.some(({ text }) => citesLine(text)));
    const looksBack = kind === "lookBack" || kind === "resolved";
    const groupSeverity = severity ?? sectionSeverity(part.title);
    const heading: SweptLine = { from: part.head.from, text: `# ${part.title}`, kind: "prose" };
    let holdsItems = (parts[at + 1]?.level ?? 0) > part.level;
    for (const line of [...(part.level > 0 && !groupSeverity ? [heading] : []), ...part.lines]) {
      const { from, text } = line;
      const finding = inFinding(from);
      const isAccounted = inAccounted(from) !== undefined;
      const label = labelOn(text);
      holdsItems ||= finding !== undefined || isAccounted || label !== undefined;
      const span = { from, to: line === heading ? part.head.to : from + text.trimEnd().length };
      const doubt = (reason: string): void => ledger.leaveUnread(span, reason, true);
      if (!blocks && (label === "critical" || label === "high") && finding?.head.from !== from)
        doubt(`it is labelled ${label}, but needs a heading of its own to be read`);
      if (label || (line.kind === "comment" && (hasSignal || blocks))) continue;
      const isRow = text.startsWith("|") && (finding !== undefined || isAccounted);
      const hasRemarks = !hasSignal && !blocks && (line.kind !== "code" || citesLine(text));
      const form = blockingFormOf(text, !hasRemarks ? "none" : isRow ? "telling" : "any");
      const isPlain = form === "field" || form === "title";
      // Beside findings that say as much, a mention is only a mention.
      const isNew =
        !hasSevere || (!blocks && citesLine(text) && (form === "remark" || !mentionsFixed(text)));
      const isClosed = finding
        ? isFixedBlocker(finding)
        : (looksBack || kind === "notes") && (form ?? severity) !== undefined;
      if (
        !blocks &&
        (isClosed || (hasFixed && !finding)) &&
        line.kind === "prose" &&
        saysReopened(text, isClosed)
      )
        doubt("it says that a closed finding is still there");
      if (
        form === "remark" &&
        isNew &&
        !(finding && isSevere(finding.finding)) &&
        !isSettled &&
        !(isAccounted && looksBack)
      )
        doubt(unmatched);
      if (finding) {
        if (isBuriedIn(finding, line, isPlain)) doubt("it stands inside another finding");
        continue;
      }
      if ((line.kind !== "code" || scannerTally.test(text)) && !looksBack && takeTotals(span, text))
        continue;
      if (isSettled || (kind === "lookBack" && mentionsFixed(text))) continue;
      if (isAccounted && !(kind === "findings" && form === "field")) continue;
      const listed = severityListedOn(line);
      if (listed && (kind !== "recap" || !ranks.has(rankOf(listed))))
        ledger.leaveUnread(span, "it lists findings in running text", rankOf(listed) < 2);
      if (
        isPlain
          ? !blocks || (kind !== "recap" && line.kind !== "code")
          : form === "tag" && line.kind !== "code" && isNew
      )
        doubt(unmatched);
    }
    if (groupSeverity && !holdsItems && !isSettled && (kind === "findings" || !hasSevere))
      accountForEmptyGroup(part, parts[at + 1]?.title ?? "", rankOf(groupSeverity) < 2, ledger);
  });
}

function isFixedBlocker({ finding }: WrittenFinding): boolean {
  return isSevere(finding) && finding.status === "addressed";
}

/** A heading that gives a severity owes findings, or a word that there are none. */
function accountForEmptyGroup(
  part: Part,
  beside: string,
  couldBlock: boolean,
  ledger: LineAccount,
): void {
  const said = part.lines.find((line) => line.kind === "prose" && hasContent(line));
  if (said) {
    if (
      !saysNone(part) &&
      !/\(0\b/.test(part.title) &&
      !saysNothing(said.text.replace(listMarker, ""))
    )
      ledger.leaveUnread(
        spanOf(said),
        "it stands under a severity, and is no list of findings",
        couldBlock,
      );
    return;
  }
  // With nothing below it, it may be meant for the heading beside it.
  const isRatable =
    fieldNamed(beside) ??
    (readTitle(beside).id && !sectionSeverity(beside) && !namesSection(beside));
  if (isRatable && !/\d|none/i.test(part.title))
    ledger.leaveUnread(part.head, "it is not clear what this severity rates", couldBlock);
}

/** As in "**Critical gaps:** a full disk, a lost lock". */
function severityListedOn({ kind, text }: SweptLine): string | undefined {
  const [, label, said = ""] =
    /^[-*+ ]{0,4}\*\*([^*:]{1,40}s)(?::\*\*|\*\*:) (.+)/.exec(text) ?? [];
  return label && kind === "prose" && !saysNothing(said) && !/^\W*(?:\d|no\b|none\b)/i.test(said)
    ? sectionSeverity(label)
    : undefined;
}

/** A finding may have swallowed the next, as below a fence that was left open. */
function isBuriedIn(
  { finding, shape, head, fields }: WrittenFinding,
  line: SweptLine,
  ratesAsBlocking: boolean,
): boolean {
  if (
    line.kind === "code" &&
    shape === "heading" &&
    /^#{2,4} (?:\d+\.|[A-Z]+-?\d+:) /.test(line.text)
  )
    return true;
  if (line.from < head.to || !(ratesAsBlocking || /^\W{0,6}severity\W{0,3}:/i.test(line.text)))
    return false;
  const [own, second] = fields.slice(0, 40).filter(({ name }) => name === "severity");
  const isRatedAgain = second?.from === line.from && second.label === own?.label;
  return isRatedAgain || (ratesAsBlocking && !isSevere(finding) && own?.from !== line.from);
}

/** For offsets that only rise. */
function spanFinder<T extends Span>(spans: readonly T[]): (at: number) => T | undefined {
  const sorted = [...spans].sort((a, b) => a.from - b.from);
  let next = 0;
  return (at) => {
    while ((sorted[next]?.to ?? Infinity) <= at) next++;
    return (sorted[next]?.from ?? Infinity) <= at ? sorted[next] : undefined;
  };
}
