import { forEachInSlices } from "../pacing/slices";
import { Turns } from "../pacing/turns";
import type { AnnalsPorts, VaultChanges, VaultFile } from "./ports";

export interface Follower {
  /** The paths that may have changed since it last took them. Undefined stands for all. */
  touched: Set<string> | undefined;
  cameOrWent?(path: string, isThere: boolean): void;
}

/** Knows which files the vault has, and tells each table which of them to look at again. */
export class VaultReader {
  readonly files = new Map<string, VaultFile>();
  readonly followers: Follower[] = [];
  hasClosedFolder = false;
  private readonly turns = new Turns();
  /** Until a listing has been taken in whole, the vault's word on what changed is not enough. */
  private isWhole = false;

  constructor(readonly ports: Pick<AnnalsPorts, "vault" | "clock" | "index">) {}

  /** Where the vault can tell what has changed, only a thorough look lists every file. */
  look(thorough: boolean): Promise<void> {
    return this.turns.take(async () => {
      const isEnough = this.isWhole && !thorough;
      this.isWhole = false;
      const told = await this.ports.vault.changes?.();
      const { changed, gone } = told && isEnough ? told : await this.listed();
      for (const path of gone) this.take(path, undefined);
      await forEachInSlices(changed, this.ports.clock, (file) => this.take(file.path, file));
      if (!told || !isEnough) for (const follower of this.followers) follower.touched = undefined;
      this.isWhole = true;
    });
  }

  /** For a file that we have just written, which the next look confirms. */
  add(path: string): void {
    if (!this.files.has(path)) this.take(path, { path, stamp: "" });
  }

  private async listed(): Promise<VaultChanges> {
    // A note that a sync creates during the listing must not count as gone.
    const gone = new Set(this.files.keys());
    const changed = await this.ports.vault.list();
    await forEachInSlices(changed, this.ports.clock, ({ path }) => gone.delete(path));
    this.hasClosedFolder = changed.some(({ path }) => path.endsWith("/"));
    return { changed, gone: [...gone] };
  }

  private take(path: string, file: VaultFile | undefined): void {
    const wasThere = this.files.has(path);
    if (file) this.files.set(path, file);
    else this.files.delete(path);
    for (const follower of this.followers) {
      follower.touched?.add(path);
      if (wasThere === !file) follower.cameOrWent?.(path, !wasThere);
    }
  }
}
