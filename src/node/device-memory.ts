import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { DeviceMemory } from "../vault/ports";
import { newOwnedName, sweepFolder } from "./owned-files";
import { stateFile } from "./state-file";

/** Replaces the file whole or not at all. It is the user's alone, and a power cut may lose it. */
export function writeStateFile(file: string, pieces: Iterable<string>): void {
  mkdirSync(dirname(file), { recursive: true });
  const temporary = join(dirname(file), newOwnedName("tmp"));
  const handle = openSync(temporary, "wx", 0o600);
  try {
    try {
      for (const piece of pieces) writeFileSync(handle, piece);
    } finally {
      closeSync(handle);
    }
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** One small file for each value. */
export function deviceMemory(vaultRoot: string): DeviceMemory {
  const fileFor = (key: string): string => stateFile(vaultRoot, key);
  sweepFolder(dirname(fileFor("")));
  const unsaved = new Map<string, string>();
  return {
    get(key) {
      try {
        return unsaved.get(key) ?? readFileSync(fileFor(key), "utf8");
      } catch {
        return undefined;
      }
    },
    set(key, value) {
      try {
        writeStateFile(fileFor(key), [value]);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}
