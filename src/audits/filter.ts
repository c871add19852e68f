import type { Question } from "./audit";
import type { Verdict } from "./verdicts";

export interface Filter {
  /** "no verdict" takes in the unanswered too: it is all that a plan still waits for. */
  state?: "unanswered" | "no verdict" | Verdict;
  /** "" is the theme of questions under no heading. */
  theme?: string;
}

export function passes(question: Question, { state, theme }: Filter): boolean {
  if (theme !== undefined && theme !== (question.theme?.title ?? "")) return false;
  if (state === "unanswered") return !question.answered;
  return !state || state === (question.verdict ?? "no verdict");
}
