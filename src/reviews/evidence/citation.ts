import { oneLine } from "../../markdown/escape";
import { clip, count } from "../../wording/phrases";
import type { Place } from "../review";
import type { CitedFile, CitedFiles } from "./cited-files";
import { distance, findQuote, isParaphrase, type LineRange, type SearchableText } from "./quote";

/** Best first. `exists` says that the place is there, and that nothing was quoted from it. */
const outcomes = [
  "holds",
  "moved",
  "exists",
  "unchecked",
  "wrong",
  "no-line",
  "no-file",
  "outside",
] as const;

export type Outcome = (typeof outcomes)[number];

export interface CheckedCitation extends Place {
  outcome: Outcome;
  /** The outcome in words, to follow the place. */
  note: string;
  /** The file that was read, relative to the repository. */
  file?: string;
  /** Where the quote stands now. */
  foundAt?: number;
  /** The cited lines, or those to which the quote has moved. */
  lines: { number: number; text: string }[];
}

type Result = Omit<CheckedCitation, keyof Place>;

const maxLinesShown = 12;

export function fails({ outcome }: CheckedCitation): boolean {
  return outcomes.indexOf(outcome) >= outcomes.indexOf("wrong");
}

export function placeName({ path, line, endLine }: Place): string {
  return line === undefined ? path : `${path}:${line}${endLine ? `-${endLine}` : ""}`;
}

/**
 * `mentions` are fragments that stand near a citation without being its quote. One that is on the
 * cited lines makes the citation hold; one that is not proves nothing.
 */
export async function checkCitation<P extends Place>(
  files: CitedFiles,
  place: P,
  mentions: string[] = [],
): Promise<P & CheckedCitation> {
  const results = (await files.find(place.path)).map((file) => checkIn(file, place, mentions));
  const [best] = results.sort((a, b) => outcomes.indexOf(a.outcome) - outcomes.indexOf(b.outcome));
  if (best && (results.length === 1 || best.outcome !== "exists")) return { ...place, ...best };
  const note = "fits several files, so it was not checked";
  return { ...place, outcome: "unchecked", note, lines: [] };
}

function checkIn(file: CitedFile, place: Place, mentions: string[]): Result {
  switch (file.kind) {
    case "missing":
      return { outcome: "no-file", note: "names a file that does not exist", lines: [] };
    case "outside":
      return {
        outcome: "outside",
        note: "lies outside the repository and was not read",
        lines: [],
      };
    case "unreadable":
      return { outcome: "unchecked", note: `was not checked: ${file.reason}`, lines: [] };
    case "text":
      return { ...checkLines(file.content, place, mentions), file: file.path };
  }
}

function checkLines(content: SearchableText, place: Place, mentions: string[]): Result {
  const { line, quote, isLoose } = place;
  if (line === undefined)
    return { outcome: "exists", note: "exists, with no line cited", lines: [] };
  const cited = { line, endLine: Math.max(line, place.endLine ?? line) };
  const lines = linesIn(content, cited);
  const holds: Result = { outcome: "holds", note: "holds", lines };
  const inFile = line >= 1 && line <= content.lines.length;
  const found = quote === undefined ? undefined : findQuote(content, quote, cited);
  if (found && inFile && distance(found, cited) === 0) return holds;
  if (found) {
    const note = `has moved to line ${found.line}`;
    return { outcome: "moved", note, foundAt: found.line, lines: linesIn(content, found) };
  }
  if (!inFile) {
    const note = `is no line of the file, which has ${count(content.lines.length, "line")}`;
    return { outcome: "no-line", note, lines: [] };
  }
  const sought = `“${clip(oneLine(quote ?? ""), 80)}”`;
  if (quote !== undefined && !isLoose && !isParaphrase(content, quote))
    return { outcome: "wrong", note: `does not contain ${sought}`, lines };
  const shown = lines.map(({ text }) => text).join("\n");
  if (mentions.some((mention) => shown.includes(mention))) return holds;
  return {
    outcome: "exists",
    note: quote ? `exists, though without the very text ${sought}` : "exists, with nothing quoted",
    lines,
  };
}

function linesIn(
  { lines }: SearchableText,
  { line, endLine }: LineRange,
): CheckedCitation["lines"] {
  return lines
    .slice(line - 1, Math.min(endLine, line - 1 + maxLinesShown))
    .map((text, at) => ({ number: line + at, text: clip(text, 300) }));
}
