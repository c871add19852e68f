import { TFile } from "obsidian";
import { summarizeNote } from "../../notes/summary";
import { quickHashOf } from "../../values/hash";
import type { TaskNote } from "../../vault/catalog";
import type { Context } from "../context";
import { addFileCommand } from "../file-command";
import { mayBeOurs } from "../ports/metadata";

export interface NoteCommand {
  id: string;
  name: string;
  icon: string;
  /** A text that it resolves to is shown as a notice. */
  run: (note: TaskNote) => unknown;
}

/** Offers a command on task notes, in the palette and in the file's menu. */
export function addNoteCommand(context: Context, command: NoteCommand): void {
  addFileCommand(context, {
    ...command,
    fits: (file) => mayBeTaskNote(context, file),
    run: (file) => runOn(context, file, command),
  });
  addToFileMenu(context, command);
}

export function addToFileMenu(context: Context, command: NoteCommand): void {
  context.registry.registerEvent(
    context.app.workspace.on("file-menu", (menu, file) => {
      if (!mayBeTaskNote(context, file)) return;
      menu.addItem((item) =>
        item
          .setTitle(command.name)
          .setIcon(command.icon)
          .onClick(() => runOn(context, file, command)),
      );
    }),
  );
}

/** A file as it stands now, unsaved typing included. Undefined when it is no task note. */
export async function taskNoteIn(context: Context, file: unknown): Promise<TaskNote | undefined> {
  if (!mayBeTaskNote(context, file)) return undefined;
  const text = await context.vault.read(file.path);
  const summary = summarizeNote(text);
  if (
    summary?.isUnclaimed &&
    !(await context.annals.notes()).some(({ path }) => path === file.path)
  )
    return undefined;
  return summary && { ...summary, path: file.path, textHash: quickHashOf(text) };
}

function mayBeTaskNote({ app }: Context, file: unknown): file is TFile {
  if (!(file instanceof TFile) || file.extension !== "md") return false;
  return mayBeOurs(app.metadataCache.getFileCache(file));
}

function runOn(context: Context, file: TFile, { run }: NoteCommand): void {
  context.attempt(async () => {
    const note = await taskNoteIn(context, file);
    return note ? run(note) : "This is not a task note: it has no annals_id.";
  });
}
