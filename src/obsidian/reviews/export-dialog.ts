import { Modal, Notice, Setting } from "obsidian";
import { withWhereabouts, type FindingRow } from "../../history/query/rows";
import { findingsAsCsv, findingsAsSarif } from "../../reviews/exchange/export";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { DialogFooter } from "../dialogs";
import { createAt } from "./review-files";

export interface Selection {
  name: string;
  rows: FindingRow[];
}

export function askToExport(context: Context, selections: Selection[]): void {
  const dialog = new Modal(context.app).setTitle("Export findings");
  const { contentEl } = dialog;
  const chosen = { selection: "0", format: "sarif", name: "Findings" };
  new Setting(contentEl).setName("Findings").addDropdown((menu) => {
    selections.forEach(({ name, rows }, at) => {
      menu.addOption(String(at), `${name} (${count(rows.length, "finding")})`);
    });
    menu.onChange((value) => (chosen.selection = value)).selectEl.setAttr("aria-label", "Findings");
  });
  new Setting(contentEl).setName("Format").addDropdown((menu) => {
    menu.addOptions({ sarif: "SARIF 2.1.0", csv: "CSV" });
    menu.onChange((value) => (chosen.format = value)).selectEl.setAttr("aria-label", "Format");
  });
  new Setting(contentEl)
    .setName("File")
    .setDesc("A new file in this vault. The format adds its ending.")
    .addText((field) => {
      field.setValue(chosen.name).onChange((value) => (chosen.name = value));
      field.inputEl.setAttr("aria-label", "File");
    });

  const save = async (): Promise<void> => {
    const findings = selections[Number(chosen.selection)]?.rows.map(withWhereabouts) ?? [];
    const text = chosen.format === "csv" ? findingsAsCsv(findings) : findingsAsSarif(findings);
    const path = await createAt(context, chosen.name, `.${chosen.format}`, text);
    dialog.close();
    // The app's file list hides such files unless it is told to show all types.
    new Notice(
      `Wrote ${count(findings.length, "finding")} to "${path}", in the vault's folder.`,
      8000,
    );
  };
  const footer = new DialogFooter(contentEl);
  footer.add("Export", save).setCta();
  footer.addClose("Cancel", dialog);
  context.show(dialog);
}
