import { DateTime } from "luxon";
import * as z from "zod/mini";
import { pathsOf } from "../../tasks/evidence";
import type { TaskFacts } from "../../tasks/task";
import { facets, foldWords, type Entry } from "./entry";

const text = z.catch(z.string(), "");
const day = z.catch(
  z
    .string()
    .check(z.refine((given) => /^\d{4}-\d\d-\d\d$/.test(given) && DateTime.fromISO(given).isValid)),
  "",
);

/** An empty value lets everything through, and so does one that cannot be read. */
export const filterSchema = z.object({
  search: text,
  project: text,
  team: text,
  assignee: text,
  release: text,
  /** Any part of the path of a file that a commit changed. */
  path: text,
  narrative: z.catch(z.enum(["", "written", "stale", "draft", "pending", "not needed"]), ""),
  /** Unlike the others, an empty one lets only what shipped through. */
  outcome: z.catch(z.enum(["", "dropped", "duplicate", "unworked", "any"]), ""),
  /** The first and the last day of completion, both included. */
  from: day,
  to: day,
});

export type Filter = z.infer<typeof filterSchema>;

export const noFilter: Filter = filterSchema.parse({});

export function filterEntries(entries: readonly Entry[], filter: Filter, zone: string): Entry[] {
  const words = [...new Set(foldWords(filter.search).split(/\s+/))].filter(Boolean);
  const chosen = facets.filter((facet) => filter[facet]);
  const dayOf = (date: string): DateTime => DateTime.fromISO(date, { zone });
  const from = filter.from ? dayOf(filter.from).toMillis() : -Infinity;
  const to = filter.to ? dayOf(filter.to).endOf("day").toMillis() : Infinity;
  const isInPeriod = ({ completedAt: at }: Entry): boolean =>
    at === undefined ? !filter.from && !filter.to : from <= at && at <= to;
  const path = filter.path.trim().replaceAll("\\", "/").replace(/^\.\//, "").toLowerCase();
  const touches = ({ commits = [] }: TaskFacts): boolean =>
    commits.flatMap(pathsOf).some((one) => one.toLowerCase().includes(path));
  return entries.filter(
    (entry) =>
      isInPeriod(entry) &&
      (filter.outcome === "any" || entry.outcome === (filter.outcome || "shipped")) &&
      (!filter.narrative || entry.narrative === filter.narrative) &&
      chosen.every((facet) => entry[facet].includes(filter[facet])) &&
      (!path || entry.tree.some(touches)) &&
      words.every((word) => entry.words.includes(word)),
  );
}

export interface Month {
  name: string;
  from: string;
  to: string;
}

/** The months in which something was completed. `entries` and the result are newest first. */
export function monthsOf(entries: readonly Entry[], zone: string): Month[] {
  const months: Month[] = [];
  let earliest = Infinity;
  for (const { completedAt = Infinity } of entries) {
    if (completedAt >= earliest) continue;
    const first = DateTime.fromMillis(completedAt, { zone, locale: "en" }).startOf("month");
    earliest = first.toMillis();
    months.push({
      name: first.toFormat("LLLL y"),
      from: first.toISODate() ?? "",
      to: first.endOf("month").toISODate() ?? "",
    });
  }
  return months;
}
