import { Modal, type App } from "obsidian";
import { ignoreRepeats } from "../gestures";
import { NarrativeEditor } from "./narrative-editor";
import type { NarrativeForm } from "./narrative-form";
import type { Rendering } from "./rendering";

export class NarrativeDialog extends Modal {
  private editor: NarrativeEditor | undefined;

  constructor(
    app: App,
    private readonly form: NarrativeForm,
    private readonly rendering: Rendering,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { form, rendering } = this;
    this.setTitle(form.opened.evidence.top.title);
    this.modalEl.addClass("annals-narrative-dialog");
    ignoreRepeats(this.contentEl);
    const place = { saveLabel: "Save narrative", rendering, onDone: () => this.close() };
    const editor = (this.editor = new NarrativeEditor(this.contentEl, form, place));
    editor.footer.addClose("Close", this).setClass("annals-narrative-close");
    this.scope.register(["Mod"], "Enter", (event) => editor.submit(event));
    editor.load();
    editor.focus();
  }

  override onClose(): void {
    this.editor?.unload();
  }
}
