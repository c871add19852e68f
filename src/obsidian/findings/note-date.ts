import { moment, type App, type TFile } from "obsidian";
import type { Context } from "../context";
import { dailyNotesOf } from "../shape/daily-notes";

const dayOrWeek = /(?:^|\D)(\d{4}-(?:\d\d-\d\d|W\d\d))(?!\d)/i;

/** A new note is renamed, and gets its properties, after its template's block is drawn. */
export function watchDateOf(
  { app, vault }: Pick<Context, "app" | "vault">,
  path: string,
  listener: (date: string | undefined) => void,
): () => void {
  const file = app.vault.getFileByPath(path);
  const look = (): void => (file ? void dateOfNote(app, file).then(listener) : listener(undefined));
  look();
  return vault.changed.listen((event) => event.file === file && look());
}

/**
 * The day (`2026-03-14`) or the week (`2026-W11`) that a note is for: by the vault's format for
 * daily notes, or else as its name or its `date` property spells it.
 */
async function dateOfNote(app: App, file: TFile): Promise<string | undefined> {
  const { format } = await dailyNotesOf(app.vault);
  // A format may hold folders, as in "YYYY/MM/DD".
  const parts = file.path.replace(/\.md$/i, "").split("/");
  const name = format && parts.slice(-format.split("/").length).join("/");
  const daily = name ? moment.utc(name, format, true) : undefined;
  if (daily?.isValid()) return daily.locale("en").format("YYYY-MM-DD");
  const property: unknown = app.metadataCache.getFileCache(file)?.frontmatter?.date;
  const found = dayOrWeek.exec(file.basename) ?? dayOrWeek.exec(String(property));
  return found?.[1]?.toUpperCase();
}
