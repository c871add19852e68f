import * as z from "zod/mini";
import { evidenceOf } from "../../app/commits";
import { draftsOf } from "../../app/drafts";
import { changeNarrative, type NarrativeChange } from "../../notes/narrate";
import type { Evidence } from "../../oversight/evidence/evidence";
import { fingerprintOf } from "../../tasks/fingerprint";
import type { TaskNote } from "../../vault/catalog";
import { isRootNote, type RootNote } from "../../vault/noted";
import type { Context } from "../context";
import { draftOn, type Draft } from "../drafts";
import { taskNoteIn } from "../notes/note-command";
import { Device } from "../ports/device";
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
  /** Says something after the editor has gone. */
  tell: (text: string) => void;
  /** Has the model write a draft into the note. Absent on a device that only browses. */
  draft?: (again: boolean, cancel: AbortSignal) => Promise<unknown>;
}

/** By a root's `source/id`. */
export function unsavedNarrative(device: Device, name: string): Draft<string> {
  return draftOn(device, `narrative:${name}`, z.string());
}

/** For a note's tree. From a subtask, that is its root's narrative. */
export async function narrativeFormFor(context: Context, from: TaskNote): Promise<NarrativeForm> {
  const { app, annals, device, signal } = context;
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
  const draft = async (again: boolean, cancel: AbortSignal): Promise<unknown> => {
    const either = new AbortController();
    for (const one of [signal, cancel])
      one.addEventListener("abort", () => either.abort(), { signal: either.signal });
    const options = { again, signal: either.signal, contextTokens: contextTokensOf(context) };
    try {
      return await draftsOf(annals).draft(await root(), modelUnlessBrowsing(context), options);
    } finally {
      either.abort();
    }
  };
  const unsavedOf = (name: string): Draft<string> => unsavedNarrative(device, name);
  const unsaved = unsavedOf(`${source}/${id}`);
  for (const earlier of (await root()).facts.formerIds?.map(unsavedOf) ?? []) {
    const text = earlier.load();
    if (text !== undefined) unsaved.save(joined(text, unsaved.load()));
    earlier.clear();
  }
  const save = async (change: NarrativeChange): Promise<Undo> =>
    changeUndoably(context, (await root()).path, change, () => {
      if (change.kind === "write") unsaved.save(joined(change.text, unsaved.load()));
    });
  return {
    opened: await reload(),
    unsaved,
    author: () => device.author,
    reload,
    save,
    tell: (text) => context.attempt(() => text),
    draft: device.browseOnly ? undefined : draft,
  };
}

/** Takes some roots off the queue. Its undo puts back each whose note has not changed since. */
export async function dismissAll(context: Context, roots: readonly RootNote[]): Promise<Undo> {
  const undos: Undo[] = [];
  for (const { path } of roots)
    undos.push(await changeUndoably(context, path, { kind: "not-needed" }));
  return async () => (await Promise.all(undos.map((undo) => undo()))).includes(true);
}

/** `onUndo` runs before the note is put back, so that saved words are never in neither place. */
async function changeUndoably(
  { app, vault }: Context,
  path: string,
  change: NarrativeChange,
  onUndo?: () => void,
): Promise<Undo> {
  const file = app.vault.getFileByPath(path);
  let [before, after] = ["", ""];
  await vault.update(path, (text) => (after = changeNarrative((before = text), change, path)));
  return async () => {
    if (!file || app.vault.getFileByPath(file.path) !== file) return false;
    let isUndone = false;
    await vault.update(file.path, (text) => {
      // The editor and the disk differ in line ends alone.
      isUndone = text.replaceAll("\r", "") === after.replaceAll("\r", "");
      if (isUndone) onUndo?.();
      return isUndone ? before : text;
    });
    return isUndone;
  };
}

function joined(saved: string, typedSince = ""): string {
  return typedSince.includes(saved) ? typedSince : `${saved}\n\n${typedSince}`.trim();
}
