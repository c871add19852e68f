import type { TaskNote } from "../../vault/catalog";
import type { Context } from "../context";
import { addNoteCommand } from "../notes/note-command";
import { openNote } from "../notes/open-note";
import type { EarlyRegistry } from "../startup/early-registry";
import { addressOf, noteAt } from "./address";
import { announceCompletions } from "./completions";

export function registerApi(context: Context, early: EarlyRegistry): void {
  const { app, annals, attempt } = context;
  early.openAddress = (parameters) =>
    attempt(async () => {
      const { byPath } = await annals.model();
      await openNote(app, noteAt(parameters, byPath.values()).path);
    });
  const copy = async (notes: TaskNote[]): Promise<string> => {
    const addresses = notes.map((note) => addressOf(app.vault.getName(), note));
    await activeWindow.navigator.clipboard.writeText(addresses.join("\n"));
    const what = notes.length > 1 ? `${notes.length} addresses are` : "The task's address is";
    return `${what} on the clipboard.`;
  };
  addNoteCommand(context, {
    id: "copy-task-address",
    name: "Copy task address",
    icon: "link",
    run: (note) => copy([note]),
    several: { name: (tasks) => `Copy the addresses of ${tasks}`, run: copy },
  });
  announceCompletions(context);
}
