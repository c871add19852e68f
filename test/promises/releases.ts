import { cpSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { vi } from "vitest";
import { parse } from "yaml";
import { stateFile } from "../../src/node/state-file";
import { SampleApi } from "../../src/sources/sample/api";
import { scratchFolder } from "../support/command";

const stored = join(import.meta.dirname, "stored");

/** One release's folder. Tests only read it. */
export class Release {
  constructor(readonly folder: string) {}

  /** Reads JSON too. */
  read(file: string) {
    return parse(readFileSync(join(this.folder, file), "utf8"));
  }

  /** The tracker as it was at the vault's last sync. */
  tracker() {
    return new SampleApi(this.read("tracker.json"));
  }

  /** A copy of the vault, on a device that has the command's state files or lacks them. */
  unpack({ withState = true } = {}) {
    const vault = realpathSync(scratchFolder());
    vi.stubEnv("XDG_STATE_HOME", scratchFolder());
    cpSync(join(this.folder, "vault"), vault, { recursive: true });
    if (withState) cpSync(join(this.folder, "state"), stateFolderOf(vault), { recursive: true });
    return vault;
  }
}

export const stateFolderOf = (vault: string) => dirname(stateFile(vault, ""));

export const releases = () =>
  readdirSync(stored)
    .filter((name) => !name.startsWith("."))
    .map((version) => ({ version, release: new Release(join(stored, version)) }));
