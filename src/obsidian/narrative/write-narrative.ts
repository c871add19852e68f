import * as z from "zod";
import { forestOf } from "../../sync/annals";
import type { TaskNote } from "../../sync/catalog";
import { isRootNote } from "../../sync/pending";
import { fingerprintOf } from "../../tasks/fingerprint";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { taskNoteIn } from "../notes/note-command";
import { NarrativeDialog } from "./narrative-dialog";

/** Opens the dialog for a note's tree. From a subtask, that is its root's narrative. */
export async function writeNarrative(context: Context, from: TaskNote): Promise<void> {
  const { app, annals, device } = context;
  const { source } = from;
  const notes = await annals.notes();
  const forest = forestOf(notes, source);
  const rootId = from.root || from.damage ? from.id : forest.rootOf(from.id);
  const path =
    rootId === from.id
      ? from.path
      : notes.find((n) => n.source === source && n.id === rootId)?.path;
  // The file, unlike its path, follows a rename while the dialog is open.
  const file = app.vault.getFileByPath(path ?? "");
  const note = await taskNoteIn(context, file);
  if (note?.damage) throw new Error(`Repair "${note.path}" first: ${note.damage}.`);
  if (!file || !note || !isRootNote(note)) {
    throw new Error(
      "Only a top-level task has a narrative, and this one's is not here. Sync first.",
    );
  }

  let shown = fingerprintOf(forest, rootId).join();
  const dialog = new NarrativeDialog(app, {
    title: note.facts.title,
    narrative: note.root,
    tree: forest.treeOf(rootId),
    author: device.author,
    draft: draftOn(device, `narrative:${source}/${rootId}`, z.string()),
    async changedTree() {
      const now = forestOf(await annals.notes(), source);
      const before = shown;
      shown = fingerprintOf(now, rootId).join();
      return shown === before ? undefined : now.treeOf(rootId);
    },
    async save(change) {
      await annals.narrate({ ...note, path: file.path }, change);
    },
  });
  context.show(dialog);
}
