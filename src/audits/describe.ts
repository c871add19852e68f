import { count } from "../wording/phrases";
import { progressOf, type Audit, type Question } from "./audit";
import { verdicts } from "./verdicts";

export function stateOf({ verdict, answered, unlabelled, struck }: Question): string {
  if (verdict) return verdict;
  if (answered) return "no verdict";
  return struck ? "struck" : unlabelled ? "unlabelled answer" : "unanswered";
}

export function progressLine({ questions, unread }: Pick<Audit, "questions" | "unread">): string {
  const progress = progressOf(questions);
  const tally = verdicts
    .filter((verdict) => progress.verdicts[verdict] > 0)
    .map((verdict) => `${verdict} ${progress.verdicts[verdict]}`);
  const gap =
    unread.length > 0 ? ` ${count(unread.length, "line was", "lines were")} not read.` : "";
  const detail = tally.length > 0 ? ` (${tally.join(", ")})` : "";
  return `${progress.total} ${progress.total === 1 ? "question" : "questions"}, ${progress.answered} answered, ${progress.decided} with a verdict${detail}.${gap}`;
}

/** What a partial plan has left for later. */
export function listedAsOpen(open: readonly Question[]): string {
  return `It lists ${count(open.length, "question")} as not yet decided.`;
}
