import * as z from "zod/mini";
import { scanLines, type ScannedLine } from "../../markdown/scan";
import type { NoteFolder, NoteSigns } from "../../tasks/note-folder";
import type { TaskPlace } from "../../tasks/task";
import { parseJson } from "../../values/json";
import { compareText } from "../../values/order";
import { checked } from "../../values/schemas";
import { readStopped, SourceError, type Reading, type Source, type SourcePorts } from "../source";
import { steadySource } from "../steady-source";
import { nameFrom, stampOf, typedPath } from "./watched-file";

export type SourceNote = Pick<TaskPlace, "path" | "isOutside">;

/** A tracker that is kept in a vault's notes, by the settings of another plugin. */
export interface NoteTracker<Settings, Row> {
  /** The plugin's id and name. */
  plugin: [id: string, name: string];
  /** It is given `{}` where that plugin has no settings. */
  settings: z.ZodMiniType<Settings>;
  wants(signs: NoteSigns, settings: Settings): boolean;
  extract(text: string, note: SourceNote, settings: Settings): Row | undefined;
  join(rows: ReadonlyMap<string, Row>, settings: Settings): Omit<Reading, "incomplete">;
}

const factsStart = "<!-- annals:facts ";
const maxSettingsBytes = 50 * 2 ** 20;
/** What Syncthing, Dropbox, Nextcloud and Obsidian Sync make of a note that was edited twice. */
const conflictCopy = /\.sync-conflict-\d|conflicted copy/i;

export function noteSource<Settings, Row>(
  where: string,
  { files, notes }: SourcePorts,
  tracker: NoteTracker<Settings, Row>,
): Source {
  if (!where.trim()) throw new SourceError('Give the folder of the notes, or "." for all of them.');
  const given = typedPath(where, "folder");
  let folder: NoteFolder | undefined;
  let settings: { stamp: string; value: Settings } | undefined;
  let last: { rows: unknown; incomplete?: string } | undefined;

  return steadySource({
    subject: `The folder "${given}"`,
    async read(request) {
      if (!notes || !(await files.stat(given)))
        throw new SourceError(`There is no folder at "${given}". Check the path.`);
      const { configFolder, isOwnVault } = (folder ??= notes(given));
      const path = `${configFolder}/plugins/${tracker.plugin[0]}/data.json`;
      const status = configFolder === undefined ? undefined : await files.stat(path);
      const stamp = stampOf(path, status);
      if (settings?.stamp !== stamp) {
        const isSound = !status || status.size <= maxSettingsBytes;
        const json = isSound && parseJson((status && (await files.readText(path)).trim()) || "{}");
        const { data: value } = checked(tracker.settings, json);
        if (value === undefined)
          throw new SourceError(
            `"${path}" cannot be read as the settings of ${tracker.plugin[1]}. Open that plugin's settings and change one, which writes the file anew.`,
          );
        settings = { stamp, value };
      }
      const { value } = settings;
      const { rows, unreadable } = await folder.read(
        {
          name: tracker.plugin[0],
          version: JSON.stringify(value),
          wants: (signs) => tracker.wants(signs, value),
          extract: (text, path) =>
            conflictCopy.test(path)
              ? undefined
              : tracker.extract(text, { path, isOutside: !isOwnVault || undefined }, value),
        },
        request,
      );
      if (request.signal?.aborted) throw readStopped();
      const [first] = [...unreadable].sort(([a], [b]) => compareText(a, b));
      const incomplete = first && `"${first[0]}" could not be read. ${first[1]}`;
      if (last?.rows === rows && last.incomplete === incomplete) return undefined;
      const reading = { ...tracker.join(rows, value), incomplete };
      last = { rows, incomplete };
      return reading;
    },
  });
}

/** Whether we wrote a note: a task's, a ledger, a page, a report or a sweep. */
export function isOurNote(text: string): boolean {
  const isFacts = ({ text: line, kind }: ScannedLine): boolean =>
    kind !== "code" && line.startsWith(factsStart);
  return (
    /^["']?annals_(?:id|source|page|report|sweep|reflection)["']? *:/m.test(headOf(text)) ||
    (text.includes(factsStart) && [...scanLines(text)].some(isFacts))
  );
}

/** Its properties as they are written, without the line that closes them. */
export function headOf(text: string): string {
  return /^---[ \t]*\n/.test(text) ? text.slice(0, text.indexOf("\n---") + 1) : "";
}

export function nameOfNote(path: string): string {
  return path.slice(nameFrom(path)).replace(/\.md$/i, "");
}
