import { Component } from "./events";
import type { MarkdownView } from "./markdown-view";
import { drawBlock, drawProperties, MarkdownRenderer, postProcess } from "./renderer";
import { splitNote } from "./sections";

interface Section {
  source: string;
  el: HTMLElement;
  lineStart: number;
  lineEnd: number;
  owner: Component;
  /** With the gap below it, when it was last in the page. */
  height?: number;
}

/**
 * Draws each section apart, and leaves alone those whose text has not changed. A section more than
 * half a screen out of sight leaves the page, but stays loaded and comes back as it is.
 */
export class MarkdownPreviewView extends MarkdownRenderer {
  #sizer = this.containerEl.createDiv("markdown-preview-sizer markdown-preview-section");
  #above = this.#sizer.createDiv("markdown-preview-pusher");
  #below = this.#sizer.createDiv();
  #sections: Section[] = [];
  #text = "";

  constructor(private view: MarkdownView) {
    super(createDiv("markdown-preview-view markdown-rendered"));
  }

  onload() {
    this.registerDomEvent(this.containerEl, "click", (event: any) => {
      const link = event.target.closest("a.internal-link");
      if (link && !event.defaultPrevented) {
        void this.view.app.workspace.openLinkText(link.dataset.href, this.view.file!.path);
      }
    });
    this.registerDomEvent(this.containerEl, "scroll", () => this.#keepInSight());
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#keepInSight()));
    for (const el of [this.containerEl, this.#sizer]) sizes.observe(el);
    this.register(() => sizes.disconnect());
  }

  set(text: string) {
    this.#text = text;
    const { app } = this.view;
    const sourcePath = this.view.file!.path;
    const { sections, lines, frontmatter } = splitNote(text);
    const spare = this.#sections;
    const fresh: Section[] = [];
    this.#sections = sections.map(({ type, lineStart, lineEnd }) => {
      const source = lines.slice(lineStart, lineEnd + 1).join("\n");
      const kept = spare.findIndex((old) => old.source === source);
      if (kept >= 0) return Object.assign(spare.splice(kept, 1)[0], { lineStart, lineEnd });
      const el =
        type === "yaml"
          ? drawProperties(app, frontmatter ?? {}, sourcePath)
          : drawBlock(app, source, sourcePath);
      const section = { source, el, lineStart, lineEnd, owner: new Component() };
      if (el.hasChildNodes()) fresh.push(section);
      return section;
    });
    spare.forEach(discard);
    for (const section of fresh) {
      section.owner.load();
      const getSectionInfo = () => {
        return { text: this.#text, lineStart: section.lineStart, lineEnd: section.lineEnd };
      };
      void postProcess(app, section.el, section.owner, { sourcePath, frontmatter, getSectionInfo });
    }
    this.#show(this.#sections.filter(({ el, height }) => el.parentNode || height === undefined));
    this.#keepInSight();
  }

  clear() {
    this.#sections.splice(0).forEach(discard);
    this.#show([]);
  }

  rerender() {
    this.#sections.splice(0).forEach(discard);
    this.set(this.#text);
  }

  #keepInSight() {
    const { scrollTop, clientHeight } = this.containerEl;
    if (clientHeight === 0) return;
    const topOf = (el: Element) => el.getBoundingClientRect().top;
    const laidOut = this.#sections.filter(({ el }) => el.getClientRects().length > 0);
    for (const section of this.#sections) if (section.el.parentNode) section.height = 0;
    laidOut.forEach((section, n) => {
      section.height = topOf(laidOut[n + 1]?.el ?? this.#below) - topOf(section.el);
    });
    let bottom = 0;
    this.#show(
      this.#sections.filter(({ height = 0 }) => {
        bottom += height;
        return (
          bottom >= scrollTop - clientHeight / 2 &&
          bottom - height <= scrollTop + clientHeight * 1.5
        );
      }),
    );
  }

  /** Moves no section that is in its place, which would take the focus from it. */
  #show(shown: Section[]) {
    const isShown = new Set(shown);
    const room = [0, 0];
    let last: Element = this.#above;
    for (const section of this.#sections) if (!isShown.has(section)) section.el.remove();
    for (const section of this.#sections) {
      if (!isShown.has(section)) room[last === this.#above ? 0 : 1] += section.height ?? 0;
      else {
        if (last.nextElementSibling !== section.el) last.after(section.el);
        last = section.el;
      }
    }
    [this.#above.style.height, this.#below.style.height] = room.map((height) => `${height}px`);
  }
}

function discard({ owner, el }: Section) {
  owner.unload();
  el.remove();
}
