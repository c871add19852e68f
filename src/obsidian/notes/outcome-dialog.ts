import * as z from "zod/mini";
import { Modal } from "obsidian";
import { describeMarked, mark, withGroups } from "../../app/outcomes";
import { titleOf } from "../../notes/mentions";
import { outcomeNames, rulings, type Ruling } from "../../tasks/outcome";
import type { TaskNote } from "../../vault/catalog";
import { statedEnding } from "../../vault/finished";
import { clip, count, listOf } from "../../wording/phrases";
import type { Context } from "../context";
import { drawCheckbox } from "../desk/panel";
import { addField, DialogFooter } from "../dialogs";
import { draftOn } from "../drafts";
import { drawMuted } from "../elements";

/** Asks what came of finished tasks. For one, it offers the same for those closed along with it. */
export async function askForOutcome(
  context: Context,
  ...from: TaskNote[]
): Promise<string | undefined> {
  const { app, annals, device } = context;
  const model = await annals.model();
  const found = from.flatMap(({ source, id }) => model.find(source, id) ?? []);
  const notes = found.filter(({ facts }) => facts.state !== "open");
  const [note] = notes;
  const isOne = from.length === 1;
  if (!note && !isOne) return "None of these tasks is finished, or their notes need repair.";
  if (found.length === 0) return "This note needs repair, or a sync, before it can be marked.";
  if (!note) return "This task is not finished, so it has no outcome yet.";
  const ending = model.finishedOf(note) ?? statedEnding(note);
  const group = isOne ? await withGroups(annals, notes) : [];
  const titles = notes.map(({ facts }) => `“${clip(titleOf(facts), 80)}”`);
  const subject = notes.length > 1 ? count(notes.length, "task") : titles.join();
  const dialog = new Modal(app).setTitle(`What came of ${subject}?`);
  const { contentEl } = dialog;
  contentEl.createEl("p", {
    text:
      notes.length > 1
        ? listOf(titles, 5)
        : (ending?.why ?? "It counts as shipped, as the tracker says nothing else."),
  });
  const leftOut = from.length - notes.length;
  drawMuted(contentEl, leftOut > 0 && `Left out as unfinished or in need of repair: ${leftOut}.`);
  const others =
    group.length > 1
      ? drawCheckbox(
          contentEl,
          `The same for the ${count(group.length - 1, "other root")} of its group`,
        )
      : undefined;
  if (others) {
    others.checked = true;
    const list = contentEl.createEl("ul", "annals-muted annals-outcome-group");
    for (const { facts } of group.filter((one) => one !== note))
      list.createEl("li", { text: facts && titleOf(facts) });
  }
  const unsaved = draftOn(device, `outcome:${note.source}/${note.id}`, z.string());
  const reason = addField(contentEl, "Why", "Optional. Reports show it.")
    .setValue(unsaved.load() ?? "")
    .onChange((text) => unsaved.save(text));
  const footer = new DialogFooter(contentEl);
  const rule = (outcome?: Ruling["outcome"]) => async (): Promise<void> => {
    const marked = await mark(
      annals,
      others?.checked ? group : notes,
      outcome && { outcome, note: reason.getValue(), by: device.author },
    );
    if (outcome) unsaved.clear();
    dialog.close();
    context.attempt(() => [describeMarked(marked), ...marked.warnings].join(" "));
  };
  for (const outcome of rulings) footer.add(outcomeNames[outcome], rule(outcome));
  if (notes.some(({ ruling }) => ruling)) footer.add("Take the mark back", rule());
  footer.addClose("Cancel", dialog);
  context.show(dialog);
  return undefined;
}
