import { DateTime } from "luxon";
import type { Noted } from "../../vault/noted";
import { messageOf } from "../../wording/phrases";
import { didYouMean, fold } from "../../wording/spelling";
import { findings, notOneOf, tasks, type Filter, type Subject } from "./filters";
import { periodOf } from "./periods";
import type { FindingRow } from "./rows";

export interface Condition<Row> extends Omit<Filter<Row>, "test"> {
  name: string;
  negated: boolean;
  values: { typed: string; test: (row: Row) => boolean }[];
}

export interface Query<Row> {
  noun: string;
  /** A row must meet all, and meets one by any of its values. */
  conditions: Condition<Row>[];
  order?: (a: Row, b: Row) => number;
  limit?: number;
}

export interface Mistake {
  /** Counted from 1. */
  line: number;
  text: string;
  message: string;
}

export type ParsedQuery =
  | { kind: "findings"; query: Query<FindingRow> }
  | { kind: "tasks"; query: Query<Noted> }
  | { kind: "mistyped"; mistakes: Mistake[] };

interface Line extends Omit<Mistake, "message"> {
  name: string;
  value: string | undefined;
}

type When = [now: DateTime, noteDate: string | undefined];

export const maxFilterLength = 10_000;

/**
 * Reads the lines of an `annals` block. "7 days ago" counts from `millis`, and `noteDate` is the day
 * or the ISO week of the note that holds it.
 */
export function parseQuery(
  source: string,
  millis: number,
  zone: string,
  noteDate?: string,
): ParsedQuery {
  if (source.length > maxFilterLength) {
    const message = "A filter may have 10,000 characters. Shorten it.";
    return { kind: "mistyped", mistakes: [{ line: 1, text: source.slice(0, 40), message }] };
  }
  const lines = linesOf(source);
  const when: When = [DateTime.fromMillis(millis, { zone }), noteDate];
  const mistakes: Mistake[] = [];
  const parsed: ParsedQuery =
    shownIn(source) === "tasks"
      ? { kind: "tasks", query: queryOf(tasks, lines, when, mistakes) }
      : { kind: "findings", query: queryOf(findings, lines, when, mistakes) };
  // Until it is clear what is listed, the other lines cannot be judged.
  const isShow = ({ line }: Mistake): boolean =>
    lines.some((one) => one.line === line && one.name === "show");
  if (mistakes.length === 0) return parsed;
  return { kind: "mistyped", mistakes: mistakes.some(isShow) ? mistakes.filter(isShow) : mistakes };
}

export function shownIn(source: string): string {
  return fold(linesOf(source).find(({ name }) => name === "show")?.value ?? "findings");
}

/** The periods that a query's `finished` lines stand for, for a reader to check. */
export function periodsIn({ conditions }: Query<Noted>, ...when: When): string[] {
  return conditions
    .filter(({ name, negated }) => name === "finished" && !negated)
    .flatMap(({ values }) => values.map(({ typed }) => periodOf(typed, ...when).name));
}

function linesOf(source: string): Line[] {
  return source.split(/\r\n?|\n/).flatMap((raw, at) => {
    const text = raw.replace(/\s+/g, " ").trim();
    if (!text || text.startsWith("#")) return [];
    const [, name = text, value] = /^([^:：]*)[:：](.*)$/.exec(text) ?? [];
    return [{ line: at + 1, text, name: fold(name.trim()), value: value?.trim() }];
  });
}

function queryOf<Row>(
  subject: Subject<Row>,
  lines: Line[],
  when: When,
  mistakes: Mistake[],
): Query<Row> {
  const query: Query<Row> = { noun: subject.noun, conditions: [] };
  const given = new Set<string>();
  for (const { line, text, name, value } of lines) {
    try {
      if (value === undefined)
        throw new Error('Write a name and a colon first, as in "status: open".');
      if (!value) throw new Error(`"${name}" has no value. Put one after the colon, on this line.`);
      if (settings.includes(name)) {
        if (given.has(name)) throw new Error(`"${name}" stands twice. Remove one.`);
        given.add(name);
        Object.assign(query, settingOf(subject, name, fold(value)));
      } else query.conditions.push(conditionOf(subject, name, value, when));
    } catch (error) {
      mistakes.push({ line, text, message: messageOf(error) });
    }
  }
  return query;
}

const settings = ["show", "sort", "limit"];

function settingOf<Row>(subject: Subject<Row>, name: string, value: string): Partial<Query<Row>> {
  if (name === "limit") {
    if (/^[1-9]\d{0,8}$/.test(value)) return { limit: Number(value) };
    throw new Error(`"${value}" is no limit. Write a whole number from 1 up.`);
  }
  const allowed = name === "show" ? ["findings", "tasks"] : Object.keys(subject.orders);
  if (!allowed.includes(value)) throw notOneOf(value, allowed);
  return name === "sort" ? { order: subject.orders[value] } : {};
}

function conditionOf<Row>(
  subject: Subject<Row>,
  name: string,
  value: string,
  when: When,
): Condition<Row> {
  const filter = Object.hasOwn(subject.filters, name) ? subject.filters[name] : undefined;
  if (!filter)
    throw new Error(`"${name}" is no filter for ${subject.noun}s.${adviceFor(subject, name)}`);
  const listed = value.replace(/^not /i, "");
  const values = valuesIn(listed).map((typed) => ({ typed, test: filter.test(typed, ...when) }));
  if (values.length === 0) throw new Error(`"${name}" has no value. Put one after the colon.`);
  return { name, negated: listed !== value, words: filter.words, usual: filter.usual, values };
}

function adviceFor<Row>({ noun, filters }: Subject<Row>, name: string): string {
  const other = noun === tasks.noun ? findings : tasks;
  if (Object.hasOwn(other.filters, name))
    return ` It is for ${other.noun}s: write "show: ${other.noun}s".`;
  const names = [...Object.keys(filters), ...settings];
  return didYouMean(name, names) || ` Use one of: ${names.join(", ")}.`;
}

/** Split at commas outside quotes. Phones curl quotes, and those who know YAML add brackets. */
function valuesIn(text: string): string[] {
  const list = /^\[([^[\]]*)\]$/.exec(text)?.[1] ?? text;
  const values = [...list.matchAll(/ ?(?:["“„]([^"“”]*)["“”]|'([^']*)') ?(?:,|$)|([^,]+)/g)];
  return values
    .map(([, double, single, bare]) => (double ?? single ?? bare ?? "").trim())
    .filter(Boolean);
}
