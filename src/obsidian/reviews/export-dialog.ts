import { Modal, Notice } from "obsidian";
import { withWhereabouts, type FindingRow } from "../../history/query/rows";
import { withoutPrivateLinks } from "../../markdown/private-links";
import { findingsAsCsv, findingsAsSarif } from "../../reviews/exchange/export";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { addField, addMenu, DialogFooter } from "../dialogs";
import { createAt } from "./review-files";

export interface Selection {
  name: string;
  rows: FindingRow[];
}

export function askToExport(context: Context, selections: Selection[]): void {
  const dialog = new Modal(context.app).setTitle("Export findings");
  const { contentEl } = dialog;
  const selection = addMenu(
    contentEl,
    "Findings",
    selections.map(({ name, rows }, at) => [
      String(at),
      `${name} (${count(rows.length, "finding")})`,
    ]),
  );
  const format = addMenu(contentEl, "Format", [
    ["sarif", "SARIF 2.1.0"],
    ["csv", "CSV"],
  ]);
  const file = addField(contentEl, "File", "A new file in this vault. The format adds its ending.");
  file.setValue("Findings");

  const save = async (): Promise<void> => {
    const rows = selections[Number(selection.getValue())]?.rows ?? [];
    const findings = await withoutPrivateLinks(rows.map(withWhereabouts), context.vault);
    const text = format.getValue() === "csv" ? findingsAsCsv(findings) : findingsAsSarif(findings);
    const path = await createAt(context, file.getValue(), `.${format.getValue()}`, text);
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
