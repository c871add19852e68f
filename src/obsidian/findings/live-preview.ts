import type { EditorState, Extension, Text } from "@codemirror/state";
import { ViewPlugin, type EditorView, type ViewUpdate } from "@codemirror/view";
import { editorInfoField, editorLivePreviewField } from "obsidian";
import { decorationsFor, editorPieces, setDrawn } from "./editor-pieces";
import { LiveNote, type Surroundings } from "./live-note";
import type { CardActions } from "./views/card";

const quickLength = 50_000;

/** Reading a megabyte of findings takes a second or more, so a longer note waits for a longer pause. */
function pauseMs(doc: Text): number {
  return 300 + doc.length / 250;
}

/** Undefined in source mode, where nothing is drawn. */
function shownPath(state: EditorState): string | undefined {
  if (!state.field(editorLivePreviewField, false)) return undefined;
  return state.field(editorInfoField, false)?.file?.path;
}

class Reader {
  private readonly note: LiveNote;
  private read: { doc: Text; path: string } | undefined;
  private path: string | undefined;
  private timer: number | undefined;

  constructor(
    private readonly view: EditorView,
    around: Surroundings,
    private readonly actions: CardActions,
  ) {
    this.note = new LiveNote(around, () => this.draw());
    this.path = shownPath(view.state);
    this.readAfter(0);
  }

  update({ state, docChanged, transactions }: ViewUpdate): void {
    const path = shownPath(state);
    const isTyped = transactions.some(
      (one) => one.isUserEvent("input") || one.isUserEvent("delete"),
    );
    const isQuick = !isTyped && state.doc.length < quickLength;
    if (path !== this.path || (docChanged && isQuick)) this.readAfter(0);
    else if (docChanged) this.readAfter(pauseMs(state.doc));
    this.path = path;
  }

  destroy(): void {
    window.clearTimeout(this.timer);
    this.note.close();
  }

  private readAfter(ms: number): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.timer = undefined;
      const { path, view } = this;
      if (path === undefined) return;
      if (view.composing) {
        this.readAfter(pauseMs(view.state.doc));
        return;
      }
      const isFirst = path !== this.read?.path;
      this.read = { doc: view.state.doc, path };
      this.note.read(view.state.doc.toString(), path);
      // The cards that are there stay until the check is done, or they would shrink and grow again.
      if (isFirst || !this.note.isChecking) this.draw();
    }, ms);
  }

  private draw(): void {
    const { view, read, note, actions } = this;
    if (read?.doc !== view.state.doc) return;
    const stage = { path: read.path, actions };
    view.dispatch({
      effects: setDrawn.of(decorationsFor(read.doc, note.pieces, stage, note.edition)),
    });
  }
}

export function findingsInEditor(around: Surroundings, actions: CardActions): Extension {
  return [editorPieces, ViewPlugin.define((view) => new Reader(view, around, actions))];
}
