import * as z from "zod/mini";
import { plainText, propertyText } from "../../markdown/escape";
import { lineEndOf } from "../../markdown/lines";
import { setProperties } from "../../markdown/properties";
import { AuditError, type Audit, type Question } from "../audit";
import { checkAudit, type Problem } from "../check";
import { refuseIfTooLong } from "../limits";
import { slugOf } from "../properties";
import { readRecord, recordComment } from "../record";
import { checkPlan } from "./check";
import { mergePlan, writtenOf } from "./merge";
import { isPlanned, outlineOf, packageKeys, packageName } from "./outline";
import { phaseRowSchema } from "./phase-rows";

export interface PlanOptions {
  /** The audit's path from the plan's folder, with forward slashes. */
  source: string;
  /** Makes a slug for an audit that has none, such as its folder's name. */
  name: string;
  /** An ISO date. */
  today: string;
  /** The plan as it is now, where there is one. */
  existing?: string;
  /** Plans the questions that have a verdict, and lists the rest. */
  partial?: boolean;
}

export type PlanOutcome =
  | { kind: "unfinished"; open: Question[]; problems: Problem[] }
  | {
      kind: "planned";
      text: string;
      packages: { name: string; question: Question }[];
      /** Listed, and not planned. */
      open: Question[];
      /** How many lines that people had edited or removed are now out of date. */
      keptEdits: number;
      /** Of the plan. */
      problems: Problem[];
    };

const record = z.object({
  version: z.literal(1),
  packages: z.record(z.string(), z.int()),
  lines: z.record(z.string().check(z.regex(/^[\w -]+$/)), z.tuple([z.string(), z.string()])),
  rows: z.optional(z.record(z.string(), phaseRowSchema)),
});

/** The body decides whether an audit is finished, whatever its counts say. */
export function planAudit(audit: Audit, options: PlanOptions): PlanOutcome {
  const { partial } = options;
  const isOpen = ({ verdict, tags }: Question): boolean =>
    !verdict || (partial === true && tags.some((tag) => tag.verdict !== verdict));
  const open = audit.questions.filter(isOpen);
  const problems = checkAudit(audit).filter(
    ({ code, severity }) =>
      (code === "two-verdicts" && !partial) ||
      (severity === "error" && code !== "count" && code !== "properties"),
  );
  if ((open.length > 0 && !partial) || problems.length > 0)
    return { kind: "unfinished", open, problems };

  const existing = options.existing?.trim() ? options.existing : undefined;
  refuseIfTooLong(existing ?? "");
  const stored = existing === undefined ? undefined : readRecord(existing, "plan", record);
  if (existing && !stored) {
    throw new AuditError(
      'It has no readable "annals:plan" comment, so its edits cannot be told from generated text. Move it away, or write the plan to another file.',
    );
  }
  const known = { ...stored?.value.packages };
  let highest = Object.values(known).reduce((most, number) => Math.max(most, number), 0);
  const keys = packageKeys(audit.questions);
  const numbers = new Map(
    audit.questions
      .filter((question) => isPlanned(question) && !isOpen(question))
      .map((question) => [question, (known[keys.get(question) ?? ""] ??= ++highest)]),
  );
  const outline = outlineOf(audit, options.source, numbers, open);
  const rows = Object.fromEntries(outline.flatMap(({ key, row }) => (row ? [[key, row]] : [])));
  const comment = recordComment("plan", {
    version: 1,
    packages: known,
    lines: writtenOf(outline),
    rows,
  });
  const packages = [...numbers].map(([question, number]) => ({
    name: packageName(number),
    question,
  }));
  const done = (text: string, keptEdits: number): PlanOutcome => {
    return { kind: "planned", text, packages, open, keptEdits, problems: checkPlan(text) };
  };
  if (existing && stored && existing.slice(stored.from, stored.to) === comment)
    return done(existing, 0);

  const base =
    existing && stored
      ? existing.slice(0, stored.from) + existing.slice(stored.to)
      : opening(audit, options);
  const { text, kept } = mergePlan(base, stored?.value ?? { lines: {} }, outline);
  const mark = base.startsWith("\uFEFF") ? "\uFEFF" : "";
  return done(`${mark}${text}\n${comment}\n`.replaceAll("\n", lineEndOf(base)), kept.length);
}

function opening(audit: Audit, { name, today }: PlanOptions): string {
  const slug = slugOf(audit, name);
  const title = plainText(slug.replace(/^\d{3}-/, "").replaceAll("-", " "));
  const properties = { feature_slug: propertyText(slug), status: "draft", created: today };
  return setProperties(`# Implementation Plan: ${title}\n`, Object.entries(properties));
}
