import { byTheme, type Audit } from "../../../audits/audit";
import { passes, type Filter } from "../../../audits/filter";
import type { Span } from "../../../markdown/edits";
import { nameOf } from "./cards";

/**
 * A filter, with what it hid when it was chosen. Nothing is hidden later, so a card does not
 * vanish under the hands of someone who answers it.
 */
export interface Selection {
  filter: Filter;
  hidden: ReadonlySet<string>;
}

export const everything: Selection = { filter: {}, hidden: new Set() };

export function select({ questions }: Audit, filter: Filter): Selection {
  const hidden = questions.filter((question) => !passes(question, filter));
  return { filter, hidden: new Set(hidden.map(nameOf)) };
}

/** The hidden questions, each up to the next, and the headings of themes with nothing left. */
export function hiddenSpans({ text, questions }: Audit, { hidden }: Selection): Span[] {
  if (hidden.size === 0) return [];
  const headings = [...byTheme(questions).values()]
    .filter((members) => members.every((question) => hidden.has(nameOf(question))))
    .flatMap((members) => [
      ...new Set(members.flatMap(({ theme, from }) => (theme && theme.to < from ? theme : []))),
    ]);
  // Blank lines and rules between questions go with the one above.
  const filler = /(?:\r?\n[ \t]*(?:[-*_]{3,}[ \t]*)?(?=\r?\n))*/y;
  return [...headings, ...questions.filter((question) => hidden.has(nameOf(question)))]
    .map(({ from, to }) => {
      filler.lastIndex = to;
      return { from, to: to + (filler.exec(text)?.[0].length ?? 0) };
    })
    .sort((a, b) => a.from - b.from);
}
