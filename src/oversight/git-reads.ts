/** What the auditor may ask of a git repository. Each gives git's own text, and changes nothing. */
export interface GitReads {
  status(): Promise<string>;
  /** Newest first, from `revision` or the present commit. */
  log(options: { revision?: string; path?: string; limit: number }): Promise<string>;
  /** Without `to`, up to the files as they are now. `from` is the present commit unless given. */
  diff(options: { from?: string; to?: string; path?: string; summary?: boolean }): Promise<string>;
  branches(): Promise<string>;
}
