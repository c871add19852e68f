import { closeSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import type { NoteIndex } from "../sync/ports";
import { hashOf } from "../tasks/hash";

/** Fewer notes are read about as quickly as their index would be. */
const worthKeepingFrom = 500;

/**
 * The command's index: one file with a line for each note, which `flush` writes whole. A line
 * that is torn or garbled fails its checksum, and that note is read again.
 */
export function fileIndex(file: string): NoteIndex & { flush: () => void } {
  const entries = new Map<string, unknown>();
  let isChanged = false;
  return {
    load() {
      for (const line of linesIn(file)) {
        const json = line.slice(line.indexOf(" ") + 1);
        if (line.startsWith(`${hashOf(json)} `))
          entries.set(...(JSON.parse(json) as [string, unknown]));
      }
      return Promise.resolve(entries);
    },
    save(changes) {
      for (const [path, entry] of changes) {
        if (entry === undefined) entries.delete(path);
        else entries.set(path, entry);
      }
      isChanged = true;
      return Promise.resolve();
    },
    flush() {
      if (!isChanged || entries.size < worthKeepingFrom) return;
      const temporary = `${file}.tmp`;
      try {
        mkdirSync(dirname(file), { recursive: true });
        // It quotes the notes, so it is the user's alone.
        const handle = openSync(temporary, "w", 0o600);
        for (const entry of entries) {
          const json = JSON.stringify(entry);
          writeSync(handle, `${hashOf(json)} ${json}\n`);
        }
        closeSync(handle);
        renameSync(temporary, file);
      } catch {
        // Without an index, the next run reads the notes.
      }
    },
  };
}

function linesIn(file: string): string[] {
  try {
    return readFileSync(file, "utf8").split("\n");
  } catch {
    return [];
  }
}
