import { summarizeNote } from "../../../notes/summary";
import { findingLinesIn } from "../../../reviews/read/finding-lines";
import { maxReviewLength } from "../../../reviews/read/read-review";
import type { Review } from "../../../reviews/review";
import type { Finding } from "../../../tasks/finding";
import type { VaultModel } from "../../../vault/model";
import { reviewInNote } from "../../../vault/note-review";
import { ledgerCard, wholeLines, type Card, type Piece } from "./piece";
import { atTop, reviewPieces, type ReviewCheck } from "./review-pieces";
import { taskPieces } from "./task-pieces";

/** What a note shows of findings. Its text is read once, while checks and ledgers come and go. */
export interface Layout {
  review?: Review;
  /** Whether other notes' ledgers have a say in its cards. */
  needsLedgers: boolean;
  /** In the order of the text. */
  pieces(model: VaultModel | undefined, check?: ReviewCheck): Piece[];
}

export const mayHoldLine = /F-[\da-f]{8}|\((?:blocker|major|minor|nit)\)\s+—/i;

export function layoutOf(text: string, path: string): Layout {
  if (text.length > maxReviewLength) return { needsLedgers: false, pieces: () => [] };
  const summary = text.includes("annals:begin findings") ? summarizeNote(text) : undefined;
  const task = summary?.facts &&
    !summary.damage && { ...summary, facts: summary.facts, path, textHash: "" };
  const reading = summary ? undefined : reviewInNote(text, path);
  const review = reading?.kind === "review" ? reading.review : undefined;
  const lines = mayHoldLine.test(text) ? findingLinesIn(text) : [];

  const ownPieces: Layout["pieces"] = (model, check) => {
    if (task) return taskPieces(text, task, model);
    if (reading?.kind === "broken") return [atTop(text, { kind: "fault", reason: reading.reason })];
    return review ? reviewPieces(text, path, review, check) : [];
  };
  return {
    review,
    needsLedgers: (task && task.root !== undefined) === true || lines.length > 0,
    pieces(model, check) {
      const own = ownPieces(model, check);
      const taken = own.filter(({ place }) => place === "around" || place === "instead");
      const pasted = lines
        .filter((line) => !taken.some(({ from, to }) => from <= line.to && to >= line.from))
        .map((line): Piece => {
          const shown = pastedCard(line.finding, model);
          return { ...wholeLines(text, line), place: "instead", shown };
        });
      return [...own, ...pasted].sort((a, b) => a.from - b.from);
    },
  };
}

/** It keeps the line's words. A ledger that knows its id adds today's status, and all that no line carries. */
export function pastedCard(line: Finding, model: VaultModel | undefined): Card {
  const known = model?.finding(line.id);
  if (!known) return { kind: "card", finding: line, pasted: true };
  const { file, line: number, expected, actual, fix, description } = line;
  const finding = { ...known.finding, file, line: number, expected, actual, fix, description };
  return { ...ledgerCard(known.note, finding), pasted: true };
}
