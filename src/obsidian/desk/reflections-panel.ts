import { sharingWarning } from "../../oversight/reflections";
import { clip } from "../../wording/phrases";
import { drawMuted } from "../elements";
import type { Rendering } from "../narrative/rendering";
import { drawPaged } from "../narrative/rows";
import { StatusLine } from "../status-line";
import { drawBar, drawEmpty, drawEntry, Panel } from "./panel";

export interface ListedReflection {
  path: string;
  title: string;
  day: string | undefined;
  words: string;
  isSent: boolean;
  /** The sources whose journal could take it. */
  journals: string[];
}

export interface ReflectionActions {
  rendering: Rendering;
  folder: () => string;
  /** Newest first. */
  list: () => Promise<ListedReflection[]>;
  write: () => void;
  send: (path: string, source: string) => Promise<string>;
}

export class ReflectionsPanel extends Panel {
  private readonly warningEl: HTMLElement;
  private readonly status: StatusLine;
  private readonly listEl: HTMLElement;

  constructor(
    el: HTMLElement,
    private readonly actions: ReflectionActions,
  ) {
    super();
    const { bar, remark } = drawBar(el);
    this.warningEl = remark;
    this.status = new StatusLine(el);
    this.status.button(bar, "New reflection", actions.write).setCta();
    this.listEl = el.createDiv();
  }

  async refresh(): Promise<void> {
    const { listEl, actions } = this;
    this.warningEl.setText(warningFor(actions.folder()));
    const reflections = await actions.list();
    if (!this.isNew(reflections)) return;
    listEl.empty();
    if (reflections.length === 0) drawEmpty(listEl, "No reflections yet.");
    drawPaged(listEl, reflections, ({ path, title, day, words, isSent, journals }, row) => {
      const { bar, about } = drawEntry(row, actions.rendering, title, path);
      drawMuted(about, day, isSent ? "sent to the source" : "not sent");
      if (words.replace(/[.!?]$/, "") !== title) about.createDiv({ text: clip(words, 240) });
      for (const source of isSent ? [] : journals)
        this.status.button(bar, `Send to ${source}`, () => actions.send(path, source));
    });
  }
}

export function warningFor(folder: string): string {
  return `${sharingWarning} The folder is "${folder}".`;
}
