import { Modal, Setting, type App } from "obsidian";
import type { ExportScope } from "../../history/export/export";
import { periodForms, readPeriod } from "../../history/export/period";
import { DialogFooter } from "../dialogs";

export interface PeriodForm {
  period: string;
  projects: string[];
  save: (scope: ExportScope) => Promise<void>;
}

export class PeriodDialog extends Modal {
  constructor(
    app: App,
    private readonly form: PeriodForm,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { contentEl, form } = this;
    let { period } = form;
    let project = "";
    const save = async (): Promise<void> => {
      await form.save({ period: readPeriod(period), project: project || undefined });
      this.close();
    };
    this.setTitle("Export a period");
    contentEl.createEl("p", {
      text: "One HTML file with the narratives and the tracker's texts. Sections that you added and private reflections stay out.",
    });
    new Setting(contentEl)
      .setName("Period")
      .setDesc(`Such as ${periodForms}.`)
      .addText((field) => {
        field.setValue(period).onChange((value) => (period = value));
        field.inputEl.setAttr("aria-label", "Period");
        field.inputEl.addEventListener("keydown", ({ key, isComposing }) => {
          if (key === "Enter" && !isComposing) void footer.run(save);
        });
      });
    new Setting(contentEl).setName("Project").addDropdown((list) => {
      list.selectEl.setAttr("aria-label", "Project");
      list.addOption("", "All projects").onChange((value) => (project = value));
      for (const name of form.projects) list.addOption(name, name);
    });
    const footer = new DialogFooter(contentEl);
    footer.add("Export", save).setCta();
    footer.addClose("Cancel", this);
  }
}
