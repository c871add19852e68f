import { cellsOf } from "../../markdown/cells";
import type { Span } from "../../markdown/edits";
import type { ScannedLine } from "../../markdown/scan";
import { hasKnownSeverity } from "../../tasks/finding";
import type { Field } from "../review";
import { fieldNamed, inlineFields, trimmed } from "./fields";
import type { Candidate } from "./finding";
import { bareWords, spanOf } from "./outline";
import { readTitle, severityIn } from "./titles";

export function isTableDivider(line: ScannedLine | undefined): boolean {
  if (line?.kind !== "prose") return false;
  return line.text.includes("|") && line.text.includes("-") && /^[\s|:-]+$/.test(line.text);
}

/** The rows of a table that lists findings. A table of counts or of sub-checks has none. */
export function rowCandidates(text: string, lines: ScannedLine[], inherited?: string): Candidate[] {
  const [header, , ...rows] = lines;
  const labels = header ? trimmedCells(text, header).map((cell) => wordsAt(text, cell)) : [];
  const names = labels.map(fieldNamed);
  const idColumn = labels.findIndex((label) => /^(?:id|#|no\.?)$/i.test(label));
  const titled = labels.findIndex((label) => /^title$/i.test(label));
  const titleColumn = titled < 0 ? names.indexOf("description") : titled;
  const severityColumn = names.indexOf("severity");
  if (titleColumn < 0 || (severityColumn < 0 && !inherited)) return [];

  return rows.flatMap((row) => {
    const cells = trimmedCells(text, row);
    const [id, severity = ""] = [idColumn, severityColumn].map((at) => wordsAt(text, cells[at]));
    if (!id && !inherited && !hasKnownSeverity({ severity: severityIn(severity) ?? "" })) return [];
    const fields = cells.flatMap((cell, at) =>
      withMark(text, { ...cell, name: names[at], label: labels[at] ?? "", value: cell }),
    );
    const { from = 0, to = 0 } =
      fields.find((field) => field.from === cells[titleColumn]?.from) ?? {};
    const title = readTitle(text.slice(from, to));
    const head = spanOf(row);
    return [
      { ...head, head, shape: "row", fields, inherited, title: { ...title, id: id || title.id } },
    ];
  });
}

/** A row has no room for another field, so the mark of a false positive shares a cell. */
function withMark(text: string, cell: Field): Field[] {
  const marks = inlineFields(text.slice(cell.from - 1, cell.to), cell.from - 1);
  const mark = marks.find(({ name }) => name === "falsePositive");
  if (!mark) return [cell];
  const value = { from: cell.from, to: Math.max(cell.from, mark.from) };
  return [
    { ...cell, ...value, value },
    { ...mark, to: cell.to, value: trimmed(text, { from: mark.to, to: cell.to }) },
  ];
}

function wordsAt(text: string, cell: Span | undefined): string {
  return cell ? bareWords(text.slice(cell.from, cell.to)) : "";
}

function trimmedCells(text: string, line: ScannedLine): Span[] {
  return cellsOf(line.text, line.from).map((cell) => trimmed(text, cell));
}
