import { applyEdits, type Edit } from "./edits";
import { readProperties, scalarFor, type Property } from "./properties";

/** A single value counts as a list of one. Undefined for what can be no list, such as a map. */
export function itemsOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value as unknown[];
  if (value === null || value === undefined || value === "") return [];
  return typeof value === "object" ? undefined : [value];
}

/**
 * Adds items to a list among the properties and takes out those at some places. The other items
 * keep their bytes, and so do comments.
 */
export function editList(text: string, name: string, add: string[], remove: number[]): string {
  const steps = [
    ...add.map((item) => (now: string, entry: Property) => addition(now, entry, item)),
    ...[...remove].reverse().map((at) => (now: string, entry: Property) => removal(now, entry, at)),
  ];
  return steps.reduce((now, step) => {
    const properties = readProperties(now);
    const entry = properties.kind === "read" ? properties.entries.get(name) : undefined;
    return entry ? applyEdits(now, step(now, entry)) : now;
  }, text);
}

function addition(text: string, entry: Property, item: string): Edit[] {
  const { valueSpan, itemSpans, value } = entry;
  const [added, last] = [scalarFor(item), itemSpans?.at(-1)];
  if (!last) {
    const own = (itemsOf(value) ?? []).map((one) => scalarFor(String(one)));
    const gap = text[valueSpan.from - 1] === ":" ? " " : "";
    return [{ ...valueSpan, insert: `${gap}[${[...own, added].join(", ")}]` }];
  }
  if (text[valueSpan.from] === "[") return [{ from: last.to, to: last.to, insert: `, ${added}` }];
  const indent = text.slice(text.lastIndexOf("\n", valueSpan.from) + 1, valueSpan.from);
  const at = text.indexOf("\n", last.to - 1) + 1;
  return [{ from: at, to: at, insert: `${indent}- ${added}\n` }];
}

function removal(text: string, { valueSpan, itemSpans }: Property, at: number): Edit[] {
  const item = itemSpans?.[at];
  if (!item) return [{ ...valueSpan, insert: "[]" }];
  const [before, after] = [text.slice(0, item.from), text.slice(item.to)];
  if (text[valueSpan.from] !== "[") {
    const [from, dash] = [before.lastIndexOf("\n") + 1, before.lastIndexOf("-")];
    const rest = /^[ \t]*\r?\n/.exec(after)?.[0];
    return rest && dash >= from
      ? [{ from, to: item.to + rest.length, insert: "" }]
      : [{ from: dash, to: item.to + after.search(/[^ \t]/), insert: "" }];
  }
  const commaAfter = /^\s*, ?/.exec(after)?.[0].length;
  const trimmed = before.trimEnd();
  const from = !commaAfter && trimmed.endsWith(",") ? trimmed.length - 1 : item.from;
  return [{ from, to: item.to + (commaAfter ?? 0), insert: "" }];
}
