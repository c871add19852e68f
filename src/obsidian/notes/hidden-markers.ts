import { StateField, type EditorState, type Text } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import { editorLivePreviewField } from "obsidian";
import type { Span } from "../../markdown/edits";
import { findMarkers } from "../../notes/markers";

/** Only this much of another note is ever looked at. */
const headLength = 20_000;
const hidden = Decoration.replace({ block: true });

/** Hides the markers and facts comment of a task note or a page in Live Preview while the caret is elsewhere. */
export const hiddenMarkers = StateField.define<{ spans: Span[]; decorations: DecorationSet }>({
  create: (state) => decorate(state, markerSpans(state.doc)),
  update: ({ spans }, { state, docChanged }) =>
    decorate(state, docChanged ? markerSpans(state.doc) : spans),
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});

function decorate(
  state: EditorState,
  spans: Span[],
): { spans: Span[]; decorations: DecorationSet } {
  const isTouched = (span: Span): boolean =>
    state.selection.ranges.some(({ from, to }) => from <= span.to && to >= span.from);
  const shown = state.field(editorLivePreviewField, false) ? spans : [];
  const ranges = shown.filter((span) => !isTouched(span)).map((s) => hidden.range(s.from, s.to));
  return { spans, decorations: Decoration.set(ranges, true) };
}

/**
 * Each marker with the blank line on its inner side, so that the blank lines left to click on lie
 * outside the regions. A damaged note shows everything, and so does a line that holds other words.
 */
export function markerSpans(doc: Text): Span[] {
  if (!/^annals_(?:id|page|report):/m.test(doc.sliceString(0, headLength))) return [];
  const { regions, facts, damage } = findMarkers(doc.toString());
  if (damage) return [];
  const lineSpan = (at: number, blankSide: -1 | 0 | 1): Span[] => {
    const line = doc.lineAt(at);
    if (!/^\s*<!--[^>]*-->\s*$/.test(line.text)) return [];
    const beside = doc.line(line.number + blankSide);
    if (beside.length > 0) return [line];
    return [{ from: Math.min(line.from, beside.from), to: Math.max(line.to, beside.to) }];
  };
  return [
    ...[...regions.values()].flatMap(({ from, to, content }) => [
      ...lineSpan(from, 1),
      ...lineSpan(to, content.trim() ? -1 : 0),
    ]),
    ...(facts ? lineSpan(facts.from, 0) : []),
  ];
}
