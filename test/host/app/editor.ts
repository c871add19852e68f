import { redo, undo } from "@codemirror/commands";
import { StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export const setLivePreview = StateEffect.define<boolean>();
export const editorInfoField = StateField.define<any>({ create: () => null, update: (v) => v });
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
  getValue = () => this.doc.toString();
  setValue = (insert: string) =>
    this.view.dispatch({ changes: { from: 0, to: this.doc.length, insert } });
  getLine = (line: number) => this.doc.line(line + 1).text;
  lineCount = () => this.doc.lines;
  lastLine = () => this.doc.lines - 1;
  posToOffset = ({ line, ch }) => this.doc.line(line + 1).from + ch;
  offsetToPos = (offset: number) => {
    const line = this.doc.lineAt(offset);
    return { line: line.number - 1, ch: offset - line.from };
  };
  getRange = (from, to) => this.doc.sliceString(this.posToOffset(from), this.posToOffset(to));
  getCursor = (side = "head") => this.offsetToPos(this.view.state.selection.main[side]);
  getSelection = () => this.getRange(this.getCursor("from"), this.getCursor("to"));
  setCursor = (line, ch = 0) => this.setSelection(typeof line === "number" ? { line, ch } : line);
  setSelection = (anchor, head = anchor) =>
    this.view.dispatch({
      selection: { anchor: this.posToOffset(anchor), head: this.posToOffset(head) },
    });
  replaceSelection = (text: string) => this.view.dispatch(this.view.state.replaceSelection(text));
  replaceRange = (text: string, from, to?) => this.transaction({ changes: [{ from, to, text }] });
  transaction = ({ changes = [] }) =>
    this.view.dispatch({
      changes: changes.map(({ from, to, text }) => ({
        from: this.posToOffset(from),
        to: this.posToOffset(to ?? from),
        insert: text,
      })),
    });
  scrollIntoView = ({ from }) =>
    this.view.dispatch({
      effects: EditorView.scrollIntoView(this.posToOffset(from), { y: "center" }),
    });
  focus = () => this.view.focus();
  hasFocus = () => this.view.hasFocus;
  undo = () => undo(this.view);
  redo = () => redo(this.view);
}
