import * as z from "zod/mini";
import { Modal } from "obsidian";
import { describeMarked, mark, withGroups } from "../../app/outcomes";
import { titleOf } from "../../notes/mentions";
import { outcomeNames, rulings, type Ruling } from "../../tasks/outcome";
import type { TaskNote } from "../../vault/catalog";
import { statedEnding } from "../../vault/finished";
import { clip, count } from "../../wording/phrases";
import type { Context } from "../context";
import { drawCheckbox } from "../desk/panel";
import { addField, DialogFooter } from "../dialogs";
import { draftOn } from "../drafts";

/** Asks what came of a finished task, and offers the same for those that were closed along with it. */
export async function askForOutcome(context: Context, from: TaskNote): Promise<string | undefined> {
  const { app, annals, device } = context;
  const model = await annals.model();
  const note = model.find(from.source, from.id);
  if (!note) return "This note needs repair, or a sync, before it can be marked.";
  if (note.facts.state === "open") return "This task is not finished, so it has no outcome yet.";
  const ending = model.finishedOf(note) ?? statedEnding(note);
  const group = await withGroups(annals, [note]);
  const dialog = new Modal(app).setTitle(`What came of “${clip(titleOf(note.facts), 80)}”?`);
  const { contentEl } = dialog;
  contentEl.createEl("p", {
    text: ending?.why ?? "It counts as shipped, as the tracker says nothing else.",
  });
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
      others?.checked ? group : [note],
      outcome && { outcome, note: reason.getValue(), by: device.author },
    );
    if (outcome) unsaved.clear();
    dialog.close();
    context.attempt(() => [describeMarked(marked), ...marked.warnings].join(" "));
  };
  for (const outcome of rulings) footer.add(outcomeNames[outcome], rule(outcome));
  if (note.ruling) footer.add("Take the mark back", rule());
  footer.addClose("Cancel", dialog);
  context.show(dialog);
  return undefined;
}
