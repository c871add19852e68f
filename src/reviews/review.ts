import type { Span } from "../markdown/edits";
import type { Finding } from "../tasks/finding";

export type Verdict = "PASS" | "FAIL";

/** What was not read, or not checked, is never a pass. */
export type CheckedVerdict = Verdict | "UNDECIDED";

export interface StatedVerdict extends Span {
  value: Verdict;
  /** As written, such as `NO-GO`. */
  word: string;
  /** False when its label, such as "Status", could head any note. */
  isPlain?: boolean;
}

export interface Place {
  path: string;
  line?: number;
  endLine?: number;
  /** What the text says stands there. */
  quote?: string;
  /** The quote may as well be a name in a sentence, so its absence proves nothing. */
  isLoose?: boolean;
}

export interface Citation extends Place, Span {}

export type FieldName =
  | "severity"
  | "category"
  | "location"
  | "description"
  | "evidence"
  | "fix"
  | "expected"
  | "actual"
  | "status"
  | "resolution"
  | "falsePositive";

/** Its span covers the label and the value. In a table it is the cell. */
export interface Field extends Span {
  /** Missing for a label that we do not know. */
  name?: FieldName;
  label: string;
  value: Span;
}

/** A finding with its places in the review's text. */
export interface WrittenFinding extends Span {
  finding: Finding;
  shape: "heading" | "paragraph" | "row" | "signal";
  /** Its first line. */
  head: Span;
  fields: Field[];
  citations: Citation[];
}

/** A line that looks like a finding, with the reason why it does not count as one. */
export interface SetAside extends Span {
  line: number;
  text: string;
  reason: string;
}

export interface Unread extends SetAside {
  couldBlock: boolean;
}

/** The `jkz:verdict-json` comment. */
export interface Signal extends Span {
  verdict: Verdict;
  issues: Finding[];
  mustFix: string[];
  /** An earlier reviewer's findings that this one rejects. An entry that names none has an empty id. */
  falsePositives: { id: string; evidence?: string }[];
}

/** Every offset counts UTF-16 units into the text that was read. */
export interface Review {
  /** An imported log has no verdict, no limit on findings and need not offer fixes. */
  origin: "review" | "sarif";
  verdict?: StatedVerdict;
  findings: WrittenFinding[];
  setAside: SetAside[];
  unread: Unread[];
  /** Why the tool that it was imported from did not finish. */
  scanFault?: string;
  signal?: Signal;
  summary: string[];
  patterns: string[];
  round?: number;
  /** The file name of the reviewed plan. */
  plan?: string;
  /** The plan's name in the first round, where it has had another since. */
  series?: string;
  /** Hashes of some of the plan's lines, which know it under another name. */
  planMarks?: string;
  commit?: string;
}

/** The properties of the notes that we write. */
export const reviewProperties = {
  origin: "annals_review",
  plan: "review_plan",
  round: "review_round",
  commit: "review_commit",
  model: "review_model",
  series: "review_series",
  planMarks: "review_plan_marks",
  scanFault: "review_scan_fault",
} as const;

export const maxIssues = 10;

export function hasField({ fields }: { fields: Field[] }, name: FieldName): boolean {
  return fields.some((field) => field.name === name);
}

export function findingsOf(review: Review): Finding[] {
  return review.findings.map(({ finding }) => finding);
}

/** The plan's file beside a review, which can name none farther away. */
export function planNameOf({ plan = "plan.md" }: Pick<Review, "plan">): string | undefined {
  return /^[^\\/]+\.md$/i.test(plan) ? plan : undefined;
}
