import type { Span } from "../../markdown/edits";
import { oneLine } from "../../markdown/escape";
import { withLineFeeds } from "../../markdown/lines";
import { scanLines } from "../../markdown/scan";
import type { Finding } from "../../tasks/finding";

const severity = "blocker|major|minor|nit";
const id = /\\?\[(F-[0-9a-f]{8})\\?\]/.source;
const place = /(—|\S.{0,400}?)/.source;
const marker = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s+)?/;
const inNote = new RegExp(
  `^${id} \\((${severity}), round (\\d+), (\\w+)\\) ${place} — (?=\\S)`,
  "i",
);
const inHandOff = new RegExp(`^(?:${id} )?${place} \\((${severity})\\) — (?=\\S)`, "i");
const inPrompt = new RegExp(`^${id} ${place} — (?=\\S)`, "i");

/** The severity of a line that states none. */
const unrated = "unrated";

/**
 * One finding in any of a ledger's one-line forms. Nothing in them is escaped, so with more than
 * two arrows the text stays unsplit.
 */
export function readFindingLine(line: string): Finding | undefined {
  const text = oneLine(line).replace(marker, "");
  const note = inNote.exec(text);
  const handOff = note ? null : inHandOff.exec(text);
  const match = note ?? handOff ?? inPrompt.exec(text);
  if (!match) return undefined;
  const where = (note ? note[5] : match[2]) ?? "";
  const claim = text.slice(match[0].length);
  const pieces = claim.split("→").map((piece) => piece.trim());
  // Without an id, only its arrow tells a finding from a sentence.
  if (!match[1] && pieces.length < 2) return undefined;
  const [, file, number] = /^`?(.*?)(?::(\d+))?`?$/.exec(where) ?? [];
  const [expected, actual, fix] = pieces;
  return {
    id: match[1] ?? "",
    severity: note?.[2] ?? handOff?.[3] ?? unrated,
    status: note?.[4]?.toLowerCase() ?? "open",
    round: note ? Number(note[3]) : undefined,
    file: where === "—" ? undefined : file,
    line: number ? Number(number) : undefined,
    ...(pieces.length === 2 || pieces.length === 3
      ? { expected, actual, fix }
      : { description: claim }),
  };
}

/** The finding lines of a note, outside fenced code and comments. A span leaves out the list marker. */
export function findingLinesIn(text: string): (Span & { finding: Finding })[] {
  return [...scanLines(withLineFeeds(text))].flatMap((line) => {
    const prose = line.kind === "prose" && line.text.includes("—");
    const finding = prose ? readFindingLine(line.text) : undefined;
    if (!finding) return [];
    const from = line.from + (marker.exec(line.text)?.[0].length ?? 0);
    return [{ finding, from, to: line.from + line.text.trimEnd().length }];
  });
}
