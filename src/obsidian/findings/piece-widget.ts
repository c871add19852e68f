import { WidgetType, type EditorView } from "@codemirror/view";
import { Platform } from "obsidian";
import { keyOf, type Shown } from "./layout/piece";
import { cardAttributes, type Stage } from "./views/card";
import { drawShown, type Part } from "./views/shown";

export interface Drawing {
  shown: Shown;
  part: Part;
  stage: Stage;
  edition: number;
  /** It stands in for text, which a click brings back. */
  hidesText: boolean;
}

const observers = new WeakMap<HTMLElement, ResizeObserver>();

export class PieceWidget extends WidgetType {
  constructor(private readonly drawing: Drawing) {
    super();
  }

  override get estimatedHeight(): number {
    return { whole: 150, head: 36, foot: 48 }[this.drawing.part];
  }

  override eq({ drawing: other }: PieceWidget): boolean {
    const { shown, part, stage, edition, hidesText } = this.drawing;
    return (
      part === other.part &&
      edition === other.edition &&
      hidesText === other.hidesText &&
      stage.path === other.stage.path &&
      keyOf(shown) === keyOf(other.shown)
    );
  }

  override toDOM(view: EditorView): HTMLElement {
    const { shown, part, stage, hidesText } = this.drawing;
    const el = createDiv(`annals-piece is-${part}`);
    if (shown.kind === "card" && part !== "whole") {
      el.addClass("annals-frame", part === "head" ? "is-first" : "is-last");
      el.setAttrs(cardAttributes(shown));
    }
    drawShown(el, shown, part, stage);
    // A task's findings are generated, so a tap on one would raise the keyboard for nothing.
    const isTypable = !Platform.isMobile || (shown.kind === "card" && shown.pasted);
    if (hidesText && isTypable) el.addEventListener("click", (event) => reveal(view, el, event));
    // Evidence arrives later and folds open, and the editor must know how tall it has become.
    const observer = new ResizeObserver(() => view.requestMeasure());
    observer.observe(el);
    observers.set(el, observer);
    return el;
  }

  override destroy(el: HTMLElement): void {
    observers.get(el)?.disconnect();
  }
}

function reveal(view: EditorView, el: HTMLElement, { target }: MouseEvent): void {
  const isControl = (target as Element).closest("a, button, summary, .annals-code");
  const selection = el.win.getSelection();
  const isSelecting = selection?.isCollapsed === false && el.contains(selection.anchorNode);
  if (isControl || isSelecting) return;
  view.dispatch({ selection: { anchor: view.state.doc.lineAt(view.posAtDOM(el)).to } });
  view.focus();
}
