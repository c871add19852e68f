import { StateField, type EditorState } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import { editorInfoField, editorLivePreviewField } from "./editor";
import { Component } from "./events";
import { drawBlock, drawProperties, postProcess } from "./renderer";
import { splitNote } from "./sections";

/** A block that the app draws itself, hiding any decoration of a plugin inside it. */
class Embed extends WidgetType {
  constructor(
    private source: string,
    private info: any,
  ) {
    super();
  }
  eq(other: Embed) {
    return other.source === this.source;
  }
  toDOM() {
    const { app, file } = this.info;
    if (this.source.startsWith("---")) {
      return drawProperties(app, splitNote(this.source).frontmatter ?? {}, file.path);
    }
    const el = drawBlock(app, this.source, file.path);
    const owner = new Component();
    owner.load();
    el.addClass("cm-embed-block", "markdown-rendered");
    void postProcess(app, el, owner, { sourcePath: file.path });
    return Object.assign(el, { owner });
  }
  destroy(el: any) {
    el.owner?.unload();
  }
}

const embedded = /^---\n[^]*?\n---$|^> \[!.*(?:\n>.*)*|^\|.*(?:\n\|.*)+|^```(\S*)\n[^]*?\n```$/gm;

function embedsOf(state: EditorState) {
  if (!state.field(editorLivePreviewField)) return Decoration.none;
  const { from, to } = state.selection.main;
  const ranges = [];
  for (const { 0: source, 1: language, index } of state.doc.toString().matchAll(embedded)) {
    const end = index + source.length;
    const shown = source.startsWith("---")
      ? index === 0
      : (language === undefined || /^(?:annals|mermaid$)/.test(language)) &&
        (to < index || from > end);
    const widget = new Embed(source, state.field(editorInfoField));
    if (shown) ranges.push(Decoration.replace({ widget, block: true }).range(index, end));
  }
  return Decoration.set(ranges);
}

const inline: [RegExp, string][] = [
  [/(\[\[(?:[^[\]|]*\|)?)([^[\]]*)(\]\])/g, "cm-hmd-internal-link"],
  [/(\[)([^[\]]+)(\]\([^()]*\))/g, "cm-link"],
  [/(\*\*)([^*]+)(\*\*)/g, "cm-strong"],
  [/(`)([^`]+)(`)/g, "cm-inline-code"],
  [/^(#{1,6} )(.+)()/g, "cm-header"],
  [/()(<!--.*-->)()/g, "cm-comment"],
];

function stylesOf({ state, viewport }: EditorView) {
  const ranges = [];
  const { from, to } = state.selection.main;
  for (let at = viewport.from; at <= viewport.to;) {
    const line = state.doc.lineAt(at);
    at = line.to + 1;
    const hides = state.field(editorLivePreviewField) && (to < line.from || from > line.to);
    const level = /^(#{1,6}) /.exec(line.text)?.[1].length;
    if (level) ranges.push(Decoration.line({ class: `HyperMD-header-${level}` }).range(line.from));
    for (const [pattern, name] of inline) {
      for (const { 1: open, 2: words, 3: close, index } of line.text.matchAll(pattern)) {
        const start = line.from + index + open.length;
        const end = start + words.length;
        if (words) ranges.push(Decoration.mark({ class: name }).range(start, end));
        if (hides && open) ranges.push(Decoration.replace({}).range(start - open.length, start));
        if (hides && close) ranges.push(Decoration.replace({}).range(end, end + close.length));
      }
    }
  }
  return Decoration.set(ranges, true);
}

/** Enough of the app's own drawing to judge a screenshot. It provides no syntax tree. */
export const livePreview = [
  StateField.define({
    create: embedsOf,
    update: (_, change) => embedsOf(change.state),
    provide: (field) => EditorView.decorations.from(field),
  }),
  ViewPlugin.define(
    (view) => ({
      styles: stylesOf(view),
      update() {
        this.styles = stylesOf(view);
      },
    }),
    { decorations: (plugin) => plugin.styles },
  ),
];
