import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { applyPatch, structuredPatch } from "diff";
import type { MarkdownViewModeType } from "obsidian";
import { Editor, editorInfoField, editorLivePreviewField, setLivePreview } from "./editor";
import { debounce } from "./events";
import type { TFile } from "./files";
import { livePreview } from "./live-preview";
import { Notice } from "./notice";
import { MarkdownPreviewView } from "./reading-view";
import { ItemView } from "./view";

/** Saves two seconds after a change. A write meanwhile is merged in, with a notice. */
export class MarkdownView extends ItemView {
  file: TFile | null = null;
  editor!: Editor;
  previewMode!: MarkdownPreviewView;
  #saveSoon = debounce(() => this.save(), 2000);
  #sourceEl!: HTMLElement;
  #cm!: EditorView;
  #plugins = new Compartment();
  #state = { mode: "source" as MarkdownViewModeType, source: false };
  #saved = "";

  onload() {
    this.#sourceEl = this.contentEl.createDiv("markdown-source-view mod-cm6");
    this.#cm = new EditorView({ parent: this.#sourceEl });
    this.editor = new Editor(this.#cm);
    this.previewMode = this.addChild(new MarkdownPreviewView(this));
    this.contentEl.append(this.previewMode.containerEl);
    this.registerEvent(this.app.vault.on("modify", (file) => file === this.file && this.#reload()));
    this.registerEvent(this.app.vault.on("delete", (f) => f === this.file && this.#abandon()));
  }
  async onClose() {
    await this.#saveSoon.run();
    this.previewMode.clear();
    this.#cm.destroy();
  }

  getViewType() {
    return "markdown";
  }
  getDisplayText() {
    return this.file?.basename ?? "";
  }
  getMode(): MarkdownViewModeType {
    return this.#state.mode;
  }
  getState(): Record<string, unknown> {
    return { ...this.#state, file: this.file?.path };
  }
  getViewData() {
    return this.editor.getValue();
  }

  async setState({ file: path, ...state }: any) {
    this.#state = { ...this.#state, ...state };
    await this.#saveSoon.run();
    if (path && path !== this.file?.path) await this.#load(this.app.vault.getFileByPath(path)!);
    this.#cm.dispatch({ effects: setLivePreview.of(!this.#state.source) });
    this.#sourceEl.toggleClass("is-live-preview", !this.#state.source);
    this.#sourceEl.toggle(this.getMode() === "source");
    this.previewMode.containerEl.toggle(this.getMode() === "preview");
    this.#preview();
  }

  updateOptions() {
    const extensions = [...this.app.workspace.editorExtensions];
    this.#cm.dispatch({ effects: this.#plugins.reconfigure(extensions) });
  }

  async save() {
    this.#saveSoon.cancel();
    if (this.getViewData() === this.#saved) return;
    await this.app.vault.process(this.file!, () => (this.#saved = this.getViewData()));
  }

  /** As in the app, the view names its new file before it holds that file's text. */
  async #load(file: TFile) {
    if (this.file) this.previewMode.clear();
    this.file = file;
    const extensions = [
      editorInfoField.init(() => this as any),
      editorLivePreviewField.init(() => !this.#state.source),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.exceptionSink.of(reportError),
      EditorView.updateListener.of((update) => update.docChanged && this.#changed()),
      EditorView.updateListener.of((update) => this.#suggest(update)),
      livePreview,
      this.#plugins.of([...this.app.workspace.editorExtensions]),
    ];
    this.#cm.setState(EditorState.create({ doc: await this.app.vault.read(file), extensions }));
    this.#saved = this.getViewData();
  }

  #changed() {
    this.#saveSoon();
    this.#preview();
    this.app.workspace.trigger("editor-change", this.editor, this);
  }

  #suggest({ view, docChanged, selectionSet }: ViewUpdate) {
    const caret = () => view.coordsAtPos(view.state.selection.main.head) ?? new DOMRect();
    for (const suggest of this.app.workspace.editorSuggests) {
      if (!view.hasFocus) suggest.close();
      else if (docChanged || (selectionSet && suggest.context))
        suggest.follow(this.editor, this.file, caret);
    }
  }

  #preview() {
    if (this.getMode() === "preview") this.previewMode.set(this.getViewData());
  }

  #abandon() {
    this.#saveSoon.cancel();
    this.leaf.detach();
  }

  #reload() {
    const onDisk = this.app.vault.disk.textOf(this.file!.path)!.replace(/^\uFEFF|\r/g, "");
    const [base, typed] = [this.#saved, this.getViewData()];
    if (onDisk === base) return;
    this.#saved = onDisk;
    if (typed === base) return this.editor.setValue(onDisk);
    new Notice(`"${this.file!.name}" has been modified externally, merging changes automatically.`);
    const patch = structuredPatch("", "", base, typed, "", "", { context: 1 });
    this.editor.setValue(applyPatch(onDisk, patch) || onDisk);
  }
}
