import { cellsOf, withEscapedBars } from "../markdown/cells";
import type { Edit } from "../markdown/edits";
import { comments } from "../markdown/scan";
import type { Audit, Field, Question, Table } from "./audit";
import { answersOnlyIfAsked, fieldNameOf, withoutComments, type FieldName } from "./labels";
import { isBulleted } from "./read/fields";

type Style = Pick<Field, "lead" | "open" | "close">;

const at = (offset: number, insert: string): Edit => ({ from: offset, to: offset, insert });

/** Words as they must stand in a field: within their cell, or below their bullet or quote mark. */
export function fitted(words: string, question: Question, style: Style): string {
  if (question.table) return withEscapedBars(words).replaceAll("\n", "<br>");
  const margin = style.lead.replace(/[^>\t]/g, " ");
  return words
    .split("\n")
    .map((line, index) => (index === 0 ? line : (margin + line).trimEnd()))
    .join("\n");
}

/** A heading, or a label with no mark at its end, is one only on a line of its own. */
export function gapAfter({ open, close }: Field): string {
  return open.includes("#") || !/[:：.—–>-]/.test(close) ? "\n" : " ";
}

/** Writes into a field that is blank or holds a placeholder. A comment in it stays. */
export function fillField(text: string, question: Question, field: Field, words: string): Edit {
  const { from, to } = field.value;
  const old = text.slice(from, to);
  const insert = fitted(words, question, field);
  if (question.table && !old) return { from: field.from, to: field.to, insert: ` ${insert} ` };
  if (!old) return at(from, gapAfter(field) + insert);
  const kept = old.match(comments) ?? [];
  const quote = withoutComments(old).startsWith(">") ? "> " : "";
  const gap = /\s/.test(text.charAt(from - 1)) || question.table ? "" : " ";
  return { from, to, insert: gap + quote + [insert, ...kept].join(" ") };
}

/** Adds a field at a question's end, in the style of its other fields or else of the file's. */
export function addField(audit: Audit, question: Question, name: FieldName, words: string): Edit[] {
  if (question.table) return addCell(audit.text, question, question.table, name, words);
  const peers = audit.questions.filter((other) => other.shape === question.shape);
  const usable = (field: Field): boolean =>
    field.close.includes(field.open) && !field.close.includes("—");
  const all = peers.flatMap((peer) => peer.fields);
  const namesake = all.find(
    (field) => field.name === name && usable(field) && !answersOnlyIfAsked(field.label),
  );
  const head = audit.text.slice(question.from, question.head.to);
  const indent = question.shape === "item" ? (/^ ?\S+\s+/.exec(head)?.[0].length ?? 0) : 0;
  const style: Style = question.fields.filter(usable).at(-1) ??
    namesake ??
    all.find((field) => field.name && usable(field)) ?? {
      lead: `${" ".repeat(indent)}- `,
      open: "**",
      close: ":**",
    };
  const inPortuguese = name === "Answer" && all.some((field) => /^pergunta/i.test(field.label));
  const label = namesake?.label ?? (inPortuguese ? "Resposta" : name);
  const close = /[:：.]/.test(style.close) ? style.close : `:${style.close}`;
  const quote = /^(?: ?>)+ ?/.exec(head)?.[0];
  if (quote && /(?:^|\n) ?>[^\n]*$/.test(audit.text.slice(question.from, question.to).slice(-2000)))
    return [
      at(
        question.to,
        `\n${quote}**${label}:** ${fitted(words, question, { ...style, lead: quote })}`,
      ),
    ];
  const lead =
    indent > 0 && !question.fields[0] ? " ".repeat(indent) + style.lead.trimStart() : style.lead;
  const line = `${lead}${style.open}${label}${close} ${fitted(words, question, { ...style, lead })}`;

  const lastLine = audit.text.slice(audit.text.lastIndexOf("\n", question.to - 1) + 1, question.to);
  const last = question.fields.at(-1);
  const bulleted = /[-*+•]/.test(lead);
  const tight =
    bulleted && (last ? isBulleted(last) && /^[-*+•\s]/.test(lastLine) : lastLine === head);
  // Right above a rule, a paragraph would become a heading.
  const crowded =
    !bulleted && /^\r?\n[ \t]*[-=]/.test(audit.text.slice(question.to, question.to + 8));
  return [at(question.to, `${tight ? "\n" : "\n\n"}${line}${crowded ? "\n" : ""}`)];
}

/** Rows may be shorter than the header, so a new column touches no other row. */
function addCell(
  text: string,
  row: Question,
  table: Table,
  name: FieldName,
  words: string,
): Edit[] {
  const extend = ({ from, to }: Table["header"], cells: string[]): Edit => {
    const line = text.slice(from, to).trimEnd();
    const closed = (cellsOf(line).at(-1)?.to ?? 0) < line.length;
    return at(from + line.length, `${closed ? "" : " |"} ${cells.join(" | ")} |`);
  };
  const blanks = (count: number): string[] => Array<string>(Math.max(0, count)).fill("");
  const known = table.columns.findIndex((label) => fieldNameOf(label) === name);
  const column = known < 0 ? Math.max(table.columns.length, row.fields.length) : known;
  const cell = fitted(words, row, { lead: "", open: "", close: "" });
  const inRow = extend(row, [...blanks(column - row.fields.length), cell]);
  if (known >= 0) return [inRow];
  const labels = [...blanks(column - table.columns.length), name];
  return [
    extend(table.header, labels),
    extend(
      table.divider,
      labels.map(() => "---"),
    ),
    inRow,
  ];
}
