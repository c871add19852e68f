import type { Span } from "../../markdown/edits";
import { isBlocking, isSevere } from "../../tasks/finding";
import type { WrittenFinding } from "../review";
import { fieldNamed } from "./fields";
import { LineAccount } from "./line-account";
import { labelOn } from "./line-labels";
import { hasContent, saysNone, saysNothing, spanOf, type Part } from "./outline";
import { namesSection, sectionSeverity, type Section } from "./sections";
import { rankOf } from "./severities";
import { mentionsFixed } from "./statuses";
import { readTitle } from "./titles";
import { totalsChecker } from "./totals";

const severe = "critical|blocker|blocking|high|major|must[ -]fix|p0|p1";
/** A severity that is set off as a tag: in capitals, in emphasis, in brackets, in a cell or beside its label. */
const tags = [
  /\b(?:critical|high|major|p0)[ -]severity\b|^#\W{1,8}high[ -]risk\b/i,
  /\b(?:CRITICAL|BLOCKER|HIGH|MAJOR|P0)\b(?!-[A-Za-z])/,
  new RegExp(
    String.raw`(?:[*_[(|>]|\p{Extended_Pictographic}\uFE0F?) ?(?:${severe})(?: (?:severity|priority|risk|issue))?[*_ ]{0,3}[*_\])|<:—–]`,
    "iu",
  ),
];
const field = new RegExp(
  String.raw`\b(?:severity|priority|criticality|risk level)\W{1,12}(?:${severe})\b(?!-)`,
  "iu",
);
/** A heading or an item that opens or closes with a severity. */
const titled = new RegExp(
  String.raw`^[\s>#*+-]*(?:<\w+>){0,3}(?:(?:[A-Z]{1,8}[ -]?)?#?\d[\d.]{0,6})?\W{0,8}(?:${severe})(?![\w-])(?: \([^()]{1,60}\))?\W{0,3}[:—–\])*-]|^[\s>]*#+ (?:.*[\s[(])?(?:critical|blocker|p0)s?\b`,
  "iu",
);
/** The only total that counts in fenced text. */
const scannerTally = /\d \w+ (?:severity )?vulnerabilit|\bvulnerabilities \(\d/i;
const denial = new RegExp(
  String.raw`\b(?:no|0|zero|without|non|not|none of the)\W{1,4}(?:\w+\W{1,3}){0,2}(?:${severe})\b(?:\W{1,4}(?:or |and )?(?:${severe}))*|\b(?:${severe})[\w ]{0,20}\W{1,8}(?:0|none)\b`,
  "giu",
);

/**
 * The net below the reader: whatever the layout, no line that rates something as blocking goes
 * unmentioned. It also holds the findings to the totals that the file states.
 */
export function sweepLines(
  parts: Part[],
  sections: Section[],
  findings: readonly WrittenFinding[],
  ledger: LineAccount,
): void {
  const [inFinding, inAccounted] = [spanFinder(findings), spanFinder(ledger.spans)];
  const hasSevere = findings.some(({ finding }) => isSevere(finding));
  const blocks = findings.some(({ finding }) => isBlocking(finding));
  const ranks = new Set(findings.map(({ finding }) => rankOf(finding.severity)));
  const takeTotals = totalsChecker(findings, ledger);
  parts.forEach((part, at) => {
    const { kind = "plain", isFixed = false, severity } = sections[at] ?? {};
    // A legend cites no code.
    const isSettled =
      isFixed ||
      kind === "resolved" ||
      kind === "notes" ||
      (kind === "legend" && !part.lines.some(({ text }) => /\.\w{1,8}:\d/.test(text)));
    const groupSeverity = severity ?? sectionSeverity(part.title);
    const heading = { ...part.head, text: `# ${part.title}`, kind: "prose" };
    let holdsItems = (parts[at + 1]?.level ?? 0) > part.level;
    for (const line of [...(part.level > 0 && !groupSeverity ? [heading] : []), ...part.lines]) {
      const finding = inFinding(line.from);
      const isAccounted = inAccounted(line.from) !== undefined;
      const isLabelled = labelOn(line.text) !== undefined;
      holdsItems ||= finding !== undefined || isAccounted || isLabelled;
      if (line.kind === "comment" || isLabelled) continue;
      const span = {
        from: line.from,
        to: line === heading ? heading.to : line.from + line.text.trimEnd().length,
      };
      const words = line.text.slice(0, 2000).replace(denial, "");
      const isPlain = field.test(words) || titled.test(words);
      if (finding) {
        if (isBuriedIn(finding, line, isPlain))
          ledger.leaveUnread(span, "it stands inside another finding", true);
        continue;
      }
      if (
        (line.kind !== "code" || scannerTally.test(words)) &&
        kind !== "lookBack" &&
        kind !== "resolved" &&
        takeTotals(span, line.text)
      )
        continue;
      if (isSettled || (kind === "lookBack" && mentionsFixed(words))) continue;
      if (isAccounted && !(kind === "findings" && field.test(words))) continue;
      const listed = severityListedOn(line);
      if (listed && (kind !== "recap" || !ranks.has(rankOf(listed))))
        ledger.leaveUnread(span, "it lists findings in running text", rankOf(listed) < 2);
      // Beside findings that say as much, a mention is only a mention.
      const isNew = isPlain
        ? !blocks || (kind !== "recap" && line.kind !== "code")
        : !hasSevere &&
          line.kind === "prose" &&
          tags.some((tag) => tag.test(words.replace(/`(\[\w+\])`|`[^`]*`/g, "$1")));
      if (isNew)
        ledger.leaveUnread(
          span,
          "it names a blocking severity, and is no finding that was read",
          true,
        );
    }
    const said = part.lines.find((line) => line.kind === "prose" && hasContent(line));
    const isOwed =
      !holdsItems &&
      !isSettled &&
      (kind === "findings" || !hasSevere) &&
      groupSeverity !== undefined;
    // A severity with nothing below it may be meant for the heading beside it.
    const beside = parts[at + 1]?.title ?? "";
    if (
      isOwed &&
      !said &&
      (fieldNamed(beside) ??
        (readTitle(beside).id && !sectionSeverity(beside) && !namesSection(beside))) &&
      !/\d|none/i.test(part.title)
    )
      ledger.leaveUnread(
        part.head,
        "it is not clear what this severity rates",
        rankOf(groupSeverity) < 2,
      );
    if (isOwed && said && !saysNone(part) && !saysNothing(said.text.replace(/[.!] .*/, "")))
      ledger.leaveUnread(
        spanOf(said),
        "it stands under a severity, and is no list of findings",
        rankOf(groupSeverity) < 2,
      );
  });
}

/** As in "**Critical gaps:** a full disk, a lost lock". */
function severityListedOn({ kind, text }: { kind: string; text: string }): string | undefined {
  const [, label, said = ""] =
    /^[-*+ ]{0,4}\*\*([^*:]{1,40}s)(?::\*\*|\*\*:) (.+)/.exec(text) ?? [];
  return label && kind === "prose" && !saysNothing(said) && !/^\W*(?:\d|no\b|none\b)/i.test(said)
    ? sectionSeverity(label)
    : undefined;
}

/** A finding may have swallowed the next, as below a fence that was left open. */
function isBuriedIn(
  { finding, shape, head, fields }: WrittenFinding,
  line: { from: number; text: string; kind: string },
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
