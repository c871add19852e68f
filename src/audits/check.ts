import * as z from "zod/mini";
import type { Edit, Span } from "../markdown/edits";
import { lineNumbersIn } from "../markdown/lines";
import { count } from "../wording/phrases";
import { countEdits } from "./answer";
import { progressOf, type Audit, type Question } from "./audit";
import { foldId } from "./locate";
import { propertyOf } from "./properties";
import { sayings } from "./read/scan";

export interface Problem extends Span {
  code:
    | "properties"
    | "count"
    | "few-questions"
    | "no-questions"
    | "unclosed"
    | "duplicate-id"
    | "no-verdict"
    | "two-verdicts"
    | "unlabelled-answer"
    | "unread"
    | "total"
    | "plan";
  severity: "error" | "warning";
  /** The cause and the remedy. */
  message: string;
  line: number;
  /** The id of the question that it is about. */
  question?: string;
  /** Only where there is one right change. */
  fix?: Remedy;
  /** Where only a person can tell which change is right. */
  choices?: Remedy[];
}

export interface Remedy {
  label: string;
  edits: Edit[];
}

export function remediesOf({ fix, choices = [] }: Problem): Remedy[] {
  return fix ? [fix] : choices;
}

export type Unplaced = Omit<Problem, "line">;

const schema = z.object({
  feature_slug: z
    .string("must be text, such as 001-billing")
    .check(z.minLength(1, "must not be blank")),
  audit_mode: z.enum(["review", "import"], 'must be "review" or "import"'),
  import_source: z.nullish(z.string("must be text")),
});

/** In the file's order. */
export function checkAudit(audit: Audit): Problem[] {
  const problems = [...propertyProblems(audit), ...duplicateIds(audit), ...unreadProblems(audit)];
  if (audit.unclosed) {
    const message = "This never closes, so it hides what is below it. Close it or remove it.";
    const hides = /^\W{0,40}Q\d/m.test(audit.text.slice(audit.unclosed.to));
    problems.push({
      ...audit.unclosed,
      code: "unclosed",
      severity: hides ? "error" : "warning",
      message,
    });
  }
  if (audit.questions.length === 0) {
    problems.push({
      from: 0,
      to: 0,
      code: "no-questions",
      severity: "error",
      message: noQuestions,
    });
  }
  return withLines(audit.text, [...problems, ...audit.questions.flatMap(answerProblems)]);
}

export const noQuestions =
  'No questions were found. Start each with a heading such as "### Q1. Title", or import an HTML or CSV export.';

/** Every fix at once. */
export function fixesOf(problems: readonly Problem[]): Edit[] {
  return problems.flatMap((problem) => problem.fix?.edits ?? []);
}

export function withLines(text: string, problems: Unplaced[]): Problem[] {
  const lineAt = lineNumbersIn(text);
  return problems
    .sort((a, b) => a.from - b.from)
    .map((problem) => ({ ...problem, line: lineAt(problem.from) }));
}

function propertyProblems(audit: Audit): Unplaced[] {
  const { properties } = audit;
  if (properties.kind === "none") return [];
  const error = { code: "properties", severity: "error" } as const;
  if (properties.kind === "broken") {
    const message = `The properties cannot be read: ${properties.reason}. Correct them by hand.`;
    return [{ ...properties.yaml, ...error, message }];
  }
  const { total, answered } = progressOf(audit.questions);
  const counts = { question_count: total, answered_count: answered };
  const names = [...Object.keys(schema.shape), ...Object.keys(counts)];
  // Properties such as tags alone do not ask for ours.
  if (!names.some((name) => properties.entries.has(name))) return [];
  const spanOf = (name: string): Span => {
    const { from, to } = properties.entries.get(name) ?? properties.yaml;
    return { from, to };
  };

  const values = Object.fromEntries(names.map((name) => [name, propertyOf(audit, name)]));
  const problems = (schema.safeParse(values).error?.issues ?? []).map((issue): Unplaced => {
    const name = String(issue.path[0]);
    const missing = properties.entries.has(name) ? "" : "is missing, and ";
    return { ...spanOf(name), ...error, message: `${name} ${missing}${issue.message}.` };
  });
  for (const [name, count] of Object.entries(counts)) {
    if (values[name] === count) continue;
    const end = properties.yaml.to;
    const missing = !properties.entries.has(name);
    const edits = missing
      ? [{ from: end, to: end, insert: `${name}: ${count}\n` }]
      : countEdits(audit, { [name]: count });
    const stated = missing ? "missing" : JSON.stringify(values[name]);
    const message = `${name} is ${stated}, but the body has ${count}. Set it to ${count}.`;
    const fix = { label: `Set ${name} to ${count}`, edits };
    problems.push({ ...spanOf(name), code: "count", severity: "error", message, fix });
  }
  if (typeof values.feature_slug === "string" && !/^\d{3}-.+$/.test(values.feature_slug)) {
    const message = "feature_slug should begin with three digits and a dash, as in 001-billing.";
    problems.push({ ...spanOf("feature_slug"), ...error, severity: "warning", message });
  }
  if (total > 0 && total < 5) {
    const message = `Other tools expect at least 5 questions, and this audit has ${total}.`;
    problems.push({
      ...spanOf("question_count"),
      code: "few-questions",
      severity: "warning",
      message,
    });
  }
  return problems;
}

