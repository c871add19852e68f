import * as z from "zod/mini";
import { applyEdits, insertBlock } from "../../markdown/edits";
import { codeSpan, inlineText, plainText } from "../../markdown/escape";
import { wordsOf } from "../../markdown/words";
import { groupBy } from "../../values/groups";
import { AuditError, fieldOf, type Question } from "../audit";
import { digestOf } from "../digest";
import { withAuditProperties } from "../properties";
import { readAudit } from "../read/read";
import { readRecord, recordComment } from "../record";
import { closingVerdict } from "../verdicts";
import { writeQuestion } from "../write";
import type { Skipped } from "./codebase";

export interface Proposed {
  theme: string;
  title: string;
  citations: { path: string; line: number }[];
  why: string;
  question: string;
  recommendation?: string | null;
}

const record = z.object({ version: z.literal(1), read: z.array(z.string()), coverage: z.string() });
type ReviewRecord = NonNullable<ReturnType<typeof readRecord<z.infer<typeof record>>>>;

export function newCatalogue(name: string, model: string): string {
  const comment = recordComment("review", { version: 1, read: [], coverage: "" });
  const body = `# Questions about ${plainText(name)}\n\nAsked by the model ${codeSpan(model)}. Each cited line exists; what is said about it is unchecked.\n\n${comment}\n`;
  return withAuditProperties(readAudit(body), name);
}

function recordIn(catalogue: string): ReviewRecord {
  const found = readRecord(catalogue, "review", record);
  if (found) return found;
  throw new AuditError("It exists, and is not a review that can be resumed. Name a new file.");
}

/** The digests of the parts that earlier runs have read. */
export function partsRead(catalogue: string): Set<string> {
  return new Set(recordIn(catalogue).value.read);
}

/** Adds questions under their themes and notes their parts as read, so one write holds both. */
export function addQuestions(
  catalogue: string,
  proposed: readonly Proposed[],
  digests: string[],
): string {
  const { from, to, value } = recordIn(catalogue);
  const insert = recordComment("review", { ...value, read: [...value.read, ...digests] });
  let audit = readAudit(applyEdits(catalogue, [{ from, to, insert }]));
  for (const { theme, title, citations, why, question, recommendation } of proposed) {
    const { text, questions } = audit;
    const where = citations.map(({ path, line }) => codeSpan(`${path}:${line}`)).join(", ");
    // One title may fit several places, or several questions about one place.
    const identity = wordsOf([inlineText(title), where, inlineText(question)].join());
    if (questions.some((other) => identityOf(other) === identity)) continue;
    const highest = questions.reduce(
      (most, { id }) => Math.max(most, Number(/\d+/.exec(id)?.[0] ?? 0)),
      0,
    );
    const fields: [string, string][] = [
      ["Where", where],
      ["Why this matters", inlineText(why)],
      ["Question", inlineText(question)],
    ];
    if (recommendation) fields.push(["Recommendation", inlineText(recommendation)]);
    // A title that ends in a verdict would answer its own question.
    const heading = closingVerdict(inlineText(title), 0)
      ? `${inlineText(title)}?`
      : inlineText(title);
    const block = writeQuestion(`Q${highest + 1}`, heading, [...fields, ["Answer", ""]]);
    const name = plainText(theme.replace(/^\W*(?:Q|Question\s)?[\d.\s]+/i, "")) || "General";
    const last = questions
      .filter((other) => wordsOf(other.theme?.title ?? "") === wordsOf(name))
      .at(-1);
    audit = readAudit(
      last
        ? applyEdits(text, [{ from: last.to, to: last.to, insert: `\n\n${block}` }])
        : insertBlock(text, text.length, `## ${name}\n\n${block}`),
    );
  }
  return withAuditProperties(audit, "audit");
}

function identityOf(question: Question): string {
  const fields = [fieldOf(question, "Where"), fieldOf(question, "Question")];
  return wordsOf([question.title, ...fields.map((field) => field?.text)].join());
}

/** Says what was not read, in place of the last such line unless someone has edited that. */
export function noteCoverage(catalogue: string, skipped: readonly Skipped[]): string {
  const { from, to, value } = recordIn(catalogue);
  const line = `Not read: ${describeSkipped(skipped, codeSpan).join("; ") || "nothing"}.`;
  const insert = recordComment("review", { ...value, coverage: digestOf(line) });
  const old = [...catalogue.matchAll(/^Not read: .*/gm)].find(
    ([found]) => digestOf(found) === value.coverage,
  );
  return applyEdits(catalogue, [
    old
      ? { from: old.index, to: old.index + old[0].length, insert: line }
      : { from, to: from, insert: `${line}\n\n` },
    { from, to, insert },
  ]);
}

/** A phrase for each reason. */
export function describeSkipped(
  skipped: readonly Skipped[],
  show: (path: string) => string = String,
): string[] {
  return [...groupBy(skipped, ({ reason }) => reason)].map(([reason, files]) => {
    const more = files.length > 8 ? ` and ${files.length - 8} more` : "";
    return `${files
      .slice(0, 8)
      .map(({ path }) => show(path))
      .join(", ")}${more} (${reason})`;
  });
}
