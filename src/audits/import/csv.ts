import Papa from "papaparse";
import { inlineText } from "../../markdown/escape";
import { outsideText } from "../../markdown/outside-text";
import { groupBy } from "../../values/groups";
import { AuditError } from "../audit";
import { columnRole, type ColumnRole } from "../labels";
import { canonicalId, shortTitle, writeQuestion } from "../write";

const asks = (label: string): boolean => /^(?:Question|title)$/.test(columnRole(label) ?? "");
const isFilled = (cell: string): boolean => cell.trim() !== "";

/** Markdown with a question for each row, and the labels of the columns that became headings. */
export function markdownFromCsv(csv: string): {
  markdown: string;
  questions: number;
  absorbed: string[];
} {
  const { rows, headerAt } = readTable(
    csv.replace(/^\uFEFF?(?:"?sep=."?\r?\n)?/, "").replace(/\r\n?/g, "\n"),
  );
  const header = rows[headerAt] ?? [];
  const columnOf = (role: ColumnRole): number =>
    header.findIndex((label) => columnRole(label) === role);
  const [idAt, themeAt, titleAt, askedAt] = [
    columnOf("id"),
    columnOf("theme"),
    columnOf("title"),
    columnOf("Question"),
  ];
  const cell = (row: string[], at: number): string => row[at]?.trim() ?? "";
  const headerLine = header.join();
  const body = rows.slice(headerAt + 1).filter((row) => row.join() !== headerLine);
  // A label stands beside each of its cells. The import's notes have a long one in full.
  const labels = header.map((label) => shortTitle(label.replace(/[*_:]/g, " ").trim()));
  const isQuestion = (row: string[]): boolean =>
    isFilled(cell(row, titleAt) + cell(row, askedAt)) || /\d/.test(cell(row, idAt).slice(0, 5));
  const questions = body.filter(isQuestion);
  // A program that takes the ids for numbers writes 12 as 12.0.
  const areFloats = questions.every((row) => /^(?:\d+\.0)?$/.test(cell(row, idAt)));
  const idOf = (row: string[]): string =>
    canonicalId(cell(row, idAt).replace(areFloats ? /\.0$/ : /^#|\.$/g, ""));
  const taken = new Set(questions.map(idOf));
  let next = 1;
  let theme = "";

  const written = questions.map((row) => {
    const given = idOf(row);
    const usable = /^(?:Q|[A-Z]{1,8}-|[A-Z]{1,4})\d{1,6}(?:\.\d{1,6}){0,3}$/i.test(given);
    while (!usable && taken.has(`Q${next}`)) next++;
    const id = usable ? given.toUpperCase() : `Q${next++}`;
    const source = cell(row, titleAt) ? titleAt : askedAt;
    const title = shortTitle(cell(row, source));
    const inHeading = [themeAt, usable ? idAt : -1, title === cell(row, source) ? source : -1];
    const fields = row.flatMap((value, at): [string, string][] => {
      if (inHeading.includes(at) || !isFilled(value)) return [];
      const label = labels[at] ?? "";
      const fits = /^\p{L}[\p{L}\p{M}\d ()/&'’.-]{0,40}$/u.test(label);
      return [fits ? [label, outsideText(value)] : ["Note", outsideText(`${label} ${value}`)]];
    });
    if (!fields.some(([label]) => columnRole(label) === "Answer")) fields.push(["Answer", ""]);
    // Merged cells are saved with the value in their first row alone.
    theme = cell(row, themeAt) || theme;
    return { theme, text: writeQuestion(id, inlineText(title), fields) };
  });
  const loose = (others: string[][]): string[] =>
    others.map((row) => inlineText(row.filter(isFilled).join(", ")));
  const blocks = [
    ...loose(rows.slice(0, headerAt)),
    ...[...groupBy(written, (row) => row.theme)].flatMap(([title, group]) => [
      `## ${inlineText(title) || "Questions"}`,
      ...group.map((row) => row.text),
    ]),
  ];
  const rest = loose(body.filter((row) => !isQuestion(row)));
  if (rest.length > 0) blocks.push("## Rows without a question", rest.join("\n\n"));
  return {
    markdown: `${blocks.join("\n\n")}\n`,
    questions: questions.length,
    absorbed: header.filter(isFilled),
  };
}

/** The header is the first row that names a question column, under the delimiter that suits it. */
function readTable(csv: string): { rows: string[][]; headerAt: number } {
  const options = { skipEmptyLines: "greedy", newline: "\n" } as const;
  const [best] = [",", ";", "\t", "|"]
    .map((delimiter) => {
      const { data } = Papa.parse<string[]>(csv, { ...options, delimiter, preview: 40 });
      const known = data.map((row) => (row.some(asks) ? row.filter(columnRole).length : 0));
      const score = Math.max(0, ...known);
      const headerAt = known.indexOf(score);
      return { delimiter, headerAt, score, width: data[headerAt]?.length ?? 0 };
    })
    .sort((a, b) => b.score - a.score || b.width - a.width);
  if (!best?.score) {
    throw new AuditError(
      'No column is named "Question" or "Title". Add a header row that has one.',
    );
  }
  const { data, errors } = Papa.parse<string[]>(csv, { ...options, delimiter: best.delimiter });
  if (errors[0]) {
    throw new AuditError(
      `Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is not closed. Correct it, or export the sheet again.`,
    );
  }
  return { rows: data, headerAt: best.headerAt };
}
