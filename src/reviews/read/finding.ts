import type { Span } from "../../markdown/edits";
import { falsePositive, hasKnownSeverity, type Finding } from "../../tasks/finding";
import type { Citation, Field, FieldName, WrittenFinding } from "../review";
import { citationsIn, quoteAt } from "./citations";
import { withoutLabel, type LineLabel } from "./line-labels";
import { unescapedProse } from "./outline";
import type { Section } from "./sections";
import { knownSeverityIn, nonBlocking, rankOf, severityIn } from "./severities";
import { saysFixed, statusOf } from "./statuses";
import type { Title } from "./titles";

/** What a heading, a paragraph or a row has in common, before it is known to be a finding. */
export interface Candidate extends Span {
  shape: WrittenFinding["shape"];
  head: Span;
  title: Title;
  fields: Field[];
  section: Section;
  /** A paragraph is no item, and takes no severity from its section. */
  isItem: boolean;
  /** What a person has said of its first line. */
  label?: LineLabel;
}

export function valuesOf(text: string, { fields }: Candidate, name: FieldName): string[] {
  return fields
    .filter((field) => field.name === name)
    .map(({ value }) => text.slice(value.from, value.to));
}

/** Undefined when nothing rates it. A word that we do not know is kept. */
export function severityOfCandidate(text: string, candidate: Candidate): string | undefined {
  const { title, section, isItem, label } = candidate;
  const values = valuesOf(text, candidate, "severity");
  const above = isItem ? section.severity : undefined;
  const said = values.map(knownSeverityIn).find(Boolean) ?? title.severity;
  const own = said === nonBlocking && above && rankOf(above) > 1 ? above : said;
  const other = values.map(severityIn).find(Boolean);
  // Below "Blockers", words that we do not know only describe the harm.
  const describes = above && other && rankOf(above) < 2 && !hasKnownSeverity({ severity: other });
  return label ?? own ?? (describes ? above : (other ?? above));
}

/** "False positive: no". A reason may open with the same word, as in "No caller passes null". */
const declines =
  /^[^\p{L}\d✅]*(?:(?:no?|false|(?:very )?unlikely|not a false positive|none|n\/a|ruled out)(?:[,.;*]| [—–-]|$)|$)/iu;

/** Its id is empty when the review gives none. */
export function findingFrom(text: string, candidate: Candidate, severity: string): WrittenFinding {
  const { from, to, shape, head, title, fields } = candidate;
  const valueOf = (name: FieldName): string | undefined =>
    valuesOf(text, candidate, name).map(unescapedProse).join("\n\n") || undefined;

  const citations = citationsOf(text, candidate);
  const lead = shape === "heading" ? text.slice(head.to, fields[0]?.from ?? to) : "";
  const first = citations.find(({ line }) => line !== undefined) ?? citations[0];
  const mark = valueOf("falsePositive");
  const reason = mark && !declines.test(mark) ? mark : undefined;
  const finding: Finding = {
    id: title.id ?? "",
    severity,
    status: reason
      ? falsePositive
      : isAnsweredFixed(text, candidate)
        ? "addressed"
        : statusOf(valueOf("status"), isMarkedFixed(text, candidate)),
    origin: "review",
    title: unescapedProse(withoutLabel(title.words)) || undefined,
    category: valueOf("category")?.replaceAll("`", ""),
    location: valueOf("location")?.replace(/\[[^[\]\n]*\]\(([^\s()]+)\)|`/g, "$1"),
    file: first?.path,
    line: first?.line,
    endLine: first?.endLine,
    description: valueOf("description") ?? (unescapedProse(lead) || undefined),
    expected: valueOf("expected"),
    actual: valueOf("actual"),
    evidence: valueOf("evidence"),
    fix: valueOf("fix"),
    resolution: reason ?? valueOf("resolution"),
  };
  return { from, to, shape, head, fields, citations, finding };
}

/** As in "Fixed? Yes", or a tick in a column of that name. */
function isAnsweredFixed(text: string, { fields }: Candidate): boolean {
  return fields.some(
    ({ label, value }) =>
      /^(?:fixed|resolved)\??$/i.test(label) &&
      /^(?:yes|✅|✅ yes)\.?$/i.test(text.slice(value.from, value.to)),
  );
}

const notApplied =
  /^\W*(?:no|none|not|partial\w*|n\/a|tbd|pending|skipped|deferred|false)\b|^[^\p{L}✅]*$|^❌/iu;

function isMarkedFixed(text: string, candidate: Candidate): boolean {
  const { title, section, fields, from, to } = candidate;
  const isTicked = /^[-*+] \[x\]/i.test(text.slice(from, from + 5));
  return (
    title.fixed ||
    section.isFixed === true ||
    saysFixed(valuesOf(text, candidate, "resolution").join("\n")) ||
    fields.some(
      ({ label, value }) =>
        /^fix \(?applied\)?$/i.test(label) && !notApplied.test(text.slice(value.from, value.to)),
    ) ||
    (isTicked && /^[ \t*-]{0,12}(?:fixed|resolved)\b[*:]/im.test(text.slice(from, to)))
  );
}

const noEvidence: (FieldName | undefined)[] = ["fix", "resolution", "falsePositive"];
/** What our own check wrote is no evidence either. */
const checkLabels = ["Checked", "Downgraded"];

/** A fix may name files that do not exist yet, so it cites nothing. */
function citationsOf(text: string, { from, to, fields }: Candidate): Citation[] {
  const cited = (field: Field): Citation[] =>
    citationsIn(text, field.value, field.name === "location");
  const places = fields.filter(({ name }) => name === "location").flatMap(cited);
  const others = fields.filter(
    ({ name, label }) =>
      name !== "location" && !noEvidence.includes(name) && !checkLabels.includes(label),
  );
  const lead = citationsIn(text, { from, to: fields[0]?.from ?? to }, false);
  const all = [...places, ...lead, ...others.flatMap(cited)];
  // Outside a field, a block of code is as often the fix as the fault.
  for (const one of lead)
    if (/^[^`\n]{0,9}\n\s*```/.test(text.slice(one.to, one.to + 40))) one.isLoose = true;

  // Evidence that is only a fragment quotes the location.
  const evidence = fields.find(({ name }) => name === "evidence")?.value;
  const [only] = all;
  if (evidence && only?.line !== undefined && only.quote === undefined && all.length === 1) {
    const fragment = quoteAt(text.slice(evidence.from, evidence.to));
    [only.quote, only.isLoose] = [fragment?.quote, fragment?.isLoose];
  }
  // A place that the evidence quotes need not be listed again for the location.
  const keyOf = ({ path, line }: Citation): string => `${line ?? ""}:${path}`;
  const quoted = new Set(all.filter(({ quote }) => quote).map(keyOf));
  return all.filter((citation) => citation.quote ?? !quoted.has(keyOf(citation)));
}
