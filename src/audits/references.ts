import { citationsIn } from "../reviews/read/citations";
import type { Citation } from "../reviews/review";
import { fieldOf, type Audit, type Question } from "./audit";

export type FileReference = Omit<Citation, "quote">;

/** The files that a question cites. Outside "Where", a name needs a folder or a line to count. */
export function referencesOf({ text }: Pick<Audit, "text">, question: Question): FileReference[] {
  const where = fieldOf(question, "Where")?.value;
  return citationsIn(text, question, true).flatMap(({ path, line, endLine, from, to }) => {
    const inWhere = where && from >= where.from && from < where.to;
    if (!line && !path.includes("/") && !inWhere) return [];
    // The backticks stay outside a link, as the editor hides them.
    const isCode = /^`[^`]+`/.exec(text.slice(from, to))?.[0];
    const span = isCode ? { from: from + 1, to: from + isCode.length - 1 } : { from, to };
    return { ...span, path: path.replaceAll("\\", "/").replace(/^\.\//, ""), line, endLine };
  });
}
