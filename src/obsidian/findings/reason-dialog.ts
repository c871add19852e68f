import { Modal, TextAreaComponent, type App } from "obsidian";
import { locationOf, summaryOf, type Finding } from "../../tasks/finding";
import { clip } from "../../wording/phrases";
import { DialogFooter } from "../dialogs";
import type { Draft } from "../drafts";
import { drawText } from "./views/inline-text";

/** Rejects with the reason when it was not done. The dialog then stays open. */
type Decide = (reason: string) => Promise<void>;

export interface ReasonForm {
  title: string;
  finding: Finding;
  label: string;
  /** Where the reason will go. */
  effect: string;
  draft: Draft<string>;
  action: { name: string; run: Decide };
  /** Offered once the action has failed with such an error. */
  fallback?: { name: string; run: Decide; after: (error: unknown) => boolean };
}

/** Asks why a finding should be set aside. */
export class ReasonDialog extends Modal {
  constructor(
    app: App,
    private readonly form: ReasonForm,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { title, finding, label, effect, draft, action, fallback } = this.form;
    this.setTitle(title);
    const claim = this.contentEl.createDiv("annals-claim");
    const facts = [finding.severity, locationOf(finding)].filter(Boolean).join(" · ");
    claim.createDiv({ cls: "annals-muted", text: clip(facts, 160) });
    drawText(claim.createDiv(), clip(summaryOf(finding), 400));
    const field = new TextAreaComponent(
      this.contentEl.createEl("label", { cls: "annals-field", text: label }),
    );
    field.setValue(draft.load() ?? "").onChange((reason) => {
      draft.save(reason);
      footer.say("");
    });
    this.contentEl.createDiv({ cls: "annals-muted", text: effect });

    const footer = new DialogFooter(this.contentEl);
    const decide = async (run: Decide): Promise<void> => {
      footer.say("One moment…");
      await run(field.getValue());
      draft.clear();
      this.close();
    };
    const submit = (): Promise<void> =>
      decide(action.run).catch((error: unknown) => {
        if (fallback?.after(error)) other?.buttonEl.show();
        throw error;
      });
    footer.add(action.name, submit).setCta();
    const other = fallback && footer.add(fallback.name, () => decide(fallback.run));
    other?.buttonEl.hide();
    footer.addClose("Cancel", this);
    this.scope.register(["Mod"], "Enter", () => {
      void footer.run(submit);
      return false;
    });
  }
}
