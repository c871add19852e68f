import { cellsOf } from "../../markdown/cells";
import type { Field, Table } from "../audit";
import { columnRole, fieldNameOf, type ColumnRole, type FieldName } from "../labels";
import type { AuditLine } from "./scan";

export interface Row {
  at: number;
  table: Table;
  id?: Field;
  title: Field;
  theme?: Field;
  /** Every cell, in order. */
  fields: Field[];
}

/** What the labels of a table's columns mean, worked out once for all its rows. */
interface Header {
  names: (FieldName | undefined)[];
  roles: (ColumnRole | undefined)[];
  plurals: boolean[];
  answerable: boolean;
}

/** The rows of every table that has a column of questions. */
export function findRows(text: string, lines: readonly AuditLine[]): Row[] {
  const rows: Row[] = [];
  let open: { table: Table; header: Header } | undefined;
  lines.forEach((line, at) => {
    const above = lines[at - 1];
    if (line.kind !== "text" || !line.text.includes("|")) open = undefined;
    else if (isEmptyRow(line.text)) return;
    else if (open) rows.push(...readRow(text, line, at, open.table, open.header));
    else if (above?.kind === "text" && /^[\s|:-]+$/.test(line.text) && line.text.includes("-")) {
      const columns = cellsOf(above.text).map(({ from, to }) => above.text.slice(from, to).trim());
      const header = { from: above.from, to: above.to };
      const divider = { from: line.from, to: line.to };
      open = {
        table: { header, divider, columns },
        header: headerOf(columns, lines[at + 1]?.text ?? ""),
      };
    }
  });
  return rows;
}

function headerOf(columns: string[], firstRow: string): Header {
  const names = columns.map(fieldNameOf);
  const plurals = columns.map((label) => /^\W*questions/i.test(label));
  const roles = columns.map(columnRole);
  // Before a column of questions or topics, one named "Q" holds their ids.
  if (
    /^q$/i.test(columns[0] ?? "") &&
    roles.slice(1).some((role) => role === "Question" || role === "title")
  )
    [roles[0], names[0]] = ["id", undefined];
  // Before a column named "Answer", a "Decision" is what there was to decide.
  const decided = columns.findIndex((label) => /^decision$/i.test(label));
  const isUntitled = !roles.includes("Question") && !roles.includes("title");
  if (isUntitled && decided >= 0 && columns.findIndex((label) => /^answer$/i.test(label)) > decided)
    [roles[decided], names[decided]] = ["title", undefined];
  // Whatever its label, a column that asks holds the questions.
  const asking = cellsOf(firstRow).findIndex(({ from, to }) =>
    /\p{L}.{9}\?\W*$/u.test(firstRow.slice(Math.max(from, to - 30), to)),
  );
  const isPromised = roles.includes("id") || /\bquestion\b/i.test(columns[asking] ?? "");
  if (asking >= 0 && !roles.includes("Question") && !roles[asking] && isPromised)
    roles[asking] = "Question";
  return { names, roles, plurals, answerable: names.includes("Answer") };
}

function readRow(
  text: string,
  line: AuditLine,
  at: number,
  table: Table,
  { names, roles, plurals, answerable }: Header,
): Row[] {
  const fields = cellsOf(line.text, line.from).map((cell, column): Field => {
    const label = table.columns[column] ?? "";
    const raw = text.slice(cell.from, cell.to);
    const from = cell.from + (raw.trim() ? raw.search(/\S/) : 0);
    const value = { from, to: from + raw.trim().length };
    const words = raw
      .trim()
      .replaceAll("\\|", "|")
      .replace(/<br\s*\/?>/gi, "\n");
    const name = names[column];
    return { ...cell, name, label, lead: "", open: "", close: "", value, text: words };
  });
  const cell = (role: ColumnRole): Field | undefined =>
    fields.find((field, column) => field.text && roles[column] === role);
  const asked = cell("Question");
  const title = asked ?? (answerable ? cell("title") : undefined);
  // A summary's "Questions" column holds counts or lists of ids.
  if (!title || !/\p{L}{2}/u.test(title.text)) return [];
  if (!answerable && plurals[fields.indexOf(title)] && !title.text.includes("?")) return [];
  return [
    { at, table, id: cell("id"), title: cell("title") ?? title, theme: cell("theme"), fields },
  ];
}

export function takesAnswer({ fields }: Row): boolean {
  return fields.some(({ name }) => name === "Answer");
}

/** A table with nothing in it often has a row that says so, in its first cell with any words. */
export function isEmptyRow(row: string): boolean {
  return /^[\s|*_(–—-]{1,20}(?:none|no open questions)[\s*_).]{0,8}\|/i.test(row);
}
