import { IANAZone } from "luxon";
import * as z from "zod/mini";
import { listOf } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";

/** What a column can hold. */
export const columnFields = [
  "id",
  "title",
  "status",
  "description",
  "parent",
  "blockers",
  "project",
  "milestone",
  "team",
  "type",
  "priority",
  "assignee",
  "creator",
  "labels",
  "created",
  "started",
  "completed",
  "cancelled",
  "updated",
  "result",
] as const;

export const dateOrders = ["day-first", "month-first"] as const;
export type DateOrder = (typeof dateOrders)[number];

export const zoneSchema = z
  .string()
  .check(
    z.refine(
      (zone) => IANAZone.isValidZone(zone),
      "That is no time zone. Use a name such as Europe/Lisbon, or UTC.",
    ),
  );

/** What the user has said about a table. */
export const tableSettingsSchema = z.looseObject({
  /** By field, its column's header. An empty one leaves the field unread. */
  columns: z.optional(z.record(z.string(), z.string())),
  dateOrder: z.optional(z.enum(dateOrders)),
  /** The zone of the times that name none. */
  zone: z.optional(zoneSchema),
});
export type TableSettings = z.infer<typeof tableSettingsSchema>;

/** Reads lines such as `title = Task name`. Throws an error that names the first wrong one. */
export function columnsFrom(lines: readonly string[]): Record<string, string> {
  const entries = lines
    .filter((line) => line.trim())
    .map((line) => {
      const [given = "", ...header] = line.split("=");
      const word = given.trim().toLowerCase();
      const field = columnFields.find((name) => name === word);
      if (field && header.length > 0) return [field, header.join("=").trim()] as const;
      throw new Error(
        `"${line.trim()}" does not name a column.${field ? "" : didYouMean(word, columnFields)} Write a field, "=", and its column's header, as in "title=Task name". The fields are ${listOf(columnFields)}.`,
      );
    });
  return Object.fromEntries(entries);
}

/** Ends a message about a column. */
export function howToName(example: string): string {
  return `under "Columns" in the source's settings, or with "--column", as in "${example}".`;
}
