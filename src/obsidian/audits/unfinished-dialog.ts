import { Modal, type App } from "obsidian";
import { stateOf } from "../../audits/describe";
import type { PlanOutcome } from "../../audits/plan/plan";
import { clip, count } from "../../wording/phrases";
import { DialogFooter } from "../dialogs";

export interface Remedies {
  answer: () => void;
  check: () => void;
  planPartly: () => void;
}

type Unfinished = Extract<PlanOutcome, { kind: "unfinished" }>;
const mostListed = 200;

/** Says why an audit cannot become a plan yet. */
export class UnfinishedDialog extends Modal {
  constructor(
    app: App,
    private readonly outcome: Unfinished,
    private readonly remedies: Remedies,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { open, problems } = this.outcome;
    this.setTitle("No plan was written");
    const needs = `${count(open.length, "question needs", "questions need")} a verdict.`;
    this.contentEl.createEl("p", { text: open.length > 0 ? needs : "Correct the audit first." });
    const list = this.contentEl.createEl("ul", { cls: "annals-audit-list", attr: { tabindex: 0 } });
    const lines = [
      ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
      ...open.map((q) => `${q.id}. ${clip(q.title, 80)} (${stateOf(q)})`),
    ];
    for (const text of lines.slice(0, mostListed)) list.createEl("li", { text });
    if (lines.length > mostListed)
      list.createEl("li", { text: `and ${lines.length - mostListed} more` });

    const footer = new DialogFooter(this.contentEl);
    const offer = (label: string, remedy: () => void): void =>
      void footer.add(label, () => {
        this.close();
        remedy();
      });
    if (open.length > 0) offer("Answer them", this.remedies.answer);
    if (problems.every(({ code }) => code === "two-verdicts"))
      offer("Plan the others", this.remedies.planPartly);
    if (problems.length > 0) offer("Check the audit", this.remedies.check);
    footer.addClose("Close", this);
  }
}
