import * as z from "zod/mini";
import { isAudit, type Question } from "../../audits/audit";
import { isPlan } from "../../audits/plan/check";
import { isPlanned } from "../../audits/plan/outline";
import { packagesIn, type WorkPackage } from "../../audits/plan/packages";
import { readAudit } from "../../audits/read/read";
import { planDay } from "../../audits/tasks/origin";
import { shortTitle } from "../../audits/write";
import { lineNumbersIn } from "../../markdown/lines";
import { vaultLinkTargets } from "../../markdown/links";
import { reflectionProperty } from "../../markdown/private-links";
import { readProperties } from "../../markdown/properties";
import { paragraphsOf } from "../../markdown/prose";
import { recognizeReview } from "../../reviews/read/read-review";
import { reviewProperties } from "../../reviews/review";
import { summaryOf } from "../../tasks/finding";
import { addedLinkSchema, addedLinksIn, linksProperty } from "./added-links";
import { cluesIn, cluesSchema } from "./clues";
import { describeFinding, stages } from "./steps";

/** A step that is a question, a work package or a review's finding. */
const itemSchema = z.object({
  key: z.string(),
  stage: z.enum(stages),
  id: z.string(),
  title: z.string(),
  detail: z.string(),
  path: z.string(),
  line: z.number(),
  lastLine: z.number(),
  clues: cluesSchema,
  /** A question whose verdict calls for work. */
  needsWork: z.optional(z.boolean()),
});

/** An audit, a plan, a review, or a note of links that people added. */
export const traceDocumentSchema = z.object({
  path: z.string(),
  slug: z.optional(z.string()),
  /** When a plan was first written. */
  day: z.optional(z.string()),
  /** A link to what it answers: a plan's audit, or a review's plan. */
  about: z.optional(z.string()),
  items: z.array(itemSchema),
  /** Only a note of links has this. */
  added: z.optional(z.array(addedLinkSchema)),
});

export type Item = z.infer<typeof itemSchema>;
export type TraceDocument = z.infer<typeof traceDocumentSchema>;

type Found = Omit<Item, "key" | "path" | "clues"> & { text: string };

/** As far as a file's name and properties tell. */
export function mayBeTraced(path: string, properties: Record<string, unknown> = {}): boolean {
  return (
    isAudit(path, properties) ||
    /plan|review/i.test(path) ||
    [linksProperty, "feature_slug", reviewProperties.origin].some((name) => name in properties)
  );
}

/** Undefined for any other note. `named` is what a person has said that it is. */
export function readDocument(
  path: string,
  saved: string,
  named?: "audit" | "plan",
): TraceDocument | undefined {
  const text = saved.replace(/\r\n?/g, "\n");
  const read = readProperties(text);
  const entries = read.kind === "read" ? [...read.entries] : [];
  const properties = Object.fromEntries(entries.map(([name, { value }]) => [name, value]));
  if (!(named ?? mayBeTraced(path, properties)) || reflectionProperty in properties)
    return undefined;
  if (linksProperty in properties) return { path, items: [], added: addedLinksIn(text) };

  const documentOf = (found: Found[], about?: string): TraceDocument => {
    const uses = new Map<string, number>();
    const items = found.map(({ text: own, ...item }) => {
      uses.set(item.id, (uses.get(item.id) ?? 0) + 1);
      const key = JSON.stringify(["item", path, item.id, uses.get(item.id)]);
      return { ...item, key, path, clues: cluesIn(own) };
    });
    const slug = typeof properties.feature_slug === "string" ? properties.feature_slug : undefined;
    return { path, slug, day: planDay(properties.created), about, items };
  };
  if (named ? named === "audit" : isAudit(path, properties)) return documentOf(questionsIn(text));
  const packages = packagesIn(text).map(packageFound);
  const reading =
    !isPlan(text) && (reviewProperties.origin in properties || /review/i.test(path))
      ? recognizeReview(text)
      : undefined;
  if (reading?.kind !== "review") {
    const [source] = vaultLinkTargets(/^\*\*Source\b.*/m.exec(text)?.[0] ?? "");
    return packages.length > 0 ? documentOf(packages, source) : undefined;
  }
  const lineAt = lineNumbersIn(text);
  const findings = reading.review.findings.map(({ finding, from, to }): Found => {
    const [line, lastLine] = [lineAt(from), lineAt(to)];
    const told = { title: summaryOf(finding), detail: describeFinding(finding) };
    return {
      stage: "finding",
      id: finding.id,
      ...told,
      line,
      lastLine,
      text: text.slice(from, to),
    };
  });
  return documentOf(findings, reading.review.plan);
}

/** A step shows only how a text begins. */
function openingOf(markdown: string): string[] {
  return paragraphsOf(markdown.slice(0, 2000));
}

export function stepTitle({ title }: Question): string {
  return shortTitle(openingOf(title).join(" "));
}

function questionsIn(text: string): Found[] {
  return readAudit(text).questions.map((question) => {
    const { id, line, verdict, answered, reason, from, to } = question;
    const own = text.slice(from, to);
    const [why] = openingOf(reason);
    return {
      stage: "question",
      id,
      title: stepTitle(question),
      detail: [verdict ?? (answered ? "answered" : "unanswered"), why].filter(Boolean).join(": "),
      line,
      lastLine: line + own.split("\n").length - 1,
      text: own,
      needsWork: isPlanned(question),
    };
  });
}

function packageFound({ id, title, body, line, lastLine }: WorkPackage): Found {
  const told = { id, title: openingOf(title)[0] ?? id, detail: "" };
  return { stage: "package", ...told, line, lastLine, text: `${id} ${title}\n${body}` };
}