function unreadProblems({ unread, totals, questions }: Audit): Unplaced[] {
  const warning = { severity: "warning" } as const;
  const lines = unread.map(({ from, to, text, why, canAsk }): Unplaced => {
    const saying = (label: string, comment: string): Remedy => {
      return { label, edits: [{ from: to, to, insert: ` ${comment}` }] };
    };
    const choices = [
      saying("It is a question", sayings.question),
      saying("Not a question", sayings.other),
    ];
    const remedy = canAsk
      ? "Say whether it is a question."
      : "Give it a question's heading, or say that it is none.";
    const message = `“${text}” ${why}, and was not read. ${remedy}`;
    return {
      from,
      to,
      ...warning,
      code: "unread",
      message,
      choices: choices.slice(canAsk ? 0 : 1),
    };
  });
  // A file may give a total for each of its parts.
  const sum = totals.reduce((all, { stated }) => all + stated, 0);
  const agrees =
    sum === questions.length || totals.some(({ stated }) => stated === questions.length);
  const wrong = (agrees ? [] : totals.slice(0, 1)).map(({ from, to, stated }): Unplaced => {
    const message = `This says ${count(stated, "question")}, and ${questions.length} could be read. Look for the others, or correct the number.`;
    return { from, to, ...warning, code: "total", message };
  });
  return [...lines, ...wrong];
}

function stemAndDigits(id: string): [stem: string, digits: string] {
  const digits = /(?:^|\D)(\d+)$/.exec(id)?.[1] ?? "";
  return [id.slice(0, id.length - digits.length), digits];
}

function duplicateIds({ text, questions }: Audit): Unplaced[] {
  const stemOf = (id: string): string => stemAndDigits(foldId(id))[0];
  const highest = new Map<string, number>();
  for (const { id } of questions) {
    const number = Number(stemAndDigits(id)[1]);
    highest.set(stemOf(id), Math.max(number, highest.get(stemOf(id)) ?? 0));
  }
  const firsts = new Map<string, Question>();
  return questions.flatMap((question): Unplaced[] => {
    const { id, idSpan } = question;
    const first = firsts.get(foldId(id));
    if (!first) firsts.set(foldId(id), question);
    if (!first) return [];
    const message = `Two questions are numbered ${id}; the first is on line ${first.line}. Renumber one.`;
    const problem = { code: "duplicate-id", severity: "error", message, question: id } as const;
    const digits = idSpan && stemAndDigits(text.slice(idSpan.from, idSpan.to))[1];
    if (!digits) return [{ ...question.head, ...problem }];
    const next = (highest.get(stemOf(id)) ?? 0) + 1;
    highest.set(stemOf(id), next);
    const insert = String(next).padStart(digits.length, "0");
    const edits = [{ from: idSpan.to - digits.length, to: idSpan.to, insert }];
    const label = `Renumber the second ${id} as ${stemAndDigits(id)[0]}${insert}`;
    return [{ ...idSpan, ...problem, fix: { label, edits } }];
  });
}

function answerProblems(question: Question): Unplaced[] {
  const { id, answer, answered, verdict, tags, unlabelled, settled } = question;
  const warn = ({ from, to }: Span, code: Problem["code"], message: string): Unplaced[] => [
    { from, to, code, severity: "warning", message, question: id },
  ];
  const other = tags.find((tag) => tag.verdict !== verdict);
  if (other && verdict) {
    return warn(
      other,
      "two-verdicts",
      `${id} says both ${verdict} and ${other.verdict}. Choose one.`,
    );
  }
  if (answered && !verdict && answer) {
    return warn(answer.value, "no-verdict", `The answer to ${id} has no verdict. Choose one.`);
  }
  if (settled)
    return warn(
      settled,
      "unlabelled-answer",
      `${id} looks settled, but no answer was found. Give it a verdict.`,
    );
  const [reply] = unlabelled?.spans ?? [];
  const message = `This may answer ${id}, but has no label. Give the question a verdict.`;
  return reply ? warn(reply, "unlabelled-answer", message) : [];
}
