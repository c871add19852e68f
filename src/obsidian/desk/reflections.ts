import * as z from "zod/mini";
import { reflect } from "../../app/desk";
import { allWork } from "../../app/open-work";
import { oneLine, unescaped } from "../../markdown/escape";
import { titleOf } from "../../notes/mentions";
import { gatherEvidence } from "../../oversight/evidence/evidence";
import { readReflection, reflectionsFolder, sendReflection } from "../../oversight/reflections";
import { forEachPaced } from "../../pacing/paced";
import { Turns } from "../../pacing/turns";
import { annalsIdOf, splitAnnalsId } from "../../tasks/identity";
import type { TaskNote } from "../../vault/catalog";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { auditedSources, notesOfKind } from "./reach";
import { ReflectionDialog } from "./reflection-dialog";
import { warningFor, type ListedReflection, type ReflectionActions } from "./reflections-panel";

export interface Subject {
  note?: TaskNote;
  /** Names what it is about when no task is known. */
  alert?: { id: string; title: string };
}

export function writeReflection(context: Context, { note, alert }: Subject = {}): void {
  const { app, annals, device, settings } = context;
  const id = note && annalsIdOf(note.source, note.id);
  const about = note?.facts ? titleOf(note.facts) : alert?.title;
  const dialog = new ReflectionDialog(app, {
    about,
    hasTrail: note?.facts !== undefined,
    warning: warningFor(reflectionsFolder(settings.current.folder)),
    unsaved: draftOn(device, `reflection:${id ?? alert?.id ?? ""}`, z.string()),
    async save(text) {
      const { model } = await allWork(annals);
      // The task may have got a note, or lost it, while the dialog was open.
      const task = note && model.find(note.source, note.id);
      const evidence = task && (await gatherEvidence(task, model, annals.ports));
      const title = evidence ? undefined : about;
      const reflection = { text, origin: "typed", title, by: device.author, evidence } as const;
      await reflect(annals, reflection);
      context.attempt(() => "Reflection saved.");
    },
  });
  context.show(dialog);
}

export function reflectionActions(
  context: Context,
): Omit<ReflectionActions, "rendering" | "write"> {
  const folder = (): string => reflectionsFolder(context.settings.current.folder);
  // The note records a send only once it is done, so a second must wait for that.
  const sending = new Turns();
  return {
    folder,
    list: () => listReflections(context, folder()),

    send: (path, name) =>
      sending.take(async () => {
        context.listeners.refuseWhenBrowsing();
        const journal = auditedSources(context).find((source) => source.name === name);
        if (!journal) throw new Error(`"${name}" cannot be reached. See "Show sync status".`);
        const isNew = await sendReflection(path, journal, context.annals.ports);
        return `${isNew ? "Sent" : "Already sent"} to the auditor's journal at ${name}.`;
      }),
  };
}

async function listReflections(context: Context, folder: string): Promise<ListedReflection[]> {
  const sources = auditedSources(context).map(({ name }) => name);
  const files = (await notesOfKind(context, folder, "annals_reflection")).sort(
    (a, b) =>
      b.basename.slice(0, 10).localeCompare(a.basename.slice(0, 10)) || b.stat.ctime - a.stat.ctime,
  );
  const listed: (ListedReflection | undefined)[] = [];
  await forEachPaced(files.entries(), context.ports, async ([place, { path, basename }]) => {
    const found = readReflection(await context.vault.read(path).catch(() => ""));
    const own = splitAnnalsId(found?.task ?? "")?.source;
    listed[place] = found && {
      path,
      title: found.title ?? basename,
      day: /^\d{4}-\d\d-\d\d/.exec(basename)?.[0],
      words: oneLine(unescaped(found.words)),
      isSent: found.isSent,
      journals: sources.filter((name) => name === (own ?? name)),
    };
  });
  return listed.filter((reflection) => reflection !== undefined);
}
