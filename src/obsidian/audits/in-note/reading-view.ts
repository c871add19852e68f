import {
  MarkdownRenderChild,
  type MarkdownPostProcessor,
  type MarkdownPostProcessorContext,
} from "obsidian";
import { answerQuestion } from "../../../audits/answer";
import { isAudit } from "../../../audits/audit";
import type { Problem } from "../../../audits/check";
import { stateOf } from "../../../audits/describe";
import { maxAuditSize } from "../../../audits/limits";
import { keyOf } from "../../../audits/locate";
import { readAudit } from "../../../audits/read/read";
import type { Span } from "../../../markdown/edits";
import { linesOf } from "../../../markdown/lines";
import { focusControl, makeLink } from "../controls";
import { cardsIn, deckOf, type Card, type Deck } from "./cards";
import { hiddenSpans } from "./filters";
import { drawHeader, headerOf } from "./header";
import { editsToFix, type Inline } from "./inline";
import { markWords, unmarkWords } from "./marked-words";
import { piecesOf, type Piece } from "./pieces";
import { drawBar, lookOfBar, type BarActions } from "./verdict-bar";

const added = "annals-audit-added";
const longestRedrawMs = 5000;
const cardClasses = ["annals-audit-card", "is-first", "annals-audit-hidden"];

/** One reading of a note, which all of its sections share. */
interface Reading {
  text: string;
  deck: Deck;
  lines: Span[];
  hidden: Span[];
  /** The header stands above the first section that shows something. */
  top: number;
}

/**
 * The app draws each section apart and keeps those whose text is unchanged, so every section styles
 * its part of a card, and looks again whenever the note or its filter changes.
 */
export class ReadingViews {
  private readonly sections = new Set<Section>();
  private readonly readings = new Map<string, Reading>();
  private timer: number | undefined;
  /** The control that was last used, which a change to its section draws afresh. */
  used: { path: string; control: string | undefined; at: number } | undefined;

  constructor(readonly inline: Inline) {
    inline.changed.listen(() => {
      this.readings.clear();
      this.refreshSoon();
    });
  }

  readonly process: MarkdownPostProcessor = (el, context) => {
    const properties = (context.frontmatter ?? {}) as Record<string, unknown>;
    if (!isAudit(context.sourcePath, properties) || !context.getSectionInfo(el)) return;
    const section = new Section(el, context, this);
    this.sections.add(section);
    section.register(() => {
      this.sections.delete(section);
      if (this.sections.size === 0) this.readings.clear();
      else this.refreshSoon();
    });
    context.addChild(section);
    section.refresh();
  };

  refreshSoon(): void {
    if (this.sections.size === 0) return;
    this.timer ??= window.setTimeout(() => {
      for (const section of this.sections) section.refresh();
      this.timer = undefined;
    });
  }

  /** The app leaves what a post-processor drew when its plugin is turned off. */
  clear(): void {
    for (const section of this.sections) section.clear();
    this.sections.clear();
  }

  readingOf(path: string, text: string): Reading {
    const known = this.readings.get(path);
    if (known?.text === text) return known;
    const audit = readAudit(text);
    const unseen = /(?:\s|<!--[^]*?-->|%%[^]*?%%)*/y;
    unseen.lastIndex = audit.properties.bodyFrom;
    const reading = {
      text,
      deck: deckOf(audit, this.inline.linkable(), this.inline.workOf(path)),
      lines: linesOf(text).map(({ from, text: line }) => ({ from, to: from + line.length })),
      hidden: hiddenSpans(audit, this.inline.selectionOf(path)),
      top: audit.properties.bodyFrom + (unseen.exec(text)?.[0].length ?? 0),
    };
    this.readings.set(path, reading);
    if (known) this.refreshSoon();
    return reading;
  }
}

class Section extends MarkdownRenderChild {
  private look = "";

  constructor(
    el: HTMLElement,
    private readonly context: MarkdownPostProcessorContext,
    private readonly views: ReadingViews,
  ) {
    super(el);
    for (const type of ["click", "change"] as const) {
      this.registerDomEvent(
        el,
        type,
        ({ target }) => {
          const { control } = (target as HTMLElement).dataset;
          views.used = { path: context.sourcePath, control, at: Date.now() };
        },
        true,
      );
    }
  }

