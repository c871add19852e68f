import { isolateHistory } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import {
  Decoration,
  ViewPlugin,
  WidgetType,
  type DecorationSet,
  type EditorView,
  type PluginValue,
  type ViewUpdate,
} from "@codemirror/view";
import { editorInfoField, editorLivePreviewField, MarkdownView } from "obsidian";
import { answerQuestion } from "../../../audits/answer";
import { isAudit, type Audit, type Question } from "../../../audits/audit";
import { maxAuditSize } from "../../../audits/limits";
import { keyOf, requireByKey } from "../../../audits/locate";
import { readAudit } from "../../../audits/read/read";
import type { Edit } from "../../../markdown/edits";
import { readProperties } from "../../../markdown/properties";
import { showPreview } from "../../previews";
import { redraw } from "../controls";
import { cardsIn, deckOf, nameOf, type Card, type Link } from "./cards";
import { cardLines, marksField, marksOf, noMarks, setMarks, type Marks } from "./editor-marks";
import { hiddenSpans } from "./filters";
import { drawHeader, headerOf } from "./header";
import { editsToFix, type Inline } from "./inline";
import { drawBar, lookOfBar, type BarActions } from "./verdict-bar";

/** Longer than the pause between two keystrokes. */
const idleMs = 400;
/** Only this much of another note is ever looked at. */
const headLength = 20_000;

export function auditLivePreview(inline: Inline): Extension {
  const plugin = ViewPlugin.define((view) => new AuditEditor(view, inline), {
    decorations: ({ lines }) => lines,
    eventHandlers: {
      // Like the app's own links, one that holds the caret is text to edit.
      mousedown(event) {
        return this.linkUnder(event) !== undefined;
      },
      mouseover(event) {
        const link = this.linkUnder(event);
        if (link && "note" in link) showPreview(event, event.target as Element, link.note);
      },
      click(event) {
        const link = this.linkUnder(event);
        if (link) inline.openLink(link, event);
        return link !== undefined;
      },
    },
  });
  return [marksField, plugin];
}

class Panel extends WidgetType {
  constructor(
    private readonly kind: "header" | "bar",
    private readonly look: string,
    private readonly draw: (el: HTMLElement) => void,
  ) {
    super();
  }

  override get estimatedHeight(): number {
    return this.kind === "header" ? 150 : 44;
  }

  override eq(other: Panel): boolean {
    return other.look === this.look;
  }

  toDOM(): HTMLElement {
    const el = createDiv(`annals-audit-widget is-${this.kind}`);
    this.draw(el.createDiv());
    return el;
  }

  override updateDOM(el: HTMLElement): boolean {
    const content = el.hasClass(`is-${this.kind}`) && el.find(":scope > div");
    if (content) redraw(content, this.draw);
    return Boolean(content);
  }
}

class AuditEditor implements PluginValue {
  lines: DecorationSet = Decoration.none;
  private timer = 0;
  private readonly stopListening: () => void;

  constructor(
    private readonly view: EditorView,
    private readonly inline: Inline,
  ) {
    this.stopListening = inline.changed.listen(() => this.readIn(0));
    this.readIn(0);
  }

  update({ state, startState, docChanged, viewportChanged }: ViewUpdate): void {
    const switched =
      state.field(editorLivePreviewField, false) !==
      startState.field(editorLivePreviewField, false);
    const isShown = state.field(marksField) !== noMarks;
    if (switched || docChanged) this.readIn(!switched && this.view.hasFocus ? idleMs : 0);
    const marksChanged = state.field(marksField) !== startState.field(marksField);
    if (marksChanged || (isShown && viewportChanged)) this.lines = cardLines(this.view);
  }

  destroy(): void {
    this.stopListening();
    window.clearTimeout(this.timer);
  }

  linkUnder({ target, button, shiftKey }: MouseEvent): Link | undefined {
    const el = (target as Element | null)?.closest(".annals-audit-link");
    if (!el || button !== 0 || shiftKey) return undefined;
    const { state, hasFocus } = this.view;
    const at = this.view.posAtDOM(el);
    const { head } = state.selection.main;
    let found: Link | undefined;
    state.field(marksField).links.between(at, at, (from, to, { link }) => {
      if (!hasFocus || head < from || head > to) found = link;
    });
    return found;
  }

