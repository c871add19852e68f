import { Modal, Setting } from "obsidian";
import { portableName } from "../../markdown/file-name";
import { maxSarifLength, readSarif, sarifTooLong } from "../../reviews/exchange/read-sarif";
import { importedName, sarifNote } from "../../reviews/exchange/sarif-note";
import type { Context } from "../context";
import { addField, DialogFooter } from "../dialogs";
import { openNote } from "../notes/open-note";
import { createAt } from "./review-files";

/** The system's own file picker reaches a log anywhere, on a phone too. */
export function askToImport(context: Context): void {
  const dialog = new Modal(context.app).setTitle("Import a .sarif log");
  const { contentEl } = dialog;
  const picker = new Setting(contentEl)
    .setName("Log")
    .controlEl.createEl("input", { type: "file", attr: { "aria-label": "Log" } });
  const name = addField(contentEl, "New note", "Its findings become a review.");
  let offered = "";
  picker.addEventListener("change", () => {
    const log = picker.files?.[0];
    if (!log || name.getValue() !== offered) return;
    offered = `Reviews/${importedName(portableName(log.name, 150))}`;
    name.setValue(offered);
  });

  const save = async (): Promise<void> => {
    const log = picker.files?.[0];
    if (!log) throw new Error("Choose a log first.");
    if (log.size > maxSarifLength) throw new Error(sarifTooLong);
    const note = sarifNote(readSarif(await log.text()));
    const path = await createAt(context, name.getValue(), ".md", note);
    dialog.close();
    context.attempt(() => openNote(context.app, path));
  };
  const footer = new DialogFooter(contentEl);
  footer.add("Import", save).setCta();
  footer.addClose("Cancel", dialog);
  context.show(dialog);
}
