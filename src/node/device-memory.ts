import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { DeviceMemory } from "../sync/ports";
import { sweepFolder } from "./owned-files";
import { stateFile, writeStateFile } from "./state-file";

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
