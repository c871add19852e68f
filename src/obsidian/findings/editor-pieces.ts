import {
  Prec,
  StateEffect,
  StateField,
  type EditorState,
  type Range,
  type Text,
} from "@codemirror/state";
import { Decoration, EditorView, keymap, type DecorationSet } from "@codemirror/view";
import { editorLivePreviewField } from "obsidian";
import type { Span } from "../../markdown/edits";
import type { Piece } from "./layout/piece";
import { PieceWidget } from "./piece-widget";
import { cardAttributes, type Stage } from "./views/card";
import type { Part } from "./views/shown";

interface Drawn {
  /** Frames and all else that leaves the text in view. */
  added: DecorationSet;
  /** Cards that stand in for text. */
  covers: DecorationSet;
}

const nothing: Drawn = { added: Decoration.none, covers: Decoration.none };
const underline = Decoration.mark({ class: "annals-unread-line" });
export const setDrawn = StateEffect.define<Drawn>();

export function decorationsFor(doc: Text, pieces: Piece[], stage: Stage, edition: number): Drawn {
  const added: Range<Decoration>[] = [];
  const covers: Range<Decoration>[] = [];
  for (const { from, to, place, shown } of pieces) {
    const widget = (part: Part): PieceWidget =>
      new PieceWidget({ shown, part, stage, edition, hidesText: place === "instead" });
    const block = (part: Part, side: number): number =>
      added.push(
        Decoration.widget({ widget: widget(part), block: true, side }).range(side < 0 ? from : to),
      );
    if (shown.kind === "unread") added.push(underline.range(from, doc.lineAt(from).to));
    if (place === "instead") {
      covers.push(Decoration.replace({ widget: widget("whole"), block: true }).range(from, to));
    } else if (place === "around" && shown.kind === "card") {
      block("head", -1);
      block("foot", 1);
      const line = Decoration.line({ class: "annals-frame", attributes: cardAttributes(shown) });
      for (let at = from; at <= to; at = doc.lineAt(at).to + 1) added.push(line.range(at));
    } else block("whole", place === "above" ? -2 : 2);
  }
  return { added: Decoration.set(added, true), covers: Decoration.set(covers, true) };
}

function without(covers: DecorationSet, { from, to }: Span): DecorationSet {
  return covers.update({ filterFrom: from, filterTo: to, filter: () => false });
}

/** A keystroke only moves what is drawn. A card whose text has changed waits for the next reading. */
const drawn = StateField.define<Drawn>({
  create: () => nothing,
  update(value, { effects, changes, docChanged }) {
    const fresh = effects.find((effect) => effect.is(setDrawn))?.value;
    if (fresh || !docChanged) return fresh ?? value;
    let { added, covers } = value;
    changes.iterChangedRanges((from, to) => {
      covers = without(covers, { from, to });
      if (to > from)
        added = added.update({
          filterFrom: from,
          filterTo: to,
          filter: (at) => at <= from || at >= to,
        });
    });
    return { added: added.map(changes), covers: covers.map(changes) };
  },
});

function isLive(state: EditorState): boolean {
  return state.field(editorLivePreviewField, false) === true;
}

function coversIn(state: EditorState): DecorationSet {
  if (!isLive(state)) return Decoration.none;
  return state.selection.ranges.reduce(without, state.field(drawn).covers);
}

/** The editor's own arrow keys would step over a card, and its text could not be reached. */
function enterCard(view: EditorView, forward: boolean): boolean {
  const { main, ranges } = view.state.selection;
  const covers = coversIn(view.state);
  if (!main.empty || ranges.length > 1 || covers.size === 0) return false;
  const line = view.state.doc.lineAt(main.head);
  const { head } = view.moveVertically(main, forward);
  const edge = forward ? line.to + 1 : line.from - 1;
  const staysInLine = head > line.from && head < line.to;
  const next = covers.iter(Math.max(0, edge));
  if (staysInLine || !next.value || (forward ? next.from : next.to) !== edge) return false;
  view.dispatch({ selection: { anchor: edge }, scrollIntoView: true, userEvent: "select" });
  return true;
}

export const editorPieces = [
  drawn,
  EditorView.decorations.compute([drawn, editorLivePreviewField], (state) =>
    isLive(state) ? state.field(drawn).added : Decoration.none,
  ),
  EditorView.decorations.compute([drawn, editorLivePreviewField, "selection"], coversIn),
  Prec.high(
    keymap.of([
      { key: "ArrowDown", run: (view) => enterCard(view, true) },
      { key: "ArrowUp", run: (view) => enterCard(view, false) },
    ]),
  ),
];