  refresh(): void {
    const { containerEl: el, context, views } = this;
    const info = context.getSectionInfo(el);
    if (!info || info.text.length > maxAuditSize) return;
    const { deck, lines, hidden, top } = views.readingOf(context.sourcePath, info.text);
    const section = {
      el,
      from: lines[info.lineStart]?.from ?? 0,
      to: lines[info.lineEnd]?.to ?? 0,
    };
    const cards = cardsIn(deck.cards, section);
    const selection = views.inline.selectionOf(context.sourcePath);
    const isTop = section.from <= top && top <= section.to && deck.cards.length > 0;
    const header = isTop ? headerOf(deck, selection) : undefined;
    const isHidden = ({ from }: Span): boolean =>
      hidden.some((h) => h.from <= from && from <= h.to);
    const loose = deck.looseProblems.filter(
      ({ from }) => section.from <= from && from < section.to,
    );
    const look = JSON.stringify([
      header,
      loose.map(({ message }) => message),
      cards.length === 0 && isHidden(section),
      cards.map((card) => [
        lookOfBar(card),
        keyOf(card.question).answer,
        selection.hidden.has(card.name),
        card.question.to <= section.to,
        card.links.length,
      ]),
    ]);
    if (look === this.look) return;
    this.look = look;

    this.clear();
    for (const piece of piecesOf(section, info.text, cards)) {
      const own = cardsIn(cards, piece);
      const shown = own.filter(({ name }) => !selection.hidden.has(name));
      if (own.length > 0 ? shown.length > 0 : !isHidden(piece))
        this.decorate(piece, info.text, shown);
      else piece.el.addClass("annals-audit-hidden");
    }
    for (const problem of loose) underline(section, info.text, problem);
    if (header) {
      const { inline } = views;
      const { sourcePath: path } = context;
      const headerEl = createDiv(added);
      el.prepend(headerEl);
      el.addClass("annals-audit-top");
      drawHeader(headerEl, header, {
        fix: this.actions().fix,
        filter: (filter) => inline.filter(path, filter),
        openSession: () => inline.openSession(path),
        check: () => inline.check(path),
        plan: () => inline.plan(path),
      });
    }
    this.restoreFocus();
  }

  clear(): void {
    const { containerEl: el } = this;
    for (const ours of el.findAll(`.${added}`)) ours.remove();
    unmarkWords(el);
    for (const piece of [el, ...el.findAll("li, tr")]) {
      piece.removeClasses([...cardClasses, "annals-audit-top"]);
      delete piece.dataset.auditState;
    }
  }

  private decorate(piece: Piece, text: string, cards: readonly Card[]): void {
    const { el } = piece;
    const [first] = cards;
    if (!first) return;
    el.addClass("annals-audit-card");
    el.toggleClass("is-first", first.question.from >= piece.from);
    el.dataset.auditState = stateOf(first.question);
    const isInside = ({ from }: Span): boolean => piece.from <= from && from <= piece.to;
    for (const link of cards.flatMap(({ links }) => links).filter(isInside)) {
      const mark = markWords(el, text, piece.from, link);
      if (mark) makeLink(mark, link, (event) => this.views.inline.openLink(link, event));
    }
    for (const problem of cards.flatMap(({ problems }) => problems).filter(isInside))
      underline(piece, text, problem);
    for (const card of cards.filter(({ question }) => question.to <= piece.to)) {
      drawBar(footOf(el), card, this.actions());
    }
  }

  private actions(): BarActions {
    const { inline } = this.views;
    const { sourcePath: path } = this.context;
    const edit: (editsFor: Parameters<Inline["edit"]>[1]) => void = (editsFor) =>
      inline.attempt(() => inline.edit(path, editsFor));
    return {
      answer: (question, verdict) =>
        edit((audit) => answerQuestion(audit, keyOf(question), { verdict }).edits),
      openSession: (question) => inline.openSession(path, question),
      fix: (problem, label) => edit((audit) => editsToFix(audit, problem, label)),
      openAt: (...place) => inline.openAt(...place),
    };
  }

  /** A new section joins the page only after its post-processors have run. */
  private restoreFocus(): void {
    const { containerEl: el, views } = this;
    const { used } = views;
    if (!used?.control || used.path !== this.context.sourcePath) return;
    if (Date.now() - used.at > longestRedrawMs) return;
    el.win.requestAnimationFrame(() => {
      if (el.isConnected && el.doc.activeElement === el.doc.body) focusControl(el, used.control);
    });
  }
}

function underline({ el, from }: Piece, text: string, problem: Problem): void {
  const mark = markWords(el, text, from, problem);
  mark?.addClasses(["annals-audit-underline", `is-${problem.severity}`]);
  mark?.setAttr("title", problem.message);
}

/** Below a table's row, a bar needs a row of its own. */
function footOf(el: HTMLElement): HTMLElement {
  if (el.localName !== "tr") return el.createDiv(added);
  const row = createEl("tr", {
    cls: added,
    attr: { "data-audit-state": el.dataset.auditState ?? "" },
  });
  el.after(row);
  return row.createEl("td", { attr: { colspan: el.children.length } }).createDiv();
}
