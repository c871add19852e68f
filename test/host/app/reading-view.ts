import { Component } from "./events";
import { drawBlock, drawProperties, postProcess } from "./renderer";
import { splitNote } from "./sections";

/** Draws each section apart, and leaves alone those whose text has not changed. */
export class ReadingView {
  containerEl = createDiv("markdown-preview-view markdown-rendered");
  #sizer = this.containerEl.createDiv("markdown-preview-sizer markdown-preview-section");
  #drawn: any[] = [];
  #text = "";

  constructor(private view: any) {
    this.containerEl.addEventListener("click", (event: any) => {
      const link = event.target.closest("a.internal-link");
      if (link && !event.defaultPrevented) {
        view.app.workspace.openLinkText(link.dataset.href, view.file.path);
      }
    });
  }

  set(text: string) {
    this.#text = text;
    const { app, file } = this.view;
    const { sections, lines, frontmatter } = splitNote(text);
    const spare = this.#drawn;
    const fresh = [];
    this.#drawn = sections.map(({ type, lineStart, lineEnd }) => {
      const source = lines.slice(lineStart, lineEnd + 1).join("\n");
      const kept = spare.findIndex((old) => old.source === source);
      if (kept >= 0) return Object.assign(spare.splice(kept, 1)[0], { lineStart, lineEnd });
      const el =
        type === "yaml"
          ? drawProperties(app, frontmatter ?? {}, file.path)
          : drawBlock(app, source, file.path);
      const section = { source, el, lineStart, lineEnd, owner: new Component() };
      if (el.hasChildNodes()) fresh.push(section);
      return section;
    });
    for (const { owner, el } of spare) {
      owner.unload();
      el.remove();
    }
    for (const section of fresh) {
      section.owner.load();
      const getSectionInfo = () => {
        return { text: this.#text, lineStart: section.lineStart, lineEnd: section.lineEnd };
      };
      const context = { sourcePath: file.path, frontmatter, getSectionInfo };
      void postProcess(app, section.el, section.owner, context);
    }
    this.#drawn.forEach(({ el }, index) => {
      const present = this.#sizer.children[index] ?? null;
      if (present !== el) this.#sizer.insertBefore(el, present);
    });
  }

  rerender() {
    const text = this.#text;
    this.set("");
    this.set(text);
  }
}
