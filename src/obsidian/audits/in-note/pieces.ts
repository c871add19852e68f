import type { Span } from "../../../markdown/edits";
import { linesOf } from "../../../markdown/lines";
import type { Card } from "./cards";

/** An element of Reading view, and the source that it shows. */
export interface Piece extends Span {
  el: HTMLElement;
}

/** A section is one piece, unless its list items or table rows are questions. */
export function piecesOf(section: Piece, text: string, cards: readonly Card[]): Piece[] {
  const starting = cards.filter(({ question }) => question.from >= section.from);
  const shape = starting[0]?.question.shape;
  if (shape !== "item" && shape !== "row") return [section];
  const lines = linesOf(text.slice(section.from, section.to));
  const indent = Math.max(0, lines[0]?.text.search(/\S/) ?? 0);
  const itemStart = new RegExp(`^ {0,${indent + 1}}(?:[-*+]|\\d+[.)])(?:\\s|$)`);
  const [elements, starts] =
    shape === "row"
      ? [section.el.findAll("table > tbody > tr"), lines.slice(2)]
      : [
          section.el.findAll(":scope > :is(ul, ol) > li"),
          lines.filter((line) => itemStart.test(line.text)),
        ];
  if (elements.length !== starts.length || elements.length === 0) return [section];
  return elements.map((el, at) => {
    const next = starts[at + 1];
    const from = section.from + (starts[at]?.from ?? 0);
    return { el, from, to: next ? section.from + next.from - 1 : section.to };
  });
}
