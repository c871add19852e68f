import { Component, Modal, type App } from "obsidian";
import { progressOf, type Audit, type Question } from "../../../audits/audit";
import { stateOf } from "../../../audits/describe";
import { keyOf } from "../../../audits/locate";
import { readAudit } from "../../../audits/read/read";
import type { Research } from "../../../audits/research";
import { promptOf, startSession, stepSession } from "../../../audits/session";
import type { Action, Prompt, Session, Step } from "../../../audits/session";
import { count, messageOf } from "../../../wording/phrases";
import type { Draft } from "../../drafts";
import { gestureSpent, ignoreRepeats } from "../../gestures";
import { Picker } from "../../picker";
import { StatusLine } from "../../status-line";
import { addBadge, makeLink } from "../controls";
import { linksOf, nameOf, type Link, type Linkable } from "../in-note/cards";
import { drawProgress } from "../in-note/header";
import { drawAnswerForm } from "./answer-form";
import type { Detours, Subject } from "./detours";
import { bodyOf, renderInto, titleOf, type Rendering } from "./question-view";
import { drawAskForm, drawResearch } from "./research-panel";
import { addKeyButton, registerKeys } from "./session-keys";

export interface SessionSetting {
  path: string;
  audit: Audit;
  at?: Question;
  update: (change: (text: string) => string) => Promise<void>;
  /** Reasons that have no verdict yet, by their question's name. */
  reasons: Draft<Record<string, string>>;
  detours: Detours;
  linkable: () => Linkable;
  openLink: (link: Link, event: UIEvent) => void;
  plan: () => void;
  show: (dialog: Modal) => void;
}

/** One question at a time. Each verdict is in the file before the next question shows. */
export class SessionDialog extends Modal {
  private session: Session;
  private audit: Audit;
  private readonly stage = this.contentEl.createDiv("annals-audit-stage");
  private readonly status = new StatusLine(this.contentEl);
  private drawing = new Component();
  /** Stops the detour that is under way, whose findings are for the question that it began at. */
  private detour = new AbortController();
  private isSaving = false;

  constructor(
    app: App,
    private readonly setting: SessionSetting,
  ) {
    super(app);
    this.audit = setting.audit;
    this.session = startSession(setting.audit, setting.at);
    registerKeys(this.scope, this.stage, "12345YRSPUGCNAKBW");
  }

  override onOpen(): void {
    this.modalEl.addClass("annals-audit-session");
    ignoreRepeats(this.containerEl);
    // The app moves the focus to a dialog's first control once it has opened.
    const focused = this.draw();
    this.contentEl.win.setTimeout(() => {
      if (!focused.doc.activeElement?.matches("textarea")) focused.focus();
    });
  }

  override onClose(): void {
    this.detour.abort();
    this.drawing.unload();
  }

  private async act(action: Action): Promise<void> {
    if (this.isSaving) return;
    this.isSaving = true;
    const [before, left] = [this.session, this.prompt()];
    let step: Step | undefined;
    try {
      await this.setting.update((text) => {
        step = stepSession(before, readAudit(text), action);
        return step.audit.text;
      });
      if (!step) return;
      ({ session: this.session, audit: this.audit } = step);
      if (action.kind === "verdict" && left) {
        // A reason that was refused goes on with the dialog, though its question may be reworded.
        const now = step.refused ? this.prompt() : undefined;
        if (now || !step.refused) this.keepReason(left, undefined);
        if (now && action.text) this.keepReason(now, action.text);
      }
      if (this.modalEl.isConnected) this.draw();
      if (action.kind === "verdict" || action.kind === "keep") gestureSpent();
      this.say(step.notice ?? "", step.refused);
    } catch (error) {
      this.say(`Nothing was saved. ${messageOf(error)}`, true);
    } finally {
      this.isSaving = false;
    }
  }

  private async research(
    waiting: string,
    find: (subject: Subject) => Promise<Research>,
  ): Promise<void> {
    const question = this.prompt()?.question;
    if (!question) return;
    this.detour.abort();
    const { signal } = (this.detour = new AbortController());
    this.say(waiting);
    try {
      const research = await find({ audit: this.audit, question, signal });
      if (!signal.aborted) await this.act({ kind: "detour", research });
    } catch (error) {
      if (!signal.aborted) this.say(messageOf(error), true);
    }
  }

  private prompt(): Prompt | undefined {
    return promptOf(this.session, this.audit);
  }

  private say(text: string, isProblem = false): void {
    this.status.say(text, isProblem ? "problem" : "plain");
    if (isProblem) this.status.el.scrollIntoView({ block: "nearest" });
  }

  private keepReason({ question }: Prompt, text: string | undefined): void {
    const { reasons } = this.setting;
    const others = Object.entries(reasons.load() ?? {}).filter(
      ([name]) => name !== nameOf(question),
    );
    const all = text === undefined ? others : [...others, [nameOf(question), text] as const];
    if (all.length > 0) reasons.save(Object.fromEntries(all));
    else reasons.clear();
  }

