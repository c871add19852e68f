import { redo, undo } from "@codemirror/commands";
import { StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { EditorPosition, EditorRange, EditorTransaction, MarkdownFileInfo } from "obsidian";

export const setLivePreview = StateEffect.define<boolean>();
export const editorInfoField = StateField.define<MarkdownFileInfo>({
  create: () => null!,
  update: (v) => v,
});
export const editorLivePreviewField = StateField.define({
  create: () => false,
  update: (live, change) =>
    change.effects.find((effect) => effect.is(setLivePreview))?.value ?? live,
});

export class Editor {
  constructor(private view: EditorView) {}

  private get doc() {
    return this.view.state.doc;
  }
  getValue() {
    return this.doc.toString();
  }
  setValue(insert: string) {
    this.view.dispatch({ changes: { from: 0, to: this.doc.length, insert } });
  }
  getLine(line: number) {
    return this.doc.line(line + 1).text;
  }
  lineCount() {
    return this.doc.lines;
  }
  lastLine() {
    return this.doc.lines - 1;
  }
  posToOffset({ line, ch }: EditorPosition) {
    return this.doc.line(line + 1).from + ch;
  }
  offsetToPos(offset: number): EditorPosition {
    const line = this.doc.lineAt(offset);
    return { line: line.number - 1, ch: offset - line.from };
  }
  getRange(from: EditorPosition, to: EditorPosition) {
    return this.doc.sliceString(this.posToOffset(from), this.posToOffset(to));
  }
  getCursor(side: "from" | "to" | "head" | "anchor" = "head") {
    return this.offsetToPos(this.view.state.selection.main[side]);
  }
  getSelection() {
    return this.getRange(this.getCursor("from"), this.getCursor("to"));
  }
  setCursor(line: EditorPosition | number, ch = 0) {
    this.setSelection(typeof line === "number" ? { line, ch } : line);
  }
  setSelection(anchor: EditorPosition, head = anchor) {
    this.view.dispatch({
      selection: { anchor: this.posToOffset(anchor), head: this.posToOffset(head) },
    });
  }
  replaceSelection(text: string) {
    this.view.dispatch(this.view.state.replaceSelection(text));
  }
  replaceRange(text: string, from: EditorPosition, to?: EditorPosition) {
    this.transaction({ changes: [{ from, to, text }] });
  }
  transaction({ changes = [], selection }: EditorTransaction) {
    const changed = this.view.state.changes(
      changes.map(({ from, to, text }) => ({
        from: this.posToOffset(from),
        to: this.posToOffset(to ?? from),
        insert: text,
      })),
    );
    // The selection is one in the changed text.
    const at = selection?.from;
    const anchor = at && changed.apply(this.doc).line(at.line + 1).from + at.ch;
    this.view.dispatch({ changes: changed, selection: anchor === undefined ? anchor : { anchor } });
  }
  scrollIntoView({ from }: EditorRange, center = false) {
    const y = center ? "center" : "nearest";
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.posToOffset(from), { y }) });
  }
  focus() {
    this.view.focus();
  }
  hasFocus() {
    return this.view.hasFocus;
  }
  undo() {
    undo(this.view);
  }
  redo() {
    redo(this.view);
  }
}
