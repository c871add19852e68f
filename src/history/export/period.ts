import { DateTime } from "luxon";

/** In milliseconds. `to` is the first instant after it. */
export interface Period {
  name: string;
  from: number;
  to: number;
}

const units = [
  [/^\d{4}$/, "year"],
  [/^\d{4}-\d\d$/, "month"],
  [/^\d{4}-W\d\d$/, "week"],
  [/^\d{4}-\d\d-\d\d$/, "day"],
] as const;

export const periodForms = "2026, 2026-03, 2026-W10, 2026-03-01 or 2026-03-01..2026-04-15";

/** A year, month, ISO week or day, or from one of those to another. Both ends count. */
export function readPeriod(typed: string, zone: string): Period {
  const names = typed
    .toUpperCase()
    .split(/\.{2,3}|\sTO\s|[…–]/)
    .map((name) => name.trim());
  const spans = names.map((name) => spanNamed(name, zone));
  const [first, last = first] = spans;
  if (!first || !last || spans.length > 2 || spans.includes(undefined)) {
    throw new Error(`"${typed}" is not a period. Write it as ${periodForms}.`);
  }
  if (last.to <= first.from) {
    throw new Error(`"${typed}" ends before it begins. Put the earlier date first.`);
  }
  return { name: names.join(" to "), from: first.from, to: last.to };
}

function spanNamed(name: string, zone: string): Omit<Period, "name"> | undefined {
  const unit = units.find(([form]) => form.test(name))?.[1];
  const start = DateTime.fromISO(name, { zone });
  if (!unit || !start.isValid) return undefined;
  return { from: start.toMillis(), to: start.plus({ [unit]: 1 }).toMillis() };
}
