import { TFile, type Menu } from "obsidian";
import { summarizeNote } from "../../notes/summary";
import { quickHashOf } from "../../values/hash";
import type { TaskNote } from "../../vault/catalog";
import { count } from "../../wording/phrases";
import type { Context } from "../context";
import { addFileCommand } from "../file-command";
import { mayBeOurs } from "../ports/metadata";

export interface NoteCommand {
  id: string;
  name: string;
  icon: string;
  /** A text that it resolves to is shown as a notice. */
  run: (note: TaskNote) => unknown;
  /** For several selected files. `name` gets words such as "3 tasks". */
  several?: { name: (tasks: string) => string; run: (notes: TaskNote[]) => unknown };
}

/** Offers a command on task notes, in the palette and in the menus. */
export function addNoteCommand(context: Context, command: NoteCommand): void {
  addFileCommand(context, {
    ...command,
    fits: (file) => mayBeTaskNote(context, file),
    run: (file) => runOn(context, file, command),
  });
  addToMenus(context, command);
}

/** The menus of a file, of its editor and of several selected files. */
export function addToMenus(context: Context, command: NoteCommand): void {
  const { app, registry, attempt } = context;
  const { name, icon, several } = command;
  const add = (menu: Menu, title: string, run: () => void): void =>
    void menu.addItem((item) =>
      item.setSection("task-annals").setTitle(title).setIcon(icon).onClick(run),
    );
  const offer = (menu: Menu, selected: unknown[]): void => {
    const files = selected.filter((file) => mayBeTaskNote(context, file));
    const [file, other] = files;
    if (file && !other) add(menu, name, () => runOn(context, file, command));
    if (!other || !several) return;
    add(menu, several.name(count(files.length, "task")), () =>
      attempt(async () => {
        const notes: TaskNote[] = [];
        for (const one of files) {
          const note = await taskNoteIn(context, one);
          if (note) notes.push(note);
        }
        return notes.length > 0 ? several.run(notes) : "None of these is a task note.";
      }),
    );
  };
  const { workspace } = app;
  registry.registerEvent(workspace.on("file-menu", (menu, file) => offer(menu, [file])));
  registry.registerEvent(workspace.on("editor-menu", (menu, _, { file }) => offer(menu, [file])));
  registry.registerEvent(workspace.on("files-menu", offer));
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
