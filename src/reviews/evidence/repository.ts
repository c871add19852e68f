export type RepositoryFile =
  | { kind: "text"; text: string }
  | { kind: "missing" | "outside" }
  | { kind: "unreadable"; reason: string };

/** Read-only access to one folder of code. Paths are relative to it, with forward slashes. */
export interface Repository {
  /** Where it lies on this device, with forward slashes. */
  root: string;
  /** The full id of a commit, when the repository has it. */
  findCommit(name: string): Promise<string | undefined>;
  /** Without the files that git ignores. Without a commit, the files as they are now. */
  files(commit?: string): Promise<string[]>;
  /** Follows a symbolic link only while it stays inside. */
  read(path: string, commit?: string): Promise<RepositoryFile>;
}

/** A relative path without `.` and `..`, or undefined when it leads out. */
export function pathInside(path: string): string | undefined {
  if (isAbsolute(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (part !== ".." && part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

export function isAbsolute(path: string): boolean {
  return /^(?:[\\/]|~[\\/]|[a-z]:|file:)/i.test(path);
}

/** Where a folder on this device lies in the repository, if it does. */
export function folderWithin(
  { root }: Pick<Repository, "root">,
  folder: string,
): string | undefined {
  const path = `${folder.replaceAll("\\", "/")}/`;
  return path.startsWith(`${root}/`) ? pathInside(`./${path.slice(root.length)}`) : undefined;
}
