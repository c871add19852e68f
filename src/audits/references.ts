import type { Span } from "../markdown/edits";
import { fieldOf, type Audit, type Question } from "./audit";

export interface FileReference extends Span {
  path: string;
  /** Counted from 1. */
  line?: number;
  endLine?: number;
}

const word = /[\w@./\\()[\]+~-]+/g;
const fileName = /^[([]?((?:.*[\w\])-])\.[a-z][a-z\d]{0,7})[.)\]]{0,3}$/i;
const place =
  /^(?:[:#]L?|`?[\s:,(~]{1,4}(?:lines?\s|linhas?\s|L))(\d{1,7})(?:\s?[-–]\s?L?(\d{1,7}))?/i;

/** The files that a question cites. Outside "Where", a name needs a folder or a line to count. */
export function referencesOf({ text }: Pick<Audit, "text">, question: Question): FileReference[] {
  const where = fieldOf(question, "Where")?.value;
  const source = text.slice(question.from, question.to);
  const references: FileReference[] = [];
  for (const { 0: found, index } of source.matchAll(word)) {
    const path = found.length < 300 && found.includes(".") ? fileName.exec(found)?.[1] : undefined;
    if (!path || /^(?:\/\/|www\.|e\.g$|i\.e$)/.test(path)) continue;
    const start = index + found.indexOf(path);
    const end = start + path.length;
    const [suffix = "", line, endLine] = place.exec(source.slice(end, end + 40)) ?? [];
    const from = question.from + start;
    const inWhere = where && from >= where.from && from < where.to;
    if (!line && !path.includes("/") && !inWhere) continue;
    references.push({
      from,
      to: question.from + end + (/^[:#]\S/.test(suffix) ? suffix.length : 0),
      path: path.replaceAll("\\_", "_").replaceAll("\\", "/").replace(/^\.\//, ""),
      line: line ? Number(line) : undefined,
      endLine: endLine ? Number(endLine) : undefined,
    });
  }
  return references;
}
