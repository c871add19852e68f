import type { Span } from "../markdown/edits";
import type { Properties } from "../markdown/properties";
import { groupBy } from "../values/groups";
import type { FieldName } from "./labels";
import { verdicts, type Verdict, type VerdictTag } from "./verdicts";

/** Every span is an offset into `text`, as it was given: byte-order mark and line ends count. */
export interface Audit {
  text: string;
  properties: Properties;
  questions: Question[];
  /** What looks like a question or an answer, and is no part of any that was read. */
  unread: Unread[];
  /** What looks like a question, and is none. */
  setAside: { line: number; why: string }[];
  /** Where the text says how many questions it has. */
  totals: (Span & { stated: number })[];
  /** The opening line of a code fence or comment that never closes, and so hides all below it. */
  unclosed?: Span;
}

export interface Unread extends Span {
  line: number;
  text: string;
  why: string;
  /** A comment at its end would make it a question. */
  canAsk: boolean;
}

export interface Theme extends Span {
  title: string;
}

/** From the start of its first line to the end of its last line that is not blank. */
export interface Question extends Span {
  id: string;
  /** Absent where the id comes from the question's position. */
  idSpan?: Span;
  title: string;
  shape: "heading" | "paragraph" | "item" | "row";
  /** The first line. */
  head: Span;
  /** Counted from 1. */
  line: number;
  theme?: Theme;
  struck: boolean;
  fields: Field[];
  /** The field that takes the answer, even when it is blank. */
  answer?: Field;
  answered: boolean;
  verdict: Verdict | null;
  /** Everywhere a verdict is written. The first one counts. */
  tags: VerdictTag[];
  /** The answer's words, without its verdict. */
  reason: string;
  /** Words that look like an answer, though no label says so. */
  unlabelled?: { text: string; spans: Span[] };
  /** Words that call it settled, though no answer was found. */
  settled?: Span;
  table?: Table;
}

export interface Field extends Span {
  /** Undefined for a label that we do not know. */
  name: FieldName | undefined;
  label: string;
  /** What stands before the label's marks: indentation, quote marks, a bullet. */
  lead: string;
  /** The marks before and after the label, such as `**` and `:**`. */
  open: string;
  close: string;
  value: Span;
  /** The value without its margin. */
  text: string;
}

export interface Table {
  header: Span;
  divider: Span;
  columns: string[];
}

export interface Progress {
  total: number;
  answered: number;
  /** With a verdict. A plan needs one for every question. */
  decided: number;
  verdicts: Record<Verdict, number>;
}

export function progressOf(questions: readonly Question[]): Progress {
  const counts = Object.fromEntries(verdicts.map((verdict) => [verdict, 0]));
  const progress = { total: questions.length, answered: 0, decided: 0 };
  for (const { answered, verdict } of questions) {
    if (answered) progress.answered++;
    if (!verdict) continue;
    progress.decided++;
    counts[verdict] = (counts[verdict] ?? 0) + 1;
  }
  return { ...progress, verdicts: counts as Record<Verdict, number> };
}

/** By the theme's title, in the file's order. Questions under no theme have the title "". */
export function byTheme(questions: readonly Question[]): Map<string, Question[]> {
  return groupBy(questions, (question) => question.theme?.title ?? "");
}

export function fieldOf(question: Question, name: FieldName): Field | undefined {
  return question.fields.find((field) => field.name === name);
}

/** By its name in any letter case, or by its properties. */
export function isAudit(path: string, properties: Record<string, unknown> = {}): boolean {
  return (
    /(?:^|[\\/])questions\.md$/i.test(path) ||
    ["audit_mode", "question_count", "answered_count"].some((name) => name in properties)
  );
}

/** A refusal, with its cause and remedy. Nothing was changed. */
export class AuditError extends Error {}
