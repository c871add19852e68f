import { RangeSet, RangeValue, StateEffect, StateField, type Range } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet, type WidgetType } from "@codemirror/view";
import { stateOf } from "../../../audits/describe";
import type { Span } from "../../../markdown/edits";
import { describeLink, type Card, type Deck, type Link } from "./cards";

export class CardRange extends RangeValue {
  // Typing at either end of a card stays inside it.
  override startSide = -1;
  override endSide = 1;

  constructor(readonly state: string) {
    super();
  }
}

export class LinkRange extends RangeValue {
  constructor(readonly link: Link) {
    super();
  }
}

/** What an editor shows of an audit. A keystroke only moves it; the next reading replaces it. */
export interface Marks {
  cards: RangeSet<CardRange>;
  links: RangeSet<LinkRange>;
  drawn: DecorationSet;
  hidden: DecorationSet;
}

export const noMarks: Marks = {
  cards: RangeSet.of<CardRange>([]),
  links: RangeSet.of<LinkRange>([]),
  drawn: Decoration.none,
  hidden: Decoration.none,
};

export const setMarks = StateEffect.define<Marks>();

export const marksField = StateField.define<Marks>({
  create: () => noMarks,
  update(old, { effects, changes, docChanged }) {
    const fresh = effects.find((effect) => effect.is(setMarks))?.value;
    if (fresh || old === noMarks || !docChanged) return fresh ?? old;
    return {
      cards: old.cards.map(changes),
      links: old.links.map(changes),
      drawn: old.drawn.map(changes),
      hidden: old.hidden.map(changes),
    };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ drawn }) => drawn),
    // What the selection touches is shown, so that nobody deletes words that they cannot see.
    EditorView.decorations.compute([field, "selection"], (state) =>
      state.selection.ranges.reduce(
        (set, { from, to }) => set.update({ filterFrom: from, filterTo: to, filter: () => false }),
        state.field(field).hidden,
      ),
    ),
  ],
});

export interface Drawing {
  header: WidgetType;
  barOf: (card: Card) => WidgetType;
  hidden: Span[];
  /** Where a card ends, which is past its question while someone is starting a new line in it. */
  endOf: (card: Card) => number;
}

const hide = Decoration.replace({ block: true });

export function marksOf(deck: Deck, { header, barOf, hidden, endOf }: Drawing): Marks {
  const cards: Range<CardRange>[] = [];
  const links: Range<LinkRange>[] = [];
  const top = Decoration.widget({ widget: header, block: true, side: -1 });
  const drawn = [top.range(deck.audit.properties.bodyFrom)];
  for (const card of deck.cards) {
    for (const link of card.links) {
      const mark = { class: "annals-audit-link", attributes: { title: describeLink(link) } };
      drawn.push(Decoration.mark(mark).range(link.from, link.to));
      links.push(new LinkRange(link).range(link.from, link.to));
    }
    if (card.question.table) continue;
    const end = endOf(card);
    cards.push(new CardRange(stateOf(card.question)).range(card.question.from, end));
    drawn.push(Decoration.widget({ widget: barOf(card), block: true, side: 1 }).range(end));
  }
  for (const { from, to, severity, message } of deck.problems) {
    const mark = { class: `annals-audit-underline is-${severity}`, attributes: { title: message } };
    if (from < to) drawn.push(Decoration.mark(mark).range(from, to));
  }
  return {
    cards: RangeSet.of(cards, true),
    links: RangeSet.of(links, true),
    drawn: Decoration.set(drawn, true),
    hidden: Decoration.set(hidden.map(({ from, to }) => hide.range(from, to))),
  };
}

/** The cards' backgrounds, for the lines in sight only. */
export function cardLines({ state, visibleRanges }: EditorView): DecorationSet {
  const lines = new Map<number, Decoration>();
  for (const visible of visibleRanges) {
    state.field(marksField).cards.between(visible.from, visible.to, (from, to, card) => {
      for (let at = Math.max(from, visible.from); at <= Math.min(to, visible.to);) {
        const line = state.doc.lineAt(at);
        const cls = line.from <= from ? "annals-audit-card is-first" : "annals-audit-card";
        const attributes = { "data-audit-state": card.state };
        lines.set(line.from, Decoration.line({ class: cls, attributes }));
        at = line.to + 1;
      }
    });
  }
  return Decoration.set(
    [...lines].map(([at, line]) => line.range(at)),
    true,
  );
}
