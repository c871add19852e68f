import type { Span } from "../../markdown/edits";
import { readFindingLine } from "../../reviews/read/finding-lines";
import type { Finding } from "../../tasks/finding";
import type { Card, Piece } from "./layout/piece";
import { partsOf, runsIn, textOf } from "./rendered-lines";
import { cardAttributes, type Stage } from "./views/card";
import { drawShown, type Part } from "./views/shown";

/** What we have added to one section of Reading view. The app's own nodes stay, so it can all be undone. */
export class SectionDrawing {
  private readonly undos: (() => void)[] = [];

  constructor(
    private readonly el: HTMLElement,
    private readonly stage: Stage,
  ) {}

  clear(): void {
    for (const undo of this.undos.splice(0).reverse()) undo();
  }

  /** `pieces` are those that touch the section, which is `span` of the text. */
  draw(text: string, span: Span, pieces: Piece[]): void {
    const parts = partsOf(this.el, text, span);
    const above: HTMLElement[] = [];
    for (const piece of pieces) {
      const { from, to, place, shown } = piece;
      const nodes = parts.flatMap((part) => (part.at >= from && part.at <= to ? part.nodes : []));
      if (shown.kind === "unread") {
        const own = parts.flatMap((part) => (part.at === from ? part.nodes : []));
        for (const el of own.length > 0 ? this.elementsOf(own) : [])
          this.addClass(el, "annals-unread-line");
      }
      if (place === "above") above.push(this.holder(shown, "whole"));
      else if (place === "below" || shown.kind !== "card") {
        if (to <= span.to) this.el.append(this.holder(shown, "whole"));
      } else if (place === "around") this.frame(shown, piece, span, nodes);
      else if (!shown.pasted && nodes.length > 0) this.cover(nodes, shown);
    }
    this.el.prepend(...above);
    this.unindentLists();
  }

  /** The rendered text finds the lines, as a callout or an embed has no place in the note. */
  drawPastedLines(cardsFor: (lines: Finding[]) => Card[]): void {
    const found = this.el
      .findAll("p, li")
      .filter((container) => container.textContent.includes("—"))
      .flatMap(runsIn)
      .flatMap((run) => {
        const line = readFindingLine(textOf(run));
        return line ? [{ run, line }] : [];
      });
    const cards = cardsFor(found.map(({ line }) => line));
    found.forEach(({ run }, at) => cards[at] && this.cover(run, cards[at]));
    this.unindentLists();
  }

  /** A list of nothing but cards has no bullets to make room for. */
  private unindentLists(): void {
    const cards = ".annals-piece, .annals-covered, .annals-frame, .annals-bare-item";
    for (const list of this.el.findAll(":scope > :is(ul, ol)")) {
      const isAllCards = list.findAll(":scope > li").every((item) => item.matches(cards));
      if (isAllCards) this.addClass(list, "annals-card-list");
    }
  }

  private frame(card: Card, piece: Span, section: Span, nodes: Node[]): void {
    const [opens, closes] = [piece.from >= section.from, piece.to <= section.to];
    const isWhole = piece.from <= section.from && piece.to >= section.to;
    if (!isWhole && nodes.length === 0) {
      if (closes) this.el.append(this.holder({ ...card, brief: true }, "whole"));
      return;
    }
    const frames = isWhole ? [this.el] : this.elementsOf(nodes);
    for (const frame of frames) {
      this.addClass(frame, "annals-frame");
      frame.setAttrs(cardAttributes(card));
    }
    const [first, last] = [frames[0], frames.at(-1)];
    if (opens && first) this.addClass(first, "is-first").prepend(this.holder(card, "head"));
    if (closes && last) this.addClass(last, "is-last").append(this.holder(card, "foot"));
  }

  private cover(nodes: Node[], card: Card): void {
    const elements = this.elementsOf(nodes);
    const item = elements[0]?.closest("li");
    const isItem = item === elements[0];
    const holder = this.holder(card, "whole", isItem ? "li" : "div");
    if (item && !isItem && item.textContent.trim() === textOf(nodes).replaceAll("`", "")) {
      this.addClass(item, "annals-bare-item");
    }
    elements[0]?.before(holder);
    for (const element of elements) this.addClass(element, "annals-covered");
  }

  /** List items as they are, and the lines of a paragraph in one new element. */
  private elementsOf(nodes: Node[]): HTMLElement[] {
    if (nodes[0]?.nodeName === "LI") return nodes.filter((node) => node.instanceOf(HTMLElement));
    const wrapper = createDiv();
    nodes[0]?.parentNode?.insertBefore(wrapper, nodes[0]);
    wrapper.append(...nodes);
    this.undos.push(() => wrapper.replaceWith(...nodes));
    return [wrapper];
  }

  private holder(shown: Piece["shown"], part: Part, tag: "div" | "li" = "div"): HTMLElement {
    const holder = createEl(tag, `annals-piece is-${part}`);
    drawShown(holder, shown, part, this.stage);
    this.undos.push(() => holder.remove());
    return holder;
  }

  private addClass(el: HTMLElement, name: string): HTMLElement {
    el.addClass(name);
    this.undos.push(() => el.removeClass(name));
    return el;
  }
}
