import { Modal, type App } from "obsidian";
import type { Model } from "../../llm/model";
import { count } from "../../wording/phrases";
import { DialogFooter } from "../dialogs";

export interface BacklogQuestion {
  waiting: number;
  model: Pick<Model, "name" | "endpoint">;
  /** Undefined when the dialog is closed without a choice. */
  answer: (choice: "new" | "all" | undefined) => void;
}

export class BacklogDialog extends Modal {
  private choice: "new" | "all" | undefined;

  constructor(
    app: App,
    private readonly question: BacklogQuestion,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { waiting, model } = this.question;
    this.setTitle("Draft earlier work too?");
    this.contentEl.createEl("p", {
      text: `${count(waiting, "finished task already waits", "finished tasks already wait")} for a narrative. Each draft sends a task's tree to ${model.name} at ${model.endpoint}, which may charge for it.`,
    });
    const footer = new DialogFooter(this.contentEl);
    const choose = (choice: "new" | "all") => () => {
      this.choice = choice;
      this.close();
    };
    footer.add("Only new work", choose("new")).setCta();
    footer.add(waiting === 1 ? "Draft it too" : `Draft all ${waiting}`, choose("all"));
    footer.addClose("Cancel", this);
  }

  override onClose(): void {
    this.question.answer(this.choice);
  }
}
