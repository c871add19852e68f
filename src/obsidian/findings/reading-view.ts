import { MarkdownRenderChild, type MarkdownPostProcessorContext } from "obsidian";
import type { Span } from "../../markdown/edits";
import { linesOf, type Line } from "../../markdown/lines";
import type { Finding } from "../../tasks/finding";
import { mayHoldLine, pastedCard } from "./layout/layout";
import { keyOf, type Card, type Piece } from "./layout/piece";
import { LiveNote, type Surroundings } from "./live-note";
import { SectionDrawing } from "./section-drawing";
import type { CardActions } from "./views/card";

/**
 * One note in Reading view. The app renders a section only when its own text changes, while what
 * it shows depends on the whole note: so every section is kept here, and looked at again.
 */
class RenderedNote {
  readonly sections = new Set<() => void>();
  readonly live: LiveNote;
  private text: string | undefined;
  private lines: Line[] = [];
  private pieces: Piece[] = [];
  private timer: number | undefined;

  constructor(
    readonly path: string,
    around: Surroundings,
  ) {
    this.live = new LiveNote(around, () => {
      this.pieces = this.live.pieces;
      this.redrawSoon();
    });
  }

  piecesAt(text: string, lineStart: number, lineEnd: number): { span: Span; pieces: Piece[] } {
    if (text !== this.text) {
      if (this.text !== undefined) this.redrawSoon();
      this.text = text;
      this.lines = linesOf(text);
      this.live.read(text, this.path);
      this.pieces = this.live.pieces;
    }
    const last = this.lines[lineEnd];
    const span = {
      from: this.lines[lineStart]?.from ?? 0,
      to: last ? last.from + last.text.length : 0,
    };
    return {
      span,
      pieces: this.pieces.filter(({ from, to }) => from <= span.to && to >= span.from),
    };
  }

  redrawSoon(ms = 0): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.sections.forEach((redraw) => redraw()), ms);
  }
}

export class ReadingViews {
  private readonly notes = new Map<string, RenderedNote>();
  private readonly children = new Set<MarkdownRenderChild>();

  constructor(
    private readonly around: Surroundings,
    private readonly actions: CardActions,
  ) {}

  process(el: HTMLElement, context: MarkdownPostProcessorContext): void {
    const isPlaced = context.getSectionInfo(el) !== null;
    if (!isPlaced && !mayHoldLine.test(el.textContent)) return;
    const drawing = new SectionDrawing(el, { path: context.sourcePath, actions: this.actions });
    const child = new MarkdownRenderChild(el);
    const stop = isPlaced ? this.follow(el, context, drawing) : this.followLoose(drawing);
    this.children.add(child);
    child.register(() => {
      this.children.delete(child);
      stop();
      drawing.clear();
    });
    context.addChild(child);
  }

  /** A change to a comment, such as a task's facts or a review's signal, renders no section. */
  noteChanged(path: string): void {
    for (const note of this.notes.values()) if (note.path === path) note.redrawSoon(200);
  }

  close(): void {
    for (const child of [...this.children]) child.unload();
  }

  private follow(
    el: HTMLElement,
    context: MarkdownPostProcessorContext,
    drawing: SectionDrawing,
  ): () => void {
    const id = `${context.docId}\n${context.sourcePath}`;
    const note = this.notes.get(id) ?? new RenderedNote(context.sourcePath, this.around);
    this.notes.set(id, note);
    let drawn = "";
    const redraw = (): void => {
      const info = context.getSectionInfo(el);
      if (!info) return;
      const { span, pieces } = note.piecesAt(info.text, info.lineStart, info.lineEnd);
      const key = pieces.map((piece) => `${note.live.edition}${lookOf(piece, span)}`).join();
      if (key === drawn) return;
      drawn = key;
      drawing.clear();
      const pasted = pieces.flatMap(({ shown }) =>
        shown.kind === "card" && shown.pasted ? shown : [],
      );
      drawing.draw(info.text, span, pieces);
      // Rendering drops a line's asterisks and tags, so the source is the better witness.
      if (pasted.length > 0) {
        drawing.drawPastedLines((lines) =>
          lines.length === pasted.length ? pasted : this.cardsOf(lines),
        );
      }
    };
    note.sections.add(redraw);
    redraw();
    return () => {
      note.sections.delete(redraw);
      if (note.sections.size > 0) note.redrawSoon();
      else {
        note.live.close();
        this.notes.delete(id);
      }
    };
  }

  private followLoose(drawing: SectionDrawing): () => void {
    const redraw = (): void => {
      drawing.clear();
      drawing.drawPastedLines((lines) => this.cardsOf(lines));
    };
    redraw();
    return this.around.model.watch(redraw);
  }

  private cardsOf(lines: Finding[]): Card[] {
    return lines.map((line) => pastedCard(line, this.around.model.current));
  }
}

function lookOf({ from, to, place, shown }: Piece, section: Span): string {
  const start = Math.max(-1, from - section.from);
  return `${place} ${start} ${Math.min(1, to - section.to)} ${keyOf(shown)}`;
}
