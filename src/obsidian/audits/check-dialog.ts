import { Modal, type App } from "obsidian";
import type { Problem } from "../../audits/check";
import { progressLine } from "../../audits/describe";
import { checkPlan, isPlan } from "../../audits/plan/check";
import { propertyOf } from "../../audits/properties";
import { readAudit } from "../../audits/read/read";
import { problemsToShow, repairAudit, type RepairOptions } from "../../audits/repair";
import { applyEdits } from "../../markdown/edits";
import { count } from "../../wording/phrases";
import { DialogFooter } from "../dialogs";
import { addButton, addProblem } from "./controls";
import { editsToFix } from "./in-note/inline";

export interface Checking {
  text: string;
  /** For the slug of an audit that has none. */
  name: string;
  update: (change: (text: string) => string) => Promise<void>;
  goTo: (line: number) => void;
}

export class CheckDialog extends Modal {
  constructor(
    app: App,
    private readonly checking: Checking,
  ) {
    super(app);
  }

  override onOpen(): void {
    this.draw(this.checking.text);
  }

  private draw(text: string, done = ""): void {
    const { contentEl, checking } = this;
    const audit = isPlan(text) ? undefined : readAudit(text);
    const problems = audit ? problemsToShow(audit) : checkPlan(text);
    this.setTitle(problems.length > 0 ? count(problems.length, "problem") : "No problems");
    contentEl.empty();
    contentEl.createEl("p", { text: audit ? progressLine(audit) : "This note is a plan." });
    const list = contentEl.createDiv("annals-audit-list");
    const footer = new DialogFooter(contentEl);
    footer.say(done);

    const change = async (
      apply: (text: string) => { text: string; fixed: string[] },
    ): Promise<void> => {
      let result = { text, fixed: [] as string[] };
      await checking.update((now) => (result = apply(now)).text);
      this.draw(result.text, result.fixed.map((label) => `Fixed: ${label}.`).join(" "));
      contentEl.find("button").focus();
    };
    const fixOne = (problem: Problem, label: string): Promise<void> =>
      change((now) => ({
        text: applyEdits(now, editsToFix(readAudit(now), problem, label)),
        fixed: [label],
      }));
    const repair = (options: RepairOptions): Promise<void> =>
      change((now) => {
        const repaired = repairAudit(now, options);
        return { text: repaired.audit.text, fixed: repaired.fixed };
      });

    for (const problem of problems) {
      const row = addProblem(list, problem, (_, label) => footer.run(() => fixOne(problem, label)));
      addButton(row, `Line ${problem.line}`, () => {
        this.close();
        checking.goTo(problem.line);
      });
    }
    if (problems.some(({ fix }) => fix))
      footer.add("Fix all", () => repair({ fix: true })).setCta();
    const lacksProperties = ["feature_slug", "audit_mode"].some(
      (name) =>
        audit?.questions[0] && audit.properties.kind !== "broken" && !propertyOf(audit, name),
    );
    if (lacksProperties)
      footer.add("Add properties", () => repair({ propertiesFor: checking.name }));
    footer.addClose("Close", this);
  }
}
