import { Modal, type App } from "obsidian";
import { DialogFooter } from "../dialogs";
import type { Draft } from "../drafts";

export interface ReflectionForm {
  /** The title of the task that it is about. */
  about?: string;
  hasTrail: boolean;
  warning: string;
  unsaved: Draft<string>;
  save: (text: string) => Promise<void>;
}

export class ReflectionDialog extends Modal {
  constructor(
    app: App,
    private readonly form: ReflectionForm,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { about, hasTrail, warning, unsaved } = this.form;
    const { contentEl } = this;
    this.setTitle("Private reflection");
    const trail = hasTrail
      ? "Its evidence trail is attached."
      : "There is no evidence trail to attach.";
    if (about) contentEl.createEl("p", { text: `About "${about}". ${trail}` });
    const field = contentEl.createEl("textarea", {
      cls: "annals-reflection-text",
      attr: { "aria-label": "Reflection", placeholder: "What did you notice?" },
    });
    field.value = unsaved.load() ?? "";
    field.addEventListener("input", () =>
      field.value ? unsaved.save(field.value) : unsaved.clear(),
    );
    contentEl.createDiv({ cls: "annals-muted", text: warning });

    const footer = new DialogFooter(contentEl);
    const save = async (): Promise<void> => {
      const text = field.value;
      await this.form.save(text);
      if (field.value === text) unsaved.clear();
      this.close();
    };
    footer.add("Save reflection", save).setCta();
    footer.addClose("Close", this);
    this.scope.register(["Mod"], "Enter", () => {
      void footer.run(save);
      return false;
    });
    if (field.value) footer.say("This is your unsaved text from last time.");
    field.focus();
  }
}
