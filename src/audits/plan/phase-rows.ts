import * as z from "zod/mini";
import { cellsOf, withEscapedBars } from "../../markdown/cells";
import { applyEdits, type Edit, type Span } from "../../markdown/edits";
import { codeSpan } from "../../markdown/escape";
import { fileNameOf } from "../../markdown/file-name";
import { groupBy } from "../../values/groups";
import { listOf } from "../../wording/phrases";

/** The cells of a row in the table of phases that follow from the audit. */
export const phaseRowSchema = z.object({ names: z.array(z.string()), parallel: z.string() });
export type PhaseRow = z.infer<typeof phaseRowSchema>;

/** What "Can parallelise" says for some packages, given the files of every package by its name. */
export function parallelCells(files: ReadonlyMap<string, string[]>): (names: string[]) => string {
  const cited = [...files].flatMap(([name, paths]) => paths.map((path) => ({ name, path })));
  const byPath = groupBy(cited, ({ path }) => path);
  const byName = groupBy(cited, ({ path }) => fileNameOf(path));
  // A bare `stock.ts` may well be `src/stock.ts`.
  const sharing = (path: string): typeof cited =>
    (byPath.has(fileNameOf(path)) ? byName.get(fileNameOf(path)) : byPath.get(path)) ?? [];
  return (names) => {
    const shared = names
      .flatMap((name) => files.get(name) ?? [])
      .find((path) => sharing(path)[0]?.name !== sharing(path).at(-1)?.name);
    if (shared === undefined)
      return names.every((name) => files.get(name)?.length) ? "Yes" : "Not known";
    const holders = [...new Set(sharing(shared).map(({ name }) => name))];
    return `No: ${listOf(holders, 4)} touch ${withEscapedBars(codeSpan(shared))}`;
  };
}

/** The packages that a row lists. */
export function namesInRow(row: string): string[] {
  const cell = namesCell(row);
  return (cell && row.slice(cell.from, cell.to).match(/WP\d+/g)) ?? [];
}

/** Brings an edited row up to date in place. Whatever a person typed or marked in it stays. */
export function amendRow(row: string, before: PhaseRow, after: PhaseRow): string {
  const textOf = ({ from, to }: Span): string => row.slice(from, to).trim();
  const [was, is, listed] = [new Set(before.names), new Set(after.names), new Set(namesInRow(row))];
  const edits: Edit[] = [];
  const cell = namesCell(row);
  if (cell) {
    const kept = textOf(cell)
      .split(",")
      .filter((part) => !was.has(part.trim()) || is.has(part.trim()));
    const added = after.names.filter((name) => !was.has(name) && !listed.has(name));
    const names = [...kept, ...added.map((name) => ` ${name}`)].join(",").trim();
    edits.push({ ...cell, insert: ` ${names} ` });
  }
  const parallel = cellsOf(row)
    .slice(4)
    .find((one) => textOf(one) === before.parallel && one.from !== cell?.from);
  if (parallel && after.parallel) edits.push({ ...parallel, insert: ` ${after.parallel} ` });
  return applyEdits(row, edits);
}

function namesCell(row: string): Span | undefined {
  const cells = row.trimStart().startsWith("|") ? cellsOf(row) : [];
  return cells.find(({ from, to }) => /^[\s*_~=`[]*WP\d/.test(row.slice(from, to)));
}
