import { DateTime, Info } from "luxon";
import { instantAt, toInstant } from "../../tasks/time";
import { oncePer } from "../../values/once";
import { SourceError } from "../source";
import { wordKey } from "../status-words";
import type { DateOrder, TableSettings } from "./settings";

/** A date as it was written. Where `isLoose`, `day` and `month` may be the other way round. */
interface Written {
  year: number;
  month: number;
  day: number;
  isLoose?: boolean;
  time?: { hour: number; minute: number; second: number; millisecond: number };
  zone?: string;
}

export interface DateCell {
  text: string;
  /** For messages: `row 3, "Created"`. */
  place: string;
}

const longestDate = 100;
const clock =
  /(?:[t\s,]|at )+(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.? ?m\.?)? ?(z|utc|gmt)? ?([+-]\d\d?(?::?\d\d)?)?(?: \(.*\))?$/;
const languages = "en es pt fr de it nl pl sv da nb ru tr".split(" ");

let monthNames: [string, number][] | undefined;
const monthsByWord = new Map<string, number | undefined>();

/** By the start of its name, where that fits one month alone in all these languages. */
function monthOf(word: string): number | undefined {
  monthNames ??= languages.flatMap((locale) =>
    Info.months("long", { locale }).map((name, at): [string, number] => [wordKey(name), at + 1]),
  );
  if (!monthsByWord.has(word)) {
    const key = wordKey(word).replace(/^mr[zt]$/, "mar");
    const fitting = monthNames.filter(([name]) => key.length > 2 && name.startsWith(key));
    const [month, other] = new Set(fitting.map(([, number]) => number));
    if (!month || other) return undefined;
    monthsByWord.set(word, month);
  }
  return monthsByWord.get(word);
}

function parse(text: string): Written | undefined {
  if (text.length > longestDate) return undefined;
  const given = text.toLowerCase().replace(/\s+/g, " ");
  const [found = "", hours, minutes, seconds = "0", fraction = "0", half, utc, offset] =
    clock.exec(given) ?? [];
  const date = dayIn(given.slice(0, given.length - found.length));
  if (!date || !hours) return date;
  if (half && Number(hours) > 12) return undefined;
  const time = {
    hour: half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours),
    minute: Number(minutes),
    second: Number(seconds),
    millisecond: Number(fraction.padEnd(3, "0").slice(0, 3)),
  };
  const zone = offset ? `UTC${offset.replace(/(\d):?(\d\d)$/, "$1:$2")}` : utc && "UTC";
  return { ...date, time, zone };
}

function dayIn(text: string): Written | undefined {
  const parts: string[] =
    text
      .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bde\b/g, "")
      .replace(/(\d)(?:st|nd|rd|th)\b/, "$1")
      .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
      .match(/\d+|[\p{L}\p{M}]+/gu) ?? [];
  const [first = "", second = "", third = ""] = parts;
  const isNumber = (part: string): boolean => /^\d/.test(part);
  const isYearFirst = isNumber(first) && first.length === 4;
  const [year, month, day] = isYearFirst
    ? [first, second, third]
    : isNumber(first)
      ? [third, second, first]
      : [third, first, second];
  const number = isNumber(month) ? Number(month) : monthOf(month);
  if (parts.length !== 3 || !number || !/^(?:\d\d){1,2}$/.test(year) || !/^\d\d?$/.test(day))
    return undefined;
  return {
    year: Number(year) + (year.length === 4 ? 0 : year < "70" ? 2000 : 1900),
    month: number,
    day: Number(day),
    isLoose: !isYearFirst && isNumber(month),
  };
}

/** The dates of one file, which has one order of day and month. */
export class Dates {
  /** Some time of day names no zone, and the settings do not either. */
  readonly lacksZone: boolean;
  private readonly written = new Map<string, Written | undefined>();
  private readonly order: DateOrder | undefined;

  /** Throws a `SourceError` when neither the cells nor the settings settle that order. */
  constructor(
    cells: readonly DateCell[],
    private readonly settings: TableSettings,
    fileName: string,
  ) {
    for (const { text } of cells) if (!this.written.has(text)) this.written.set(text, parse(text));
    this.order = this.orderOf(cells, fileName);
    this.lacksZone =
      !settings.zone && [...this.written.values()].some((date) => date?.time && !date.zone);
  }

  /** Undefined for what is no date. A bare day stands as 00:00 UTC, as with every tracker. */
  instantOf(text: string): string | undefined {
    const date = this.written.get(text);
    return date && this.converted(date);
  }

  /** Each cell is asked for twice, to check it and to read it, and a time zone makes that slow. */
  private readonly converted = oncePer((date: Written): string | undefined => {
    const { year, time, isLoose, zone = (time && this.settings.zone) ?? "UTC" } = date;
    const [day, month] =
      isLoose && this.order === "month-first" ? [date.month, date.day] : [date.day, date.month];
    const moment = DateTime.fromObject({ year, month, day, ...time }, { zone });
    return moment.isValid ? toInstant(instantAt(moment.toMillis())) : undefined;
  });

  private orderOf(cells: readonly DateCell[], fileName: string): DateOrder | undefined {
    const find = (fits: (date: Written) => boolean): string | undefined => {
      const cell = cells.find(({ text }) => {
        const date = this.written.get(text);
        return date?.isLoose && fits(date);
      });
      return cell && `"${cell.text}" (${cell.place})`;
    };
    const dayFirst = find(({ day, month }) => day > 12 && day <= 31 && month <= 12);
    const monthFirst = find(({ day, month }) => month > 12 && month <= 31 && day <= 12);
    if (dayFirst && monthFirst) {
      throw new SourceError(
        `${fileName} has the day first in ${dayFirst}, and the month first in ${monthFirst}. Write all its dates one way, or export it again.`,
      );
    }
    const shown = dayFirst ? "day-first" : monthFirst ? "month-first" : undefined;
    const { dateOrder = shown } = this.settings;
    const where = `under "Order of dates" in the source's settings, or with "--date-order"`;
    if (shown && shown !== dateOrder)
      throw new SourceError(
        `${fileName} has ${dayFirst ?? monthFirst ?? ""}, so it is not ${dateOrder ?? ""}. Say ${shown} ${where}.`,
      );
    const doubt =
      !dateOrder && find(({ day, month }) => day !== month && Math.max(day, month) <= 12);
    if (doubt)
      throw new SourceError(
        `${fileName} has ${doubt}, and no date in it shows whether the day or the month comes first. Say day-first or month-first ${where}.`,
      );
    return dateOrder;
  }
}
