import { DateTime } from "luxon";
import { didYouMean, fold } from "../../wording/spelling";
import { periodForms, readPeriod, type Period } from "../period";

const nameForms = { day: "yyyy-MM-dd", week: "kkkk-'W'WW", month: "yyyy-MM" };
type Unit = keyof typeof nameForms;

const meanings: Record<string, { unit: Unit; isOfNote?: true }> = {
  "day of this note": { unit: "day", isOfNote: true },
  "week of this note": { unit: "week", isOfNote: true },
  "month of this note": { unit: "month", isOfNote: true },
  today: { unit: "day" },
  "this week": { unit: "week" },
  "this month": { unit: "month" },
};

export const periodWords = Object.keys(meanings);

/** `noteDate` is the day or the ISO week of the note that holds the block. Throws with the remedy. */
export function periodOf(value: string, now: DateTime, noteDate?: string): Period {
  const zone = now.zoneName ?? "UTC";
  if (/^\d/.test(value)) return readPeriod(value, zone);
  const meaning = periodWords.includes(fold(value)) && meanings[fold(value)];
  if (!meaning) {
    const forms = ` Write one of: ${periodWords.join(", ")}, ${periodForms}.`;
    throw new Error(`"${value}" is not a period.${didYouMean(value, periodWords) || forms}`);
  }
  const { unit, isOfNote } = meaning;
  const day = isOfNote ? DateTime.fromISO(noteDate ?? "", { zone }) : now;
  if (!day.isValid) {
    throw new Error(
      'This note has no date. Make it a daily note, put 2026-03-14 or 2026-W11 in its name, or give it a "date" property.',
    );
  }
  if (isOfNote && unit !== "week" && noteDate?.includes("W"))
    throw new Error(`This note is for the week ${noteDate}. Write "week of this note".`);
  const name = day.toFormat(nameForms[unit], { locale: "en", numberingSystem: "latn" });
  return readPeriod(name, zone);
}
