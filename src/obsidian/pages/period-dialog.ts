import { Modal, type App } from "obsidian";
import type { ExportScope } from "../../history/export/export";
import { periodForms, readPeriod } from "../../history/period";
import { addField, addMenu, DialogFooter } from "../dialogs";

export interface PeriodForm {
  period: string;
  zone: string;
  projects: string[];
  save: (scope: ExportScope) => Promise<void>;
}

export function periodDialog(app: App, form: PeriodForm): Modal {
  const dialog = new Modal(app).setTitle("Export a period");
  const { contentEl } = dialog;
  contentEl.createEl("p", {
    text: "One HTML file with the narratives and the tracker's texts. Sections that you added and private reflections stay out.",
  });
  const period = addField(
    contentEl,
    "Period",
    `Such as ${periodForms}. Days are in ${form.zone}.`,
  ).setValue(form.period);
  const project = addMenu(contentEl, "Project", [
    ["", "All projects"],
    ...form.projects.map((name): [string, string] => [name, name]),
  ]);
  const save = async (): Promise<void> => {
    await form.save({
      period: readPeriod(period.getValue(), form.zone),
      project: project.getValue() || undefined,
    });
    dialog.close();
  };
  const footer = new DialogFooter(contentEl);
  footer.runOnEnter(period.inputEl, save);
  footer.add("Export", save).setCta();
  footer.addClose("Cancel", dialog);
  return dialog;
}
