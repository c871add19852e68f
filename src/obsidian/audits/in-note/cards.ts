import type { AuditStatus } from "../../../app/audit-status";
import type { Audit, Question } from "../../../audits/audit";
import type { Problem } from "../../../audits/check";
import { referencesOf, type FileReference } from "../../../audits/references";
import { problemsToShow } from "../../../audits/repair";
import { stepTitle } from "../../../history/trace/documents";
import type { QuestionWork } from "../../../history/trace/work";
import type { Span } from "../../../markdown/edits";
import { idsNamedIn, type IdTarget, type TaskIds } from "./task-ids";

export type Link = Span & ({ code: FileReference } | { note: IdTarget });

export interface Card {
  question: Question;
  /** Tells a question from the others, and stays the same while it is answered. */
  name: string;
  problems: Problem[];
  links: Link[];
  work?: QuestionWork;
}

/** All that is drawn on an audit, in either view. */
export interface Deck {
  audit: Audit;
  cards: Card[];
  problems: Problem[];
  /** Those that lie in no question, such as a wrong count. */
  looseProblems: Problem[];
  status?: AuditStatus;
}

export interface Linkable {
  code: boolean;
  ids: TaskIds;
}

export function deckOf(audit: Audit, linkable: Linkable, status?: AuditStatus): Deck {
  // The status is of the saved note, so after a renumbering an id alone would fit the wrong card.
  const works = new Map(status?.questions.map((work) => [nameOf(work), work]));
  const problems = problemsToShow(audit);
  const cards = audit.questions.map((question): Card => {
    const links = linksOf(audit, question, linkable);
    const work =
      works.size > 0 ? works.get(nameOf({ ...question, title: stepTitle(question) })) : undefined;
    return { question, name: nameOf(question), problems: [], links, work };
  });
  const looseProblems: Problem[] = [];
  for (const problem of problems) {
    const [card] = cardsIn(cards, problem);
    (card?.problems ?? looseProblems).push(problem);
  }
  return { audit, cards, problems, looseProblems, status };
}

export const nameOf = ({ id, title }: Pick<Question, "id" | "title">): string => `${id}\n${title}`;

export function linksOf(audit: Audit, question: Question, { code, ids }: Linkable): Link[] {
  const cited = code ? referencesOf(audit, question) : [];
  const named = idsNamedIn(audit.text, question, ids).filter(
    (id) => !cited.some(({ from, to }) => id.from < to && id.to > from),
  );
  return [
    ...cited.map((reference) => ({ from: reference.from, to: reference.to, code: reference })),
    ...named.map((note) => ({ from: note.from, to: note.to, note })),
  ];
}

export function describeLink(link: Link): string {
  return "code" in link ? `Open ${link.code.path}` : `Open “${link.note.title}”`;
}

/** The cards that overlap a span, found by bisection: each of a note's sections asks. */
export function cardsIn(cards: readonly Card[], { from, to }: Span): Card[] {
  let [low, high] = [0, cards.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((cards[middle]?.question.to ?? 0) < from) low = middle + 1;
    else high = middle;
  }
  let end = low;
  while ((cards[end]?.question.from ?? Infinity) <= to) end++;
  return cards.slice(low, end);
}
