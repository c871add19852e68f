import {
  EditorState,
  StateEffect,
  Transaction,
  type Extension,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { editorLivePreviewField, Notice } from "obsidian";
import type { Edit, Span } from "../../markdown/edits";
import { isMarkerLine } from "../../notes/format";
import { findMarkers } from "../../notes/markers";
import { hiddenMarkers, markerSpans } from "./hidden-markers";

const explain = StateEffect.define<string>();
const remedy = "To edit them, switch to Source mode.";
const kept = `Task Annals kept its hidden markers, which set generated text apart from yours. ${remedy}`;
const notMoved = `Nothing was cut or moved: a generated section cannot leave its hidden markers. ${remedy}`;

/** In Live Preview, a person's edit goes around each marker, unless the caret is on its line. */
export function markerGuard(): Extension {
  let notice: Notice | undefined;
  return [
    EditorState.transactionFilter.of(aroundMarkers),
    EditorView.updateListener.of(({ transactions }) => {
      const why = transactions.flatMap(({ effects }) => effects).find((one) => one.is(explain));
      if (!why) return;
      notice?.hide();
      notice = new Notice(why.value, 8000);
    }),
  ];
}

function aroundMarkers(change: Transaction): Transaction | TransactionSpec {
  const { startState: state } = change;
  // Undo, a reload from disk and a plugin's edit are none of these.
  const isPersons = ["input", "delete", "move"].some((kind) => change.isUserEvent(kind));
  if (!isPersons || !state.field(editorLivePreviewField, false)) return change;
  const spans = state.field(hiddenMarkers, false)?.spans ?? [];
  const isAimedAt = (span: Span): boolean =>
    state.selection.ranges.some((range) => contains(span, range));
  const unseen = spans.filter((span) => !isAimedAt(span));
  const guarded = withLineBreaks(unseen);
  const edits: Edit[] = [];
  change.changes.iterChanges((from, to, _from, _to, text) =>
    edits.push({ from, to, insert: text.toString() }),
  );
  const inserted = edits.map(({ insert }) => insert).join("\n");
  const bringsMarkers = spans.length > 0 && inserted.split("\n").some(isMarkerLine);
  const touches = (some: Span[]): boolean =>
    edits.some((edit) => some.some((span) => overlap(edit, span)));
  if (!bringsMarkers && !touches(guarded)) return change;

  // Moving a whole section, or pasting a whole note, leaves a sound note. One marker alone
  // would take other text into its region, or leave some out.
  const { damage, facts } = findMarkers(inserted);
  const needed = facts ? 1 : spans.length;
  if (inserted && !damage && markerSpans(change.newDoc).length >= needed) return change;
  // Put down without its markers, the generated text would pass for the person's.
  const regions = [...findMarkers(state.doc.toString()).regions.values()];
  const takesRegion = edits.some((edit) => regions.some((region) => contains(edit, region)));
  const isMove = change.isUserEvent("delete.cut") || change.isUserEvent("move");
  if (takesRegion && isMove) return { effects: explain.of(notMoved) };
  return {
    ...rerouted(state, edits, guarded),
    effects: bringsMarkers || touches(unseen) ? explain.of(kept) : [],
    userEvent: change.annotation(Transaction.userEvent),
    scrollIntoView: true,
  };
}

/** Deletes all but what is guarded, and puts new text at the first free place. */
function rerouted(state: EditorState, edits: Edit[], guarded: Span[]): TransactionSpec {
  const { doc, selection } = state;
  const freeFrom = (at: number): number =>
    guarded.find(({ from, to }) => from < at && at < to)?.to ?? at;
  const specs: Edit[] = [];
  let caret = { at: freeFrom(selection.main.from), back: 0 };
  for (const edit of edits) {
    const parts = outside(edit, guarded);
    const lines = edit.insert.split("\n").filter((line) => !isMarkerLine(line));
    const text = lines.join("\n");
    if (text) {
      const at = freeFrom(edit.from);
      const isMoved = at > edit.to;
      // Text that was meant for a marker's line gets a line of its own.
      const insert = at > doc.length ? `\n${text}` : isMoved ? `${text}\n` : text;
      caret = { at: Math.min(at, doc.length), back: insert === `${text}\n` ? 1 : 0 };
      specs.push({ from: caret.at, to: caret.at, insert });
    } else if (parts.length === 0 && selection.main.empty) {
      // Backspace and Delete step over a marker, as they would otherwise seem to be dead.
      const marker = guarded.find((span) => overlap(edit, span));
      const isForward = edit.to > selection.main.head;
      caret.at = (isForward ? marker?.to : marker?.from) ?? caret.at;
    }
    specs.push(...parts.map((part) => ({ ...part, insert: "" })));
  }
  const changes = state.changes(specs);
  const anchor = changes.mapPos(Math.min(caret.at, doc.length), 1) - caret.back;
  return { changes, selection: { anchor } };
}

/** A marker needs its line to itself. The result is in order, and none of it overlaps. */
function withLineBreaks(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const { from, to } of [...spans].sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && last.to >= from) last.to = to + 1;
    else merged.push({ from: from - 1, to: to + 1 });
  }
  return merged;
}

function outside(whole: Span, guarded: Span[]): Span[] {
  const inside = guarded.filter((span) => overlap(whole, span));
  return [whole.from, ...inside.map(({ to }) => to)]
    .map((from, place) => ({ from, to: inside[place]?.from ?? whole.to }))
    .filter(({ from, to }) => from < to);
}

const overlap = (a: Span, b: Span): boolean => a.from < b.to && b.from < a.to;
const contains = (outer: Span, inner: Span): boolean =>
  outer.from <= inner.from && inner.to <= outer.to;
