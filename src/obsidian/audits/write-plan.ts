import { DateTime } from "luxon";
import { Modal, type App, type TFile } from "obsidian";
import type { Question } from "../../audits/audit";
import { stateOf } from "../../audits/describe";
import { planAudit, type PlanOutcome } from "../../audits/plan/plan";
import { clip, count, messageOf } from "../../wording/phrases";
import type { Context } from "../context";
import { DialogFooter } from "../dialogs";
import { openNote } from "../notes/open-note";
import { fileAt, loadAudit, slugNameOf } from "./files";

type Unfinished = Extract<PlanOutcome, { kind: "unfinished" }>;
const mostListed = 200;

/** `plan.md` beside a `questions.md`. Any other audit's plan has its name, as it may have neighbours. */
export async function writePlan(
  context: Context,
  file: TFile,
  remedies: { answer: (at?: Question) => void; check: () => void },
): Promise<string | undefined> {
  const { app, vault } = context;
  const audit = await loadAudit(context, file);
  const name = /^questions$/i.test(file.basename) ? "plan.md" : `${file.basename} plan.md`;
  const wanted = file.path.slice(0, -file.name.length) + name;
  const known = fileAt(app, wanted);
  const path = known?.path ?? wanted;
  const options = {
    source: file.name,
    name: slugNameOf(app, file),
    today: DateTime.now().toISODate(),
  };

  let outcome = planAudit(audit, options);
  if (outcome.kind === "unfinished") {
    context.show(new UnfinishedDialog(app, outcome, remedies));
    return undefined;
  }
  let existing: string | undefined;
  try {
    if (!known) await vault.create(path, outcome.text);
    else {
      await vault.update(path, (text) => {
        const merged = planAudit(audit, { ...options, existing: (existing = text) });
        return merged.kind === "planned" ? (outcome = merged).text : text;
      });
    }
  } catch (error) {
    throw new Error(`"${path}" was not written. ${messageOf(error)}`, { cause: error });
  }
  await openNote(app, path);
  const { text, packages, keptEdits, problems } = outcome;
  return [
    `${text === existing ? "The plan is up to date" : `Wrote "${path}"`}: ${count(packages.length, "work package")}.`,
    keptEdits > 0 &&
      `The audit changed under ${count(keptEdits, "line")} that you had edited or removed. Your words stay.`,
    ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
  ]
    .filter(Boolean)
    .join(" ");
}

class UnfinishedDialog extends Modal {
  constructor(
    app: App,
    private readonly outcome: Unfinished,
    private readonly remedies: Parameters<typeof writePlan>[2],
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
    if (open.length > 0) offer("Answer them", () => this.remedies.answer());
    if (problems.length > 0) offer("Check the audit", this.remedies.check);
    footer.addClose("Close", this);
  }
}
