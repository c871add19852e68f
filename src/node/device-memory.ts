import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { DeviceMemory } from "../sync/ports";
import { hashOf } from "../tasks/hash";

/** Where this device keeps one thing about one vault: in the user's state folder, never in the vault. */
export function stateFile(vaultRoot: string, key: string): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const state = [XDG_STATE_HOME, LOCALAPPDATA].find(Boolean) ?? join(homedir(), ".local", "state");
  return join(state, "task-annals", hashOf(vaultRoot), hashOf(key));
}

/** One small file for each value. */
export function deviceMemory(vaultRoot: string): DeviceMemory {
  const fileFor = (key: string): string => stateFile(vaultRoot, key);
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
        mkdirSync(dirname(fileFor(key)), { recursive: true });
        writeFileSync(fileFor(key), value, { mode: 0o600 });
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}
