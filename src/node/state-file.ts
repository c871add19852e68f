import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { hashOf } from "../values/hash";
import { newOwnedName } from "./owned-files";

/** Where this device keeps one thing about one vault: in the user's state folder, never in the vault. */
export function stateFile(vaultRoot: string, key: string): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const state = [XDG_STATE_HOME, LOCALAPPDATA].find(Boolean) ?? join(homedir(), ".local", "state");
  return join(state, "task-annals", hashOf(vaultRoot), hashOf(key));
}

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
