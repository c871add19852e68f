import { summarizeNote, type NoteSummary } from "../../src/notes/summary";
import type { Files } from "./git";

/** What one step did to a device's files. */
export interface Change {
  before: Files;
  after: Files;
  /** The files came from the other device, whose own steps were checked there. */
  isPull: boolean;
  /** The tracker gave a bad answer. */
  isFault: boolean;
}

const known = new Map<string, NoteSummary | undefined>();

/** The task notes among some files, by path. Most files outlast many steps, and are read once. */
export function notesIn(files: Files) {
  if (known.size > 2000) known.clear();
  const notes = new Map<string, NoteSummary & { text: string }>();
  for (const [path, text] of files) {
    if (!known.has(text)) known.set(text, summarizeNote(text));
    const note = known.get(text);
    if (note && !path.startsWith("Templates/")) notes.set(path, { ...note, text });
  }
  return notes;
}
