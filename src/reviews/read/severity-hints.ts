import { severityOfCandidate, type Candidate } from "./finding";
import { byLetter, colourIn, knownSeverityIn } from "./severities";

const letterOf = ({ title }: Candidate): string =>
  /^([A-Z]|NC)-?\d+$/.exec(title.id ?? "")?.[1] ?? "";

/** A line that only opens with a severity, or gives it as a risk, an impact or a table's row. */
const looseRating =
  /^[^\p{L}\n]{0,12}(?:(?:severity|priority|risk|impact|rating|level)(?:[*_ ]{0,3}[:|]|\*\* | [—–-] )(.{1,40})|(\*\*\w+\*\*)(?: [·|—–]|$))/gimu;

/** A finding with no severity of its own may have one in a summary's row, in its id, in its body or as a coloured dot. */
export function severityHints(
  text: string,
  candidates: readonly Candidate[],
): (candidate: Candidate) => string | undefined {
  const rows = candidates.filter(({ shape, title }) => shape === "row" && title.id);
  const byId = new Map(rows.map((row) => [row.title.id, severityOfCandidate(text, row)]));
  // A section may have the number of a finding, which then has its own severity.
  for (const one of candidates)
    if (one.shape === "heading" && severityOfCandidate(text, one)) byId.delete(one.title.id);
  const letters = new Set(candidates.map(letterOf));
  // "M1" may be a milestone, so it takes a dash or a second letter of the scale.
  const onScale = ["H", "M", "L"].filter((letter) => letters.has(letter)).length;
  // "P1" may number a problem, but numbers neither start at 0 nor come twice.
  const priorities = candidates.flatMap(({ title }) => /^P[0-4]$/.exec(title.id ?? "") ?? []);
  const usesPriorities = priorities.includes("P0") || new Set(priorities).size < priorities.length;
  return (candidate) => {
    const { shape, title, head, section, isItem, to } = candidate;
    const { id } = title;
    const isAmong = section.kind === "findings";
    if (section.kind === "recap" || !isItem || (shape !== "heading" && !isAmong)) return undefined;
    const body = shape === "heading" ? text.slice(head.to, to) : "";
    const inBody = [...body.matchAll(looseRating)].map(([, value, badge]) =>
      knownSeverityIn(value ?? badge ?? ""),
    );
    return (
      (id && (/\D/.test(id) || isAmong) && shape === "heading" ? byId.get(id) : undefined) ??
      inBody.find((word) => word && !/^(?:none|note|error)$/i.test(word)) ??
      (onScale > (id?.includes("-") ? 0 : 1) ? byLetter[letterOf(candidate)] : undefined) ??
      (usesPriorities ? /^P[0-4]$/.exec(id ?? "")?.[0] : undefined) ??
      colourIn(text.slice(head.from, head.to))
    );
  };
}