  private get path(): string {
    return this.view.state.field(editorInfoField, false)?.file?.path ?? "";
  }

  private readIn(delayMs: number): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.read(), delayMs);
  }

  private read(): void {
    const { view } = this;
    if (view.composing) {
      this.readIn(idleMs);
      return;
    }
    const audit = this.showsAudit() ? readAudit(view.state.doc.toString()) : undefined;
    const marks = audit?.questions[0] ? this.marksFor(audit) : noMarks;
    if (marks !== view.state.field(marksField)) view.dispatch({ effects: setMarks.of(marks) });
  }

  private showsAudit(): boolean {
    const { state, dom } = this.view;
    // A table cell that is being edited has an editor of its own, with the note's file.
    if (!state.field(editorLivePreviewField, false) || dom.closest("td, th")) return false;
    if (!this.path || state.doc.length > maxAuditSize) return false;
    const properties = readProperties(state.doc.sliceString(0, headLength));
    return isAudit(
      this.path,
      properties.kind === "read" ? Object.fromEntries(properties.entries) : {},
    );
  }

  private marksFor(audit: Audit): Marks {
    const { inline } = this;
    const deck = deckOf(audit, inline.linkable(), inline.workOf(this.path));
    const selection = inline.selectionOf(this.path);
    const header = headerOf(deck, selection, true);
    const actions = this.actions();
    const look = JSON.stringify(header, (key, value: unknown) =>
      ["from", "to", "line"].includes(key) ? undefined : value,
    );
    return marksOf(deck, {
      header: new Panel("header", look, (el) =>
        drawHeader(el, header, {
          fix: actions.fix,
          filter: (filter) => inline.filter(this.path, filter),
          openSession: () => inline.openSession(this.path),
          check: () => inline.check(this.path),
          plan: () => inline.plan(this.path),
        }),
      ),
      barOf: (card) =>
        new Panel("bar", lookOfBar(card), (el) => drawBar(el, card, this.actions(el))),
      hidden: hiddenSpans(audit, selection).filter(
        (span) => !cardsIn(deck.cards, { from: span.from, to: span.from })[0]?.question.table,
      ),
      endOf: (card) => this.endOf(card, audit),
    });
  }

  /** After Enter at a card's end, its bar must not jump back above the caret. */
  private endOf({ question }: Card, { text }: Audit): number {
    const { state } = this.view;
    const { head } = state.selection.main;
    if (head <= question.to || head > question.to + 80) return question.to;
    const lineEnd = state.doc.lineAt(head).to;
    const { value, from } = state.field(marksField).cards.iter(head);
    const wasInside = value !== null && from <= head;
    return wasInside && !text.slice(question.to, lineEnd).trim() ? lineEnd : question.to;
  }

  /** A bar outlives the reading that drew it, so its question is looked up where the bar is now. */
  private actions(bar?: HTMLElement): BarActions {
    const current = (audit: Audit, seen: Question): Question => {
      const at = bar?.isConnected ? this.view.posAtDOM(bar) : -1;
      const above = audit.questions.filter(({ from }) => from <= at).at(-1);
      return above && nameOf(above) === nameOf(seen) ? above : requireByKey(audit, keyOf(seen));
    };
    return {
      answer: (seen, verdict) =>
        this.edit((audit) => answerQuestion(audit, keyOf(current(audit, seen)), { verdict }).edits),
      openSession: (seen) =>
        this.inline.attempt(() => {
          const audit = readAudit(this.view.state.doc.toString());
          this.inline.openSession(this.path, current(audit, seen));
        }),
      fix: (problem, label) => this.edit((audit) => editsToFix(audit, problem, label)),
      openAt: (...place) => this.inline.openAt(...place),
    };
  }

  /** One step of the editor's own history, saved at once. */
  private edit(editsFor: (audit: Audit) => Edit[]): void {
    this.inline.attempt(async () => {
      const { view } = this;
      const changes = editsFor(readAudit(view.state.doc.toString()));
      // No other extension may drop the part of it that lies in the properties.
      view.dispatch({ changes, annotations: isolateHistory.of("full"), filter: false });
      const info = view.state.field(editorInfoField, false);
      if (info instanceof MarkdownView) await info.save();
    });
  }
}
