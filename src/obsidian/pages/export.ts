import { describeExport, exportHtml, type ExportScope } from "../../history/export/export";
import { dayIn } from "../../tasks/time";
import { compareText } from "../../values/order";
import { projectOf } from "../../vault/noted";
import type { Context } from "../context";
import { addNoteCommand } from "../notes/note-command";
import { periodDialog } from "./period-dialog";

export function registerExport(context: Context): void {
  addNoteCommand(context, {
    id: "export-tree",
    name: "Export this tree as HTML",
    icon: "file-output",
    run: (task) => exportToVault(context, { task }),
  });
  context.registry.addCommand({
    id: "export-period",
    name: "Export a period as HTML",
    icon: "calendar-range",
    callback: () => context.attempt(() => askForPeriod(context)),
  });
}

async function askForPeriod(context: Context): Promise<string | undefined> {
  const { shipped, tasks, zone } = await context.annals.model();
  const latest = shipped[0]?.note.facts.completedAt;
  if (!latest) return "No note in this vault has a completion date yet. Sync first.";
  const projects = [...new Set(tasks.map(projectOf))].sort(compareText);
  const save = async (scope: ExportScope): Promise<void> => {
    const answer = await exportToVault(context, scope);
    context.attempt(() => answer);
  };
  context.show(
    periodDialog(context.app, { period: dayIn(zone, latest).slice(0, 7), zone, projects, save }),
  );
  return undefined;
}

async function exportToVault(context: Context, scope: ExportScope): Promise<string> {
  const { annals } = context;
  const exported = await exportHtml(scope, await annals.model(), annals.ports);
  const path = await saveExport(context, exported.name, "html", exported.html);
  return [describeExport(exported, path), ...exported.problems.slice(0, 3)].join(" ");
}

/** An earlier export is never replaced: the new one gets a number. */
export async function saveExport(
  { app, vault, settings }: Context,
  name: string,
  extension: string,
  text: string,
): Promise<string> {
  const stem = [settings.current.folder, "_Exports", name].filter(Boolean).join("/");
  let path = `${stem}.${extension}`;
  for (let copy = 2; await app.vault.adapter.exists(path); copy++)
    path = `${stem} ${copy}.${extension}`;
  await vault.create(path, text);
  return path;
}
