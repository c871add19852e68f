import * as z from "zod";
import { oneLine } from "../../markdown/escape";
import { titleOf } from "../../notes/mentions";
import { gatherEvidence } from "../../oversight/evidence/evidence";
import { unescaped } from "../../oversight/evidence/texts";
import {
  readReflection,
  reflectionsFolder,
  saveReflection,
  sendReflection,
} from "../../oversight/reflections";
import type { TaskNote } from "../../sync/catalog";
import { forEachPaced, Turns } from "../../sync/paced";
import { annalsIdOf, splitAnnalsId } from "../../tasks/identity";
import type { Context } from "../context";
import { draftOn } from "../drafts";
import { auditedSources, notesOfKind } from "./reach";
import { ReflectionDialog } from "./reflection-dialog";
import { warningFor, type ListedReflection, type ReflectionActions } from "./reflections-panel";

/** `subject` names what it is about when that has no note. */
export function writeReflection(
  context: Context,
  note?: TaskNote,
  subject?: { id: string; title: string },
): void {
  const { app, annals, device, settings, vault } = context;
  const ports = { vault, clock: context.ports.clock };
  const id = note && annalsIdOf(note.source, note.id);
  const dialog = new ReflectionDialog(app, {
    about: note?.facts ? titleOf(note.facts) : subject?.title,
    hasTrail: note?.facts !== undefined,
    warning: warningFor(reflectionsFolder(settings.current.folder)),
    unsaved: draftOn(device, `reflection:${id ?? subject?.id ?? ""}`, z.string()),
    async save(text) {
      const evidence = note?.facts && (await gatherEvidence(note, await annals.notes(), ports));
      const title = evidence ? undefined : subject?.title;
      const reflection = { text, origin: "typed", title, by: device.author, evidence } as const;
      await saveReflection(reflection, settings.current.folder, ports);
      context.attempt(() => "Reflection saved.");
    },
  });
  context.show(dialog);
}

export function reflectionActions(context: Context): Omit<ReflectionActions, "rendering"> {
  const ports = { vault: context.vault, clock: context.ports.clock };
  const folder = (): string => reflectionsFolder(context.settings.current.folder);
  // The note records a send only once it is done, so a second must wait for that.
  const sending = new Turns();
  return {
    folder,
    list: () => listReflections(context, folder()),
    write: () => writeReflection(context),
    send: (path, name) =>
      sending.take(async () => {
        context.listeners.refuseWhenBrowsing();
        const journal = auditedSources(context).find((source) => source.name === name);
        if (!journal) throw new Error(`"${name}" cannot be reached. See "Show sync status".`);
        const isNew = await sendReflection(path, journal, ports);
        return `${isNew ? "Sent" : "Already sent"} to the auditor's journal at ${name}.`;
      }),
  };
}

async function listReflections(context: Context, folder: string): Promise<ListedReflection[]> {
  const sources = auditedSources(context).map(({ name }) => name);
  const files = notesOfKind(context, folder, "annals_reflection").sort(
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
