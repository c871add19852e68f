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

export function liesIn({ from, to }: Omit<Period, "name">, millis = NaN): boolean {
  return from <= millis && millis < to;
}

/** As many whole months, or else days, ending where the period begins. */
export function periodBefore({ from, to }: Period, zone: string): Period {
  const [start, end] = [DateTime.fromMillis(from, { zone }), DateTime.fromMillis(to, { zone })];
  const unit = start.day === 1 && end.day === 1 ? "months" : "days";
  const first = start.minus({ [unit]: Math.round(end.diff(start, unit).as(unit)) });
  const ends = [first, start.minus({ days: 1 })].map((day) =>
    day.toISODate()?.slice(0, unit === "months" ? 7 : 10),
  );
  return { name: [...new Set(ends)].join(" to "), from: first.toMillis(), to: from };
}
