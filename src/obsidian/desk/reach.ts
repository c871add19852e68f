import type { TFile } from "obsidian";
import { filterInSlices } from "../../pacing/slices";
import type { AuditorVerbs } from "../../sources/auditor";
import type { Connection } from "../../sync/connection";
import type { Context } from "../context";

/** The sources that this device may ask, and that have the auditor's verbs. It makes no request. */
export function auditedSources({ annals }: Context): (Connection & { auditor: AuditorVerbs })[] {
  return annals.setup.sources().flatMap(({ open }) => {
    try {
      const connection = open();
      const { auditor } = connection.source;
      return auditor ? [{ ...connection, auditor }] : [];
    } catch {
      // The sync status says why a source cannot be opened.
      return [];
    }
  });
}

/** The notes in a folder, and any that were moved out of it but still have the property. */
export function notesOfKind(
  { app, ports }: Context,
  folder: string,
  property: string,
): Promise<TFile[]> {
  return filterInSlices(
    app.vault.getMarkdownFiles(),
    ports.clock,
    (file) =>
      file.path.startsWith(`${folder}/`) ||
      property in (app.metadataCache.getFileCache(file)?.frontmatter ?? {}),
  );
}
