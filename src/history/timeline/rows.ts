import { DateTime } from "luxon";
import { firstSentence } from "../../markdown/prose";
import { outcomeWords, whatChanged } from "../../tasks/what-changed";
import type { Finished } from "../../vault/finished";
import type { Week } from "../../vault/weeks";
import type { Entry } from "./entry";

/** Stands above a week's roots. Those without a date have no week. */
export interface WeekHeading {
  key: string;
  week: Week | undefined;
  roots: number;
}

export type Row = WeekHeading | Entry;

export function rowsOf(entries: readonly Entry[]): Row[] {
  const rows: Row[] = [];
  let heading: WeekHeading | undefined;
  for (const entry of entries) {
    if (!heading || heading.week?.from !== entry.week?.from) {
      heading = { key: entry.week?.key ?? "undated", week: entry.week, roots: 0 };
      rows.push(heading);
    }
    heading.roots++;
    rows.push(entry);
  }
  return rows;
}

/** `2 Mar – 8 Mar 2026`, or `29 Dec 2025 – 4 Jan 2026`. */
export function daysOf({ firstDay, lastDay }: Pick<Week, "firstDay" | "lastDay">): string {
  const format = (day: string, pattern: string): string =>
    DateTime.fromISO(day, { zone: "utc", locale: "en" }).toFormat(pattern);
  if (firstDay === lastDay) return format(firstDay, "d LLL y");
  const isOneYear = firstDay.slice(0, 4) === lastDay.slice(0, 4);
  return `${format(firstDay, isOneYear ? "d LLL" : "d LLL y")} – ${format(lastDay, "d LLL y")}`;
}

/** The narrative's first sentence or, until there is one, that of the best evidence. */
export function gistOf({ note, tree }: Finished): string {
  return (
    firstSentence(note.root.text) ||
    firstSentence(whatChanged(tree)[0]?.text ?? outcomeWords(note.facts) ?? "")
  );
}
