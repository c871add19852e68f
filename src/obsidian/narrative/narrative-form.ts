import * as z from "zod/mini";
import type { NarrativeChange } from "../../notes/narrate";
import { gatherEvidence, type Evidence } from "../../oversight/evidence/evidence";
import { forestOf } from "../../sync/annals";
import type { TaskNote } from "../../sync/catalog/catalog";
import { isRootNote, type RootNote } from "../../sync/pending";
import { fingerprintOf } from "../../tasks/fingerprint";
import type { Context } from "../context";
import { draftOn, type Draft } from "../drafts";
import { taskNoteIn } from "../notes/note-command";
import { contextTokensOf, modelUnlessBrowsing } from "./drafting";

/** A root as a writer sees it at one moment. */
export interface RootState {
  narrative: RootNote["root"];
  evidence: Evidence;
  /** Differs once the tree has changed in substance. */
  fingerprint: string;
}

export interface NarrativeForm {
  opened: RootState;
  /** The same on the desk and in the dialog. */
  unsaved: Draft<string>;
  author: () => string | undefined;
  reload: () => Promise<RootState>;
  save: (change: NarrativeChange) => Promise<unknown>;
  /** Has the model write a draft into the note. Absent on a device that only browses. */
  draft?: (again: boolean) => Promise<unknown>;
}

/** For a note's tree. From a subtask, that is its root's narrative. */
export async function narrativeFormFor(context: Context, from: TaskNote): Promise<NarrativeForm> {
  const { app, annals, device, vault, ports, signal } = context;
  const { source } = from;
  const notes = await annals.notes();
  const id = from.root || from.damage ? from.id : forestOf(notes, source).rootOf(from.id);
  const path =
    id === from.id ? from.path : notes.find((n) => n.source === source && n.id === id)?.path;
  // The file, unlike its path, follows a rename while the form is open.
  const file = app.vault.getFileByPath(path ?? "");
  const root = async (): Promise<RootNote> => {
    const note = await taskNoteIn(context, file);
    if (note?.damage) throw new Error(`Repair "${note.path}" first: ${note.damage}.`);
    if (note && isRootNote(note)) return note;
    throw new Error(
      "Only a top-level task has a narrative, and this one's is not here. Sync first.",
    );
  };
  const reload = async (): Promise<RootState> => {
    const [note, all] = [await root(), await annals.notes()];
    return {
      narrative: note.root,
      evidence: await gatherEvidence(note, all, { vault, clock: ports.clock }),
      fingerprint: fingerprintOf(forestOf(all, source), id).join(),
    };
  };
  const draft = async (again: boolean): Promise<unknown> =>
    context.drafts.draft(await root(), modelUnlessBrowsing(context), {
      again,
      signal,
      contextTokens: contextTokensOf(context),
    });
  return {
    opened: await reload(),
    unsaved: draftOn(device, `narrative:${source}/${id}`, z.string()),
    author: () => device.author,
    reload,
    save: async (change) => annals.narrate(await root(), change),
    draft: device.browseOnly ? undefined : draft,
  };
}
