import { Modal, type App } from "obsidian";
import { describeSkipped } from "../../audits/review/catalogue";
import type { Skipped } from "../../audits/review/codebase";
import type { ReviewReport, ReviewRun } from "../../audits/review/review";
import { defaultLimits, overBudget, type Survey } from "../../audits/review/survey";
import type { Model } from "../../llm/model";
import { count, messageOf } from "../../wording/phrases";
import { addField, DialogFooter } from "../dialogs";
import { suggestPaths } from "../path-suggest";

export interface ReviewForm {
  root: string;
  model: Pick<Model, "name" | "endpoint">;
  suggestedPath: string;
  /** Sends nothing. Rejects when there would be nothing to send. */
  survey: (typedPath: string, budget: number) => Promise<{ survey: Survey; path: string }>;
  run: (
    survey: Survey,
    path: string,
    options: Pick<ReviewRun, "onProgress" | "signal">,
  ) => Promise<ReviewReport & { progress: string }>;
  tell: (text: string) => void;
  open: (path: string) => Promise<unknown>;
}

/** Shows what would be sent and where, and sends it only when asked to. */
export class ReviewDialog extends Modal {
  private readonly fields: { path: string; budget: string };
  private readonly stopped = new AbortController();
  private isRunning = false;

  constructor(
    app: App,
    private readonly form: ReviewForm,
  ) {
    super(app);
    this.fields = { path: form.suggestedPath, budget: String(defaultLimits.budget) };
  }

  override onOpen(): void {
    this.setTitle("Review the codebase");
    this.drawForm();
  }

  override onClose(): void {
    this.stopped.abort();
    if (this.isRunning) {
      this.form.tell(
        "The review stopped. What it found is saved, and a new one goes on from there.",
      );
    }
  }

  private drawForm(): void {
    const { contentEl, fields } = this;
    contentEl.empty();
    contentEl.createEl("p", {
      text: `A model reads ${this.form.root} and writes questions about it.`,
    });
    const rows = [
      ["path", "Note", "An earlier review's note is continued."],
      ["budget", "Budget", "The estimated tokens to send in this run."],
    ] as const;
    for (const [key, name, description] of rows) {
      const { inputEl } = addField(contentEl, name, description)
        .setValue(fields[key])
        .onChange((value) => (fields[key] = value));
      inputEl.addClass("annals-audit-path");
      if (key === "path") suggestPaths(this.app, inputEl, "notes");
    }
    const footer = new DialogFooter(contentEl);
    footer.add("See what will be sent", () => this.survey(footer)).setCta();
    footer.addClose("Cancel", this);
  }

  private async survey(footer: DialogFooter): Promise<void> {
    const budget = Number(this.fields.budget.replace(/[\s,_]/g, ""));
    if (!Number.isInteger(budget) || budget < 1)
      throw new Error("The budget is a whole number of tokens, such as 200000.");
    footer.say("Reading the folder…");
    const { survey, path } = await this.form.survey(this.fields.path, budget);
    this.drawSurvey(survey, path);
  }

  private drawSurvey(survey: Survey, path: string): void {
    const { contentEl } = this;
    const { model } = this.form;
    const files = [...new Set(survey.requests.flat().map((part) => part.path))];
    contentEl.empty();
    contentEl.createEl("p", {
      text: `To send to ${model.name} at ${model.endpoint}: ${count(files.length, "file")} in ${count(survey.requests.length, "request")}, about ${count(survey.tokens, "token")}.`,
    });
    const lines = [
      survey.alreadyRead > 0 &&
        `${count(survey.alreadyRead, "file")} already read will not be sent again.`,
      "Secrets are recognized by common patterns only, so read the list.",
    ];
    contentEl.createEl("p", { cls: "annals-muted", text: lines.filter(Boolean).join(" ") });
    const list = contentEl.createEl("ul", { cls: "annals-audit-list", attr: { tabindex: 0 } });
    for (const text of files) list.createEl("li", { text });
    this.addUnread(survey.skipped);
    const footer = new DialogFooter(contentEl);
    footer.add("Send", () => this.run(survey, path)).setCta();
    footer.add("Back", () => this.drawForm());
    list.focus();
  }

  private async run(survey: Survey, path: string): Promise<void> {
    const { contentEl, form } = this;
    contentEl.empty();
    const attr = { max: survey.requests.length, "aria-label": "Requests answered" };
    const bar = contentEl.createEl("progress", { cls: "annals-audit-progress", attr });
    const footer = new DialogFooter(contentEl);
    footer.addClose("Stop", this).buttonEl.focus();
    this.isRunning = true;
    try {
      const report = await form.run(survey, path, {
        onProgress(done, total) {
          bar.value = done;
          footer.say(`Request ${done + 1} of ${total}…`);
        },
        signal: this.stopped.signal,
      });
      const { droppedCitations, droppedQuestions, failures, notRead } = report;
      const isPartial = failures.length > 0 || notRead.some(({ reason }) => reason === overBudget);
      const lines = [
        `"${path}" has ${report.progress}`,
        droppedCitations + droppedQuestions > 0 &&
          `Dropped ${count(droppedCitations, "citation")} of lines that do not exist, and ${count(droppedQuestions, "question")} left with none.`,
        isPartial && "Review again into the same note to go on.",
      ];
      contentEl.empty();
      for (const text of lines) if (text) contentEl.createEl("p", { text });
      for (const text of new Set([...failures, report.advice ?? []].flat()))
        contentEl.createEl("p", { cls: "annals-problem", text });
      this.addUnread(notRead);
    } catch (error) {
      contentEl.empty();
      contentEl.createEl("p", {
        cls: "annals-problem",
        text: `The review stopped. ${messageOf(error)}`,
      });
    } finally {
      this.isRunning = false;
    }
    const open = new DialogFooter(contentEl).add("Open the audit", async () => {
      await form.open(path);
      this.close();
    });
    open.setCta().buttonEl.focus();
  }

  private addUnread(skipped: readonly Skipped[]): void {
    for (const line of describeSkipped(skipped)) {
      this.contentEl.createDiv({ cls: "annals-muted", text: `Not read: ${line}` });
    }
  }
}
