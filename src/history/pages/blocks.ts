import { titleOf } from "../../notes/mentions";
import { isOpen } from "../../tasks/finding";
import { outcomeNames } from "../../tasks/outcome";
import { sentBack } from "../../tasks/rework";
import { formatSpan } from "../../tasks/time";
import { groupByEach } from "../../values/groups";
import { compareText } from "../../values/order";
import type { Noted } from "../../vault/noted";
import { isShipped, type Finished } from "../../vault/finished";
import { count } from "../../wording/phrases";
import { figureRows } from "./figure-rows";
import type { PageLinks } from "./page";

/** A longer list makes a note slow to open, and a base shows the rest better. */
export const longestList = 200;

/** Nothing, when there is no body. */
export function section(title: string, ...body: string[]): string {
  const blocks = body.filter(Boolean);
  return blocks.length > 0 ? [title, ...blocks].join("\n\n") : "";
}

export function list<T>(
  items: readonly T[],
  describe: (item: T) => string,
  limit = longestList,
): string {
  const rest = items.length > limit ? [`and ${count(items.length - limit, "more", "more")}`] : [];
  return [...items.slice(0, limit).map(describe), ...rest].map((line) => `- ${line}`).join("\n");
}

/** An item joins the group of each name that it has. The groups are in order of name. */
export function byName<T>(items: readonly T[], namesOf: (item: T) => string[]): Map<string, T[]> {
  return new Map([...groupByEach(items, namesOf)].sort(([a], [b]) => compareText(a, b)));
}

export function details(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** One column for each set of finished roots, and a line on what none of them records. */
export function figureTable(columns: [heading: string, roots: readonly Finished[]][]): string {
  const { rows, lacks } = figureRows(columns.map(([, roots]) => roots));
  const head = [
    ["Figure", ...columns.map(([heading]) => heading)],
    ["---", ...columns.map(() => "---")],
  ];
  const table = [...head, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  return lacks ? `${table}\n\n${lacks}` : table;
}

export function notShipped(roots: readonly Finished[], links: PageLinks): string {
  const describe = ({ note, outcome }: Finished): string =>
    details(taskLink(note, links), outcomeNames[outcome].toLowerCase());
  return section(
    "## Not shipped",
    list(
      roots.filter((root) => !isShipped(root)),
      describe,
      50,
    ),
  );
}

export function taskLink({ path, facts }: Pick<Noted, "path" | "facts">, links: PageLinks): string {
  return links.note(path, titleOf(facts));
}

export function describeRoot(root: Finished, links: PageLinks): string {
  const { note, cycleMillis, rework = 0, findings = [] } = root;
  const open = findings.filter(isOpen).length;
  return details(
    taskLink(note, links),
    cycleMillis !== undefined && formatSpan(cycleMillis),
    note.root.treeIds.length > 1 && count(note.root.treeIds.length - 1, "subtask"),
    rework > 0 && sentBack(rework),
    open > 0 && count(open, "open finding"),
  );
}
