import { didYouMean, fold } from "../../wording/spelling";
import type { Condition, Query } from "./query";

export interface Answer<Row> {
  rows: Row[];
  /** How many match, whatever the limit. */
  total: number;
  /** About values that nothing in the vault has, and that may be mistyped. */
  hints: string[];
}

export function answer<Row>(query: Query<Row>, all: readonly Row[]): Answer<Row> {
  const { conditions, order, limit, noun } = query;
  const rows = all.filter((row) =>
    conditions.every(({ values, negated }) => values.some(({ test }) => test(row)) !== negated),
  );
  if (order) rows.sort(order);
  const hints = conditions.flatMap((one) => hintsFor(one, all, noun, rows.length === 0));
  return { rows: rows.slice(0, limit), total: rows.length, hints };
}

function hintsFor<Row>(
  { name, values, words, usual = [] }: Condition<Row>,
  all: readonly Row[],
  noun: string,
  isEmpty: boolean,
): string[] {
  const absent = words && all.length > 0 ? values.filter(({ test }) => !all.some(test)) : [];
  if (!words || absent.length === 0) return [];
  const known = new Set([...usual, ...all.flatMap(words).filter((word) => word !== undefined)]);
  return absent.flatMap(({ typed }) => {
    const advice = usual.includes(fold(typed)) ? "" : didYouMean(typed, known);
    return advice || isEmpty ? [`No ${noun} has the ${name} "${typed}".${advice}`] : [];
  });
}
