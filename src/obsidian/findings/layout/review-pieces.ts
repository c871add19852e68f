import type { Span } from "../../../markdown/edits";
import { readProperties } from "../../../markdown/properties";
import type { CheckedReview } from "../../../reviews/evidence/check-review";
import { countsText } from "../../../reviews/phrases";
import { hasContent, outlineOf } from "../../../reviews/read/outline";
import { findingsOf, type Review } from "../../../reviews/review";
import { isOpen, type Finding } from "../../../tasks/finding";
import { count } from "../../../wording/phrases";
import { reviewCard, wholeLines, type Card, type Piece, type Shown } from "./piece";

export interface ReviewCheck extends CheckedReview {
  /** What the citations were checked against, in words. */
  basis: string;
}

/** The rest come into view as these are labelled. */
const mostUnread = 100;

/** A review's own words stay where they are: a card frames them, or follows their table. */
export function reviewPieces(
  text: string,
  path: string,
  review: Review,
  check?: ReviewCheck,
): Piece[] {
  const { verdict, round, plan, commit } = review;
  const counted = check?.findings.map(({ finding }) => finding) ?? findingsOf(review);
  const unsaid = ["citation", "unread", ...(check?.reasons.length ? ["verdict"] : [])];
  const header = atTop(text, {
    kind: "header",
    stated: verdict && { value: verdict.value, word: verdict.word },
    round,
    counts: countsOf(counted, review, check),
    check: check && {
      verdict: check.verdict,
      reasons: check.reasons,
      basis: check.basis,
      problems: check.problems.filter(({ rule }) => !unsaid.includes(rule)),
    },
  });
  const errors = check?.problems.filter(({ level }) => level === "error") ?? [];
  let table: Span = { from: 0, to: -1 };
  const cards = review.findings.map((written, at): Piece => {
    const checked = check?.findings[at];
    const problems = errors.flatMap((one) =>
      one.finding === written.finding.id ? one.message : [],
    );
    const shown: Card = {
      ...reviewCard(path, checked?.finding ?? written.finding, {
        places: written.citations,
        plan,
        commit,
      }),
      ...(checked ? { checked: { ...checked, problems } } : { pending: true }),
    };
    if (written.shape === "signal") return { ...header, shown };
    if (written.shape !== "row") return { ...wholeLines(text, written), place: "around", shown };
    if (written.to > table.to) table = restOfTable(text, written);
    return { ...table, place: "below", shown: { ...shown, brief: true } };
  });
  const unread = review.unread.slice(0, mostUnread).map(({ from, to, ...item }): Piece => ({
    ...(text[from] === "|"
      ? { from, to: restOfTable(text, { from, to }).to }
      : wholeLines(text, { from, to })),
    place: "below",
    shown: { kind: "unread", path, ...item },
  }));
  return [header, ...cards, ...unread];
}

function countsOf(findings: Finding[], { unread }: Review, check: ReviewCheck | undefined): string {
  const closed = findings.filter((finding) => !isOpen(finding)).length;
  const downgraded = check?.findings.filter(({ downgrade }) => downgrade).length ?? 0;
  const sentences = [
    countsText(findings),
    downgraded > 0 && `${count(downgraded, "was", "were")} downgraded`,
    closed > 0 && `${count(closed, "is", "are")} no longer open`,
    unread.length > 0 && `${count(unread.length, "line was", "lines were")} not read`,
  ];
  return sentences.filter(Boolean).join(". ");
}

/** Below the title, or else above the first thing that a reader sees. */
export function atTop(text: string, shown: Shown): Piece {
  const { bodyFrom } = readProperties(text);
  const [lead, first] = outlineOf(text.slice(0, bodyFrom + 20_000), bodyFrom);
  const line = lead?.lines.find(hasContent);
  const span = line
    ? { from: line.from, to: line.from }
    : (first?.head ?? { from: bodyFrom, to: bodyFrom });
  return {
    ...wholeLines(text, span),
    place: !line && first?.level === 1 ? "below" : "above",
    shown,
  };
}

function restOfTable(text: string, row: Span): Span {
  let line = wholeLines(text, row);
  while (line.to < text.length) {
    const next = wholeLines(text, { from: line.to + 1, to: line.to + 1 });
    if (!text.slice(next.from, next.to).includes("|")) break;
    line = next;
  }
  return line;
}
