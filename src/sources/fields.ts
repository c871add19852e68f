import * as z from "zod/mini";
import { converted } from "../values/schemas";
import { count } from "../wording/phrases";
import { SourceError } from "./source";

/** Each takes far more memory than its bytes do, so the size of a file is not limit enough. */
export const maxRecords = 1_000_000;

export function refuseIfTooMany(amount: number, noun: string, fileName: string): void {
  if (amount <= maxRecords) return;
  throw new SourceError(
    `${fileName} has more than ${count(maxRecords, noun)}, the most that can be read. Put fewer tasks in it.`,
  );
}

/** Call it with each task of one file. A link costs a sync nearly as much as a task does. */
export function linkCounter(fileName: string): (links?: readonly unknown[] | null) => void {
  let amount = 0;
  return (links) => refuseIfTooMany((amount += links?.length ?? 0), "task link", fileName);
}

/** Trackers write an empty field as nothing, `null` or `""`. */
export const text = converted(z.nullish(z.string()), (value) =>
  value?.trim() ? value : undefined,
);

/** An id that may be written as a number. */
export const anyId = converted(
  z.union([z.string().check(z.trim(), z.minLength(1)), z.number()]),
  String,
);

const identified = z.object({ id: anyId });

/** The id of a record that cannot be read as a whole. */
export function idOf(record: unknown): string | undefined {
  return identified.safeParse(record).data?.id;
}

/** Why a record was refused, as a clause. */
export function wrongField({ issues: [issue] }: z.core.$ZodError): string {
  const field = issue?.path.join(".");
  if (!field) return "it is not a task";
  if (issue?.code === "invalid_value")
    return `its "${field}" must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
  const isExplained = issue?.code === "custom" || issue?.code === "invalid_format";
  return `its "${field}" ${isExplained ? issue.message : "is missing or of the wrong kind"}`;
}

/** Hand-off notes from their texts by label, less the empty ones. */
export function notesOf(
  texts: Record<string, string | undefined>,
): { label: string; text: string }[] {
  return Object.entries(texts).flatMap(([label, said]) => (said ? [{ label, text: said }] : []));
}
