import { hasField } from "../review";
import { citationsIn } from "./citations";
import { valuesOf, type Candidate } from "./finding";
import { bareWords, leadLength } from "./outline";
import { setAsideFor } from "./sections";
import { isLesser, severitiesIn } from "./severities";
import { mentionsFixed, saysFixed, saysOpen } from "./statuses";

/** Where an item says how it stands: its status, or else its first line. */
function statusText(text: string, { fields, head }: Candidate): string {
  const status = fields.find(({ name }) => name === "status" || name === "resolution")?.value;
  return text.slice(status?.from ?? head.from, status?.to ?? head.to);
}

/** An earlier finding that says nothing of how it stands, or "Resolved (but…)". */
export function isUnsettled(text: string, candidate: Candidate): boolean {
  const { label, section } = candidate;
  if (label) return false;
  const status = statusText(text, candidate);
  return section.kind === "resolved"
    ? /^\W{0,4}(?:resolved|fixed)\W{0,3}\(/i.test(status)
    : section.kind === "lookBack" && !saysOpen(status);
}

/** A later round may put an earlier finding as a heading, and answer it with "PASS." */
export function isConfirmed(text: string, { shape, label, fields, head, to }: Candidate): boolean {
  if (shape !== "heading" || label || hasField({ fields }, "status")) return false;
  const said = text.slice(head.to, to).trim();
  return (
    /^\W{0,6}(?:PASS|FIXED|RESOLVED)\**\./.test(said) &&
    !said.split("\n").some(saysOpen) &&
    severitiesIn(said).length === 0
  );
}

/** Why it is no finding, if it is none. */
export function reasonAgainst(
  text: string,
  candidate: Candidate,
  severity: string | undefined,
): string | undefined {
  const { section, label, title, fields, head, from, to } = candidate;
  if (label) return label === "no finding" ? setAsideFor.labelled : undefined;
  const line = text.slice(head.from, Math.min(head.to, head.from + leadLength));
  const rating = fields.find(({ name }) => name === "severity")?.value;
  const status = hasField(candidate, "status") ? statusText(text, candidate) : undefined;
  const hasPlace = (): boolean => citationsIn(text, { from, to }, false).length > 0;
  if (
    rating &&
    /^\W*(?:n\/a|not an? (?:bug|issue|finding|vuln|problem|concern|defect)|no issue|ok\b|pass|none\W*$)/i.test(
      text.slice(rating.from, rating.to),
    )
  )
    return setAsideFor.passed;
  switch (section.kind) {
    case "notes":
      // Our own notes list only what changed there, but another reviewer's findings may stand there too.
      if (/^since round/i.test(section.title ?? "") && !/^- (?:New|Still there|Fixed): /.test(line))
        return undefined;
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
      if (withdrawn.test(line)) return setAsideFor.withdrawn;
      if (/\[RESOLVED\]/.test(line) && candidate.shape === "paragraph") return setAsideFor.resolved;
      return isPassedCheck(text, candidate, line, severity) ? setAsideFor.passed : undefined;
  }
}

const withdrawn =
  /[[(—–] ?\**(?:WITHDRAWN|RETRACTED|NOT A BUG|FALSE POSITIVE)(?:[*.]*$|[\])]| - [^\]]{1,30}\])/;

function isPassedCheck(
  text: string,
  candidate: Candidate,
  line: string,
  severity: string | undefined,
): boolean {
  const { shape, section, title } = candidate;
  if (severity && isLesser(severity) && isMarkedSound(text, candidate)) return true;
  if (hasField(candidate, "severity")) return false;
  if (shape === "heading" && /[→—[] ?\**(?:PASS(?:ED)?|POSITIVE|OK)\W*$|^#+ \W*PASS:/.test(line))
    return true;
  if (section.kind === "passed") return !title.severity;
  return (
    !severity &&
    shape !== "row" &&
    /^[-*+#\d.) ]*(?:✅|✓|\[x\])|\[PASS\]|(?:\*\*PASS\*\*|✅)$/.test(line)
  );
}

/** Where "Concerns" are rated one by one, the "Suggestions" after them say how to mend those. */
export function remediesAmong(candidates: readonly Candidate[]): Set<Candidate> {
  const first = candidates.findIndex(
    ({ section, title }) => title.severity && /^concerns/i.test(section.title ?? ""),
  );
  return new Set(
    candidates.filter(
      ({ section, title, label, fields }, at) =>
        first >= 0 &&
        at > first &&
        /^suggestions:?$/i.test(section.title ?? "") &&
        !(title.severity ?? label) &&
        !hasField({ fields }, "severity"),
    ),
  );
}

const praise =
  /^(?:good|excellent|clean|proper) |\b(?:is|are) (?:\w+ly )?(?:correct|appropriate|safe|clean|sound|fine|well[ -]\w+)\b|\b(?:correctly|properly) \w+|^no .* (?:detected|found)$|[—–-] correct\b/i;
const noFault =
  /\b(?:no (?:issues?|problem)[.)]|not a (?:bug|defect|finding)[.),]|no (?:action|change|fix)(?: is)? (?:needed|required)|no action\.|verified safe)/i;
const reservation = /\b(?:but|however|not(?! a )|should|consider|unless|only|missing)\b|n['’]t\b/i;

/** Reviewers list what they checked and found sound among their lesser findings. */
export function seemsSound(text: string, candidate: Candidate): boolean {
  const { title, head, from, to } = candidate;
  const fixes = valuesOf(text, candidate, "fix");
  if (fixes.some((fix) => !/^\W*(?:no|none|n\/a)\b/i.test(fix))) return false;
  const lead = bareWords(/^\*\*(.{12,}?)\*\*/.exec(title.words)?.[1] ?? title.words);
  const isTicked =
    /^#+ ✅/.test(text.slice(from, head.to)) &&
    valuesOf(text, candidate, "description").length === 0 &&
    !mentionsFixed(text.slice(from, to));
  return (
    isTicked ||
    (lead.length < 100 && praise.test(lead) && !reservation.test(lead)) ||
    noFault.test(text.slice(Math.max(from, to - 90), to)) ||
    valuesOf(text, candidate, "description").some((said) => /^none\b/i.test(said))
  );
}

/** As in "Severity: Info (positive)" and "Status: Secure". */
function isMarkedSound(text: string, candidate: Candidate): boolean {
  return (
    /\bpositive finding/i.test(candidate.title.words) ||
    valuesOf(text, candidate, "severity").some(
      (said) => /^.{0,30}\b(?:[Pp]ositive|PASS)\b/.test(said) && !/false/i.test(said),
    ) ||
    valuesOf(text, candidate, "status").some(
      (said) =>
        /^\W*(?:secure|good|pass|ok|verified correct)\b/i.test(said) && !reservation.test(said),
    )
  );
}
