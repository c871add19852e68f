import { DateTime } from "luxon";
import type { TFile } from "obsidian";
import { listedAsOpen } from "../../audits/describe";
import { planAudit } from "../../audits/plan/plan";
import { count, messageOf } from "../../wording/phrases";
import type { Context } from "../context";
import { openNote } from "../notes/open-note";
import { fileAt, loadAudit, slugNameOf } from "./files";
import { askIfLinked } from "./linked-folder";
import { UnfinishedDialog, type Remedies } from "./unfinished-dialog";

/** `plan.md` beside a `questions.md`. Any other audit's plan has its name, as it may have neighbours. */
export async function writePlan(
  context: Context,
  file: TFile,
  remedies: Remedies,
  partial: boolean,
): Promise<string | undefined> {
  const { app, vault } = context;
  const audit = await loadAudit(context, file);
  const name = /^questions$/i.test(file.basename) ? "plan.md" : `${file.basename} plan.md`;
  const wanted = file.path.slice(0, -file.name.length) + name;
  const known = fileAt(app, wanted);
  const path = known?.path ?? wanted;
  const options = {
    source: file.name,
    name: slugNameOf(app, file),
    today: DateTime.now().toISODate(),
    partial,
  };

  let outcome = planAudit(audit, options);
  if (outcome.kind === "unfinished") {
    context.show(new UnfinishedDialog(app, outcome, remedies));
    return undefined;
  }
  await askIfLinked(context, path);
  let existing: string | undefined;
  try {
    if (!known) await vault.create(path, outcome.text);
    else {
      await vault.update(path, (text) => {
        const merged = planAudit(audit, { ...options, existing: (existing = text) });
        return merged.kind === "planned" ? (outcome = merged).text : text;
      });
    }
  } catch (error) {
    throw new Error(`"${path}" was not written. ${messageOf(error)}`, { cause: error });
  }
  await openNote(app, path);
  const { text, packages, open, keptEdits, problems } = outcome;
  return [
    `${text === existing ? "The plan is up to date" : `Wrote "${path}"`}: ${count(packages.length, "work package")}.`,
    open.length > 0 && listedAsOpen(open),
    audit.unread.length > 0 &&
      `${count(audit.unread.length, "line")} of the audit could not be read.`,
    keptEdits > 0 &&
      `The audit changed under ${count(keptEdits, "line")} that you had edited or removed. Your words stay.`,
    ...problems.map(({ line, message }) => `Line ${line}: ${message}`),
  ]
    .filter(Boolean)
    .join(" ");
}