  /** Gives the element that it left the focus on, which a screen reader then reads. */
  private draw(): HTMLElement {
    this.detour.abort();
    this.drawing.unload();
    this.drawing = new Component();
    this.drawing.load();
    this.stage.empty();
    drawProgress(this.stage, progressOf(this.audit.questions));
    const prompt = this.prompt();
    const focused = prompt ? this.drawQuestion(prompt) : this.drawEnd();
    focused.focus();
    return focused;
  }

  private drawQuestion(prompt: Prompt): HTMLElement {
    const { question, position } = prompt;
    const { audit, setting, stage } = this;
    const rendering: Rendering = { app: this.app, path: setting.path, owner: this.drawing };
    this.setTitle(`Question ${position} of ${audit.questions.length}`);
    const about = stage.createDiv("annals-audit-row");
    addBadge(about, question);
    about.createSpan({ cls: "annals-muted", text: question.theme?.title });

    const card = stage.createDiv({ cls: "annals-audit-question", attr: { tabindex: 0 } });
    const title = card.createDiv({ attr: { role: "heading", "aria-level": 2 } });
    void renderInto(title, titleOf(question), rendering);
    void renderInto(card.createDiv(), bodyOf(audit, question), rendering);
    this.drawLinks(card, question);

    const form = stage.createDiv("annals-audit-form");
    const back = (): unknown => this.act({ kind: "return" });
    const { detour } = this.session;
    const keep = (): unknown => this.act({ kind: "keep" });
    const found = detour && drawResearch(form, detour, rendering, { keep, back });
    if (!found) {
      drawAnswerForm(form, {
        prompt,
        typed: setting.reasons.load()?.[nameOf(question)],
        onType: (text) => {
          this.keepReason(prompt, text);
          // Findings that arrived now would take the focus, and letters would act as keys.
          this.detour.abort();
          this.say("");
        },
        onAnswer: (answer) => void this.act({ kind: "verdict", ...answer }),
      });
    }

    const { code, notes } = setting.detours;
    const tools = this.drawMoves("Skip");
    addKeyButton(tools, "C", "Cited code", () => this.research("Reading the code…", code));
    addKeyButton(tools, "N", "Related notes", () => this.research("Searching the vault…", notes));
    addKeyButton(tools, "A", "Ask the model", () => this.offerAsking(form, back));
    return found ?? card;
  }

  private drawLinks(parent: HTMLElement, question: Question): void {
    const { linkable, openLink } = this.setting;
    const links = linksOf(this.audit, question, linkable());
    const labelled = new Map(
      links.map((link) => [this.audit.text.slice(link.from, link.to), link]),
    );
    if (labelled.size === 0) return;
    const row = parent.createDiv("annals-audit-row annals-muted");
    row.createSpan({ text: "Open" });
    for (const [text, link] of labelled) {
      makeLink(row.createSpan({ text }), link, (event) => {
        if ("note" in link) this.close();
        openLink(link, event);
      });
    }
  }

  private offerAsking(form: HTMLElement, back: () => unknown): void {
    const { detours } = this.setting;
    const ask = (asked: string): unknown =>
      this.research("Waiting for the model…", (subject) => detours.ask(subject, asked));
    try {
      const disclosure = detours.disclosure();
      form.empty();
      drawAskForm(form, disclosure, { ask, back }).focus();
      this.say("");
    } catch (error) {
      this.say(messageOf(error), true);
    }
  }

  private drawEnd(): HTMLElement {
    const { total, decided } = progressOf(this.audit.questions);
    const open = total - decided;
    this.setTitle(open > 0 ? "That was the last question" : "The audit is complete");
    const text =
      open > 0
        ? `${count(open, "question still needs", "questions still need")} a verdict before a plan can be written.`
        : "Every question has a verdict.";
    const summary = this.stage.createEl("p", { text, attr: { tabindex: -1 } });
    const row = this.drawMoves(open > 0 ? "First open question" : undefined);
    if (open > 0) return summary;
    addKeyButton(row, "W", "Write the plan", () => {
      this.close();
      this.setting.plan();
    }).addClass("mod-cta");
    return summary;
  }

  private drawMoves(skipLabel: string | undefined): HTMLElement {
    const row = this.stage.createDiv("annals-audit-row annals-audit-moves");
    addKeyButton(row, "P", "Previous", () => this.act({ kind: "back" }));
    if (skipLabel) addKeyButton(row, "S", skipLabel, () => this.act({ kind: "skip" }));
    addKeyButton(row, "U", "Undo", () => this.act({ kind: "undo" })).disabled =
      this.session.undos.length === 0;
    addKeyButton(row, "G", "Go to…", () => {
      const picker = new Picker(this.app, {
        placeholder: "Go to a question",
        items: this.audit.questions,
        labelOf: (question) => `${question.id}. ${question.title} (${stateOf(question)})`,
        choose: (question) => void this.act({ kind: "go", to: keyOf(question) }),
      });
      this.setting.show(picker);
    });
    return row;
  }
}
