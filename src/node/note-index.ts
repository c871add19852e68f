import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { quickHashOf } from "../values/hash";
import type { StoredTable } from "../vault/ports";
import { writeStateFile } from "./device-memory";
import { quietly } from "./file-errors";
import { stateFile } from "./state-file";

const pieceSize = 50_000;

/**
 * The command's index: one file with a line for each note, which `flush` writes whole. A line
 * that is torn or garbled fails its checksum, and that note is read again.
 */
export function fileIndex(file: string): StoredTable & { flush: () => void } {
  const entries = new Map<string, unknown>();
  let isChanged = false;
  return {
    load() {
      for (const line of linesIn(file)) {
        const json = line.slice(line.indexOf(" ") + 1);
        if (line.startsWith(`${quickHashOf(json)} `))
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
      if (!isChanged) return;
      try {
        writeStateFile(file, linesFor(entries));
      } catch {
        // Without an index, the next run reads the notes.
      }
    },
  };
}

/** One of a vault's tables, which is written as the process ends. */
export function storedIn(vaultRoot: string, key: string): StoredTable {
  const index = fileIndex(stateFile(vaultRoot, key));
  process.once("exit", index.flush);
  return index;
}

/** Many lines at a time, as each piece costs a write. */
function* linesFor(entries: Map<string, unknown>): Generator<string> {
  let piece = "";
  for (const entry of entries) {
    const json = JSON.stringify(entry);
    piece += `${quickHashOf(json)} ${json}\n`;
    if (piece.length < pieceSize) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

/** A piece at a time, as a large index would take as much memory again. */
function* linesIn(file: string): Generator<string> {
  const handle = quietly(() => openSync(file, "r"));
  if (handle === undefined) return;
  const [bytes, decoder] = [Buffer.alloc(pieceSize), new StringDecoder()];
  try {
    for (let rest = "", size; (size = quietly(() => readSync(handle, bytes)));) {
      const [first = "", ...others] = decoder.write(bytes.subarray(0, size)).split("\n");
      const lines = [rest + first, ...others];
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } finally {
    closeSync(handle);
  }
}
