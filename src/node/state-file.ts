import { homedir } from "node:os";
import { join } from "node:path";
import { hashOf } from "../values/hash";

/** Where this device keeps one thing about one vault: in the user's state folder, never in the vault. */
export function stateFile(vaultRoot: string, key: string): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const state = [XDG_STATE_HOME, LOCALAPPDATA].find(Boolean) ?? join(homedir(), ".local", "state");
  return join(state, "task-annals", hashOf(vaultRoot), hashOf(key));
}
