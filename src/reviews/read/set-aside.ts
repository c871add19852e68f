import { citationsIn } from "./citations";
import type { Candidate } from "./finding";
import { leadLength } from "./outline";
import { setAsideFor } from "./sections";
import { rankOf, severitiesIn } from "./severities";
import { saysFixed, saysOpen } from "./statuses";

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
  if (shape !== "heading" || label || fields.some(({ name }) => name === "status")) return false;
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
  const status = fields.some(({ name }) => name === "status")
    ? statusText(text, candidate)
    : undefined;
  const hasPlace = (): boolean => citationsIn(text, { from, to }, false).length > 0;
  if (
    rating &&
    /^\W*(?:n\/a|not a|no issue|ok\b|pass|none\W*$)/i.test(text.slice(rating.from, rating.to))
  )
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
      if (
        candidate.shape === "heading" &&
        /[→—[] ?\**(?:PASS(?:ED)?|POSITIVE|OK)\W*$/.test(line) &&
        !rating
      )
        return setAsideFor.passed;
      if (severity && rankOf(severity) < 2 && (rating ?? title.severity)) return undefined;
      return (section.kind === "passed" && !rating) ||
        (candidate.shape !== "row" &&
          /^[-*+#\d.) ]*(?:✅|✓|\[x\])|\[PASS\]|(?:\*\*PASS\*\*|✅)$/.test(line) &&
          !severity)
        ? setAsideFor.passed
        : undefined;
  }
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
        !fields.some(({ name }) => name === "severity"),
    ),
  );
}
