import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { DeviceMemory } from "../sync/ports";
import { hashOf } from "../tasks/hash";

/** One small file for each value, in the user's state folder. */
export function deviceMemory(vaultRoot: string): DeviceMemory {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const state = [XDG_STATE_HOME, LOCALAPPDATA].find(Boolean) ?? join(homedir(), ".local", "state");
  const folder = join(state, "task-annals");
  const fileFor = (key: string): string => join(folder, hashOf(`${vaultRoot}\n${key}`));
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
        mkdirSync(folder, { recursive: true });
        writeFileSync(fileFor(key), value);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}
