import { DateTime, type DateTimeOptions } from "luxon";
import type { TaskFacts } from "../../tasks/task";
import { dayIn } from "../../tasks/time";

/** Obsidian's date formats are Moment's. These are its marks for a day, each with Luxon's. */
const luxonMarks = new Map(
  Object.entries({
    ...{ YYYY: "yyyy", YY: "yy", Q: "q", MMMM: "MMMM", MMM: "MMM", MM: "MM", M: "M" },
    ...{ DDDD: "ooo", DDD: "o", DD: "dd", D: "d", dddd: "cccc", ddd: "ccc", E: "c" },
    ...{ GGGG: "kkkk", WW: "WW", W: "W", gggg: "iiii", ww: "nn", w: "n" },
  }),
);
const marks = /\[([^[\]]*)\]|Do|([A-Za-z])\2*/g;

/** The same on every device, and as Obsidian has it in English. */
const english = {
  locale: "en-US",
  numberingSystem: "latn",
  weekSettings: { firstDay: 7, minimalDays: 1, weekend: [6, 7] },
} satisfies DateTimeOptions;

export const isoDay = "YYYY-MM-DD";

/** `day` is as `2026-03-04`. Throws for a format with a mark that names no part of a day. */
export function formatDay(day: string, format: string): string {
  const date = DateTime.fromISO(day, { ...english, zone: "utc" });
  return format.replace(marks, (mark, literal?: string) => {
    if (literal !== undefined) return literal;
    if (mark === "Do") return ordinal(date.day);
    if (mark === "dd") return date.toFormat("ccc").slice(0, 2);
    const known = luxonMarks.get(mark);
    if (known) return date.toFormat(known);
    throw new Error(
      `"${mark}" is no part of a date. Use marks such as YYYY, MM and DD, and put words in [square brackets].`,
    );
  });
}

function ordinal(day: number): string {
  const isTeen = day > 10 && day < 14;
  return `${day}${isTeen ? "th" : (["th", "st", "nd", "rd"][day % 10] ?? "th")}`;
}

/** A tracker that keeps only the day gives midnight in UTC, which is that day in every zone. */
export function completionDay({ state, completedAt }: TaskFacts, zone = "UTC"): string | undefined {
  if (state !== "completed" || !completedAt) return undefined;
  return dayIn(zone, completedAt);
}
