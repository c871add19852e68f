import Papa from "papaparse";
import { lineNumberAt } from "../../markdown/lines";
import { maxRecords, refuseIfTooMany } from "../fields";
import { SourceError } from "../source";
import { columnsIn, refuseUnnamed, type Columns } from "./columns";

/** A title and some empty rows may stand above the header. */
const rowsToSearch = 30;

export interface Row {
  /** As a spreadsheet counts it. */
  number: number;
  cells: string[];
}

export interface Table extends Columns {
  header: string[];
  rows: Row[];
}

/** The rows below the header. Throws a `SourceError` that names the cause. */
export function readTable(text: string, fileName: string, named?: Record<string, string>): Table {
  refuseOtherFiles(text, fileName);
  const csv = text.replace(/^\uFEFF?(?:"?sep=."?\r?\n)?/, "").replace(/\r\n?/g, "\n");
  refuseIfTooMany(csv.split("\n", maxRecords + 1).length, "line", fileName);
  const best = headerIn(csv, named);
  if (!best) throw new SourceError(`${fileName} is empty. Export it again.`);
  const { header, columns, delimiter, at } = best;
  refuseUnnamed(fileName, header, columns, named);
  const { data, errors } = Papa.parse<string[]>(csv, { delimiter, newline: "\n" });
  if (errors[0]) {
    throw new SourceError(
      `${fileName}, row ${(errors[0].row ?? 0) + 1}: a quotation mark is not closed, or stands inside a quoted cell. Correct it, or export the file again.`,
    );
  }
  const rows = data
    .map((cells, index) => ({ number: index + 1, cells: cells.map(cleaned) }))
    .slice(at + 1)
    // Exports that were joined repeat their header, and a table from a chat ends in backticks.
    .filter(
      ({ cells }) =>
        cells.some((cell) => cell && cell !== "```") &&
        !header.every((name, place) => name === (cells[place] ?? "")),
    );
  return { ...columns, header, rows };
}

/** Exporters put an apostrophe before what a spreadsheet would take for a formula. */
function cleaned(cell: string): string {
  return cell.trim().replace(/^'(?=[+=@>-])/, "");
}

/** The first row that names the most fields, under the delimiter that suits it. */
function headerIn(
  csv: string,
  named: Record<string, string> | undefined,
): { header: string[]; columns: Columns; delimiter: string; at: number } | undefined {
  const candidates = [",", ";", "\t", "|"].flatMap((delimiter) => {
    const start = csv.slice(0, 100_000);
    const { data } = Papa.parse<string[]>(start, {
      delimiter,
      newline: "\n",
      preview: rowsToSearch,
    });
    return data.map((cells, at) => {
      const header = cells.map(cleaned);
      const columns = columnsIn(header, named);
      // One word of a task's own, such as "Done", does not make its row the header.
      const score = columns.places.size > 1 ? columns.places.size : 0;
      return { header, columns, delimiter, at, score, width: header.filter(Boolean).length };
    });
  });
  const [best] = candidates.sort((a, b) => b.score - a.score || b.width - a.width || a.at - b.at);
  return best?.width ? best : undefined;
}

function refuseOtherFiles(text: string, fileName: string): void {
  const remedy = 'Save it as "CSV UTF-8".';
  if (text.slice(0, 1000).split("\0").length > 10)
    throw new SourceError(
      `${fileName} is not text, but perhaps a spreadsheet's own file. ${remedy}`,
    );
  // In a file that is UTF-8, some other letter would have come through.
  const lost = text.indexOf("\uFFFD");
  if (lost >= 0 && !/[\u00A0-\uFEFE]/.test(text))
    throw new SourceError(
      `${fileName}:${lineNumberAt(text, lost)}: a letter is not in UTF-8. ${remedy}`,
    );
}
