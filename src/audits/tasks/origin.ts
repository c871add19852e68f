import * as z from "zod/mini";
import { originMark } from "../../tasks/identity";

/** How a task names what it was made from. Trackers keep this line, so its form must stay readable. */
export const originSchema = z.object({
  question: z.optional(z.string()),
  package: z.string(),
  slug: z.string(),
  /** The plan's day. The next audit in a folder has the same slug, and its plan a WP01 too. */
  day: z.optional(z.string()),
});

export type Origin = z.infer<typeof originSchema>;

const line =
  /From (?:question (\S{1,40}), )?work package (WP-?\d{1,9}),? of the audit ([\p{L}\p{N}_-]{1,200})(?:, planned on (\d{4}-\d\d-\d\d))?/giu;

/** A slug as one word, whatever a person has put in it. */
export function slugWord(slug: string): string {
  return slug.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 200);
}

export function originLine({ question, package: name, slug, day }: Origin): string {
  const asked = question ? `question ${question}, work package ${name},` : `work package ${name}`;
  return `From ${asked}${originMark}${slug}${day ? `, planned on ${day}` : ""}.`;
}

export function originsIn(text: string): Origin[] {
  return [...text.matchAll(line)].map(([, question, name = "", slug = "", day]) => ({
    day,
    question,
    package: name,
    slug,
  }));
}

/** A question may be renumbered, while its package keeps its name. */
export function originKey({ package: name, slug, day = "" }: Origin): string {
  return `${slug} ${name} ${day}`;
}

/** From a plan's property `created`. */
export function planDay(created: unknown): string | undefined {
  return typeof created === "string" ? /^\d{4}-\d\d-\d\d/.exec(created)?.[0] : undefined;
}
