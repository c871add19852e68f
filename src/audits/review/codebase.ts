export interface Skipped {
  path: string;
  reason: string;
}

/** A folder of code. Paths are relative to it, with forward slashes. */
export interface Codebase {
  /** In order of path. Ignored files and links are among the skipped; a folder ends in a slash. */
  list(): Promise<{ files: { path: string; size: number }[]; skipped: Skipped[] }>;
  /** Undefined for a file that is not text. Rejects for one outside the folder. */
  read(path: string): Promise<string | undefined>;
}

export const maxFileSize = 500_000;

/** The catalogue may lie in the folder that it is about. */
export function without(codebase: Codebase, own: string): Codebase {
  return {
    ...codebase,
    async list() {
      const { files, skipped } = await codebase.list();
      return { files: files.filter(({ path }) => path !== own), skipped };
    },
  };
}
