import { compareText } from "../../values/order";
import type { Noted } from "../../vault/noted";
import { fold } from "../../wording/spelling";
import { findings, tasks, type Subject } from "./filters";
import { shownIn } from "./query";
import type { FindingRow } from "./rows";

export interface Completion {
  label: string;
  /** Takes the place of what was typed. */
  insert: string;
}

interface Rows {
  tasks: () => readonly Noted[];
  findings: () => readonly FindingRow[];
}

/** Of a block's line up to the caret: the name or the value that is being typed. */
export function typedIn(line: string): { name?: string; typed: string } {
  const colon = line.search(/[:：]/);
  if (colon < 0) return { typed: line.trimStart() };
  const values = line.slice(colon + 1).replace(/^\s*(?:not )?/i, "");
  const closed = /^(?:(?:"[^"]*"|[^",])*,)*\s*/.exec(values)?.[0] ?? "";
  return { name: fold(line.slice(0, colon).trim()), typed: values.slice(closed.length) };
}

/** What may follow on `line` in the block `source`. Nothing once a word is whole, so that Enter ends the line. */
export function completionsFor(source: string, line: string, rows: Rows): Completion[] {
  const { name, typed } = typedIn(line);
  const words =
    shownIn(source) === "tasks"
      ? wordsFor(tasks, name, rows.tasks)
      : wordsFor(findings, name, rows.findings);
  const wanted = fold(typed.replace(/^"|"$/g, ""));
  if (name !== undefined && words.some((word) => fold(word) === wanted)) return [];
  const space = typed === "" && /[:,]$/.test(line) ? " " : "";
  return words
    .filter((word) => fold(word).includes(wanted))
    .sort((a, b) => Number(fold(b).startsWith(wanted)) - Number(fold(a).startsWith(wanted)))
    .map((label) => ({ label, insert: name === undefined ? `${label}: ` : space + quoted(label) }));
}

function wordsFor<Row>(
  { filters, orders }: Subject<Row>,
  name: string | undefined,
  rows: () => readonly Row[],
): string[] {
  if (name === undefined) return ["show", ...Object.keys(filters), "sort", "limit"];
  if (name === "show") return ["tasks", "findings"];
  if (name === "sort") return Object.keys(orders);
  const { usual = [], words } = (Object.hasOwn(filters, name) && filters[name]) || {};
  // A block's line can hold no other space than a single one between words.
  const inVault = [...new Set(words && rows().flatMap(words))]
    .filter((word) => word !== undefined)
    .filter((word) => word && !/^ | $| {2}|[^\S ]/.test(word) && !usual.includes(fold(word)));
  return [...usual, ...inVault.sort(compareText)];
}

function quoted(value: string): string {
  if (!/,|^not |^["'[]/i.test(value)) return value;
  return value.includes('"') ? `'${value}'` : `"${value}"`;
}
