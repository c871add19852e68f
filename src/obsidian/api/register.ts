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
  addNoteCommand(context, {
    id: "copy-task-address",
    name: "Copy task address",
    icon: "link",
    async run(note) {
      await activeWindow.navigator.clipboard.writeText(addressOf(app.vault.getName(), note));
      return "The task's address is on the clipboard.";
    },
  });
  announceCompletions(context);
}
