import * as z from "zod/mini";
import { evidenceOf } from "../../app/commits";
import { draftsOf } from "../../app/drafts";
import { changeNarrative, type NarrativeChange } from "../../notes/narrate";
import { type Evidence } from "../../oversight/evidence/evidence";
import { fingerprintOf } from "../../tasks/fingerprint";
import type { TaskNote } from "../../vault/catalog";
import { isRootNote, type RootNote } from "../../vault/noted";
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

/** Puts the note back as it was, and typed text back into the box. False when the note has changed since. */
export type Undo = () => Promise<boolean>;

export interface NarrativeForm {
  opened: RootState;
  /** The same on the desk and in the dialog. */
  unsaved: Draft<string>;
  author: () => string | undefined;
  reload: () => Promise<RootState>;
  save: (change: NarrativeChange) => Promise<Undo>;
  /** Has the model write a draft into the note. Absent on a device that only browses. */
  draft?: (again: boolean) => Promise<unknown>;
}

/** For a note's tree. From a subtask, that is its root's narrative. */
export async function narrativeFormFor(context: Context, from: TaskNote): Promise<NarrativeForm> {
  const { app, annals, device, vault, signal } = context;
  const { source } = from;
  const model = await annals.model();
  const id = from.root || from.damage ? from.id : model.forestOf(source).rootOf(from.id);
  const path =
    id === from.id ? from.path : model.notes.find((n) => n.source === source && n.id === id)?.path;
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
    const [note, all] = [await root(), await annals.model()];
    return {
      narrative: note.root,
      evidence: await evidenceOf(annals, note, all),
      fingerprint: fingerprintOf(all.forestOf(source), id).join(),
    };
  };
  const draft = async (again: boolean): Promise<unknown> =>
    draftsOf(annals).draft(await root(), modelUnlessBrowsing(context), {
      again,
      signal,
      contextTokens: contextTokensOf(context),
    });
  const unsavedOf = (name: string): Draft<string> =>
    draftOn(device, `narrative:${name}`, z.string());
  const unsaved = unsavedOf(`${source}/${id}`);
  for (const earlier of (await root()).facts.formerIds?.map(unsavedOf) ?? []) {
    const text = earlier.load();
    if (text !== undefined) unsaved.save(joined(text, unsaved.load()));
    earlier.clear();
  }
  const save = async (change: NarrativeChange): Promise<Undo> => {
    const { path: now } = await root();
    let [before, after] = ["", ""];
    await vault.update(now, (text) => (after = changeNarrative((before = text), change, now)));
    return async () => {
      if (!file || app.vault.getFileByPath(file.path) !== file) return false;
      let isUndone = false;
      await vault.update(file.path, (text) => {
        // The editor and the disk differ in line ends alone.
        isUndone = text.replaceAll("\r", "") === after.replaceAll("\r", "");
        if (!isUndone) return text;
        // Before the write, so that the words are never in neither place.
        if (change.kind === "write") unsaved.save(joined(change.text, unsaved.load()));
        return before;
      });
      return isUndone;
    };
  };
  return {
    opened: await reload(),
    unsaved,
    author: () => device.author,
    reload,
    save,
    draft: device.browseOnly ? undefined : draft,
  };
}

function joined(saved: string, typedSince = ""): string {
  return typedSince.includes(saved) ? typedSince : `${saved}\n\n${typedSince}`.trim();
}
