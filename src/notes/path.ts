import { portableName } from "../markdown/file-name";
import { foldPath } from "../markdown/links";
import { shortIdOf } from "../tasks/identity";
import { maxNameBytes } from "./shape/path-pattern";

/** Hands out paths that no file has, on any file system, and that stay apart from each other. */
export class FreePaths {
  private readonly taken = new Set<string>();
  /** By folded path, each folder as it is already spelled. */
  private readonly folders = new Map<string, string>();

  /** What `base` has taken is taken here too, but what is claimed here leaves `base` as it is. */
  constructor(
    existing: Iterable<string>,
    private readonly base?: FreePaths,
  ) {
    for (const path of existing) this.take(path);
  }

  take(path: string): void {
    this.taken.add(foldPath(path));
    for (let slash = path.lastIndexOf("/"); slash > 0; slash = path.lastIndexOf("/", slash - 1)) {
      const folder = path.slice(0, slash + 1);
      if (this.spellingOf(folder) !== undefined) return;
      this.folders.set(foldPath(folder), folder);
    }
  }

  /** `parts` are from `pathParts`. */
  forTask(folder: string, parts: string[]): string {
    return this.claim([folder, ...parts.slice(0, -1)], parts.at(-1) ?? "");
  }

  forLedger(folder: string, source: string): string {
    return this.claim([folder, "_Sources"], portableName(source, maxNameBytes.folder));
  }

  /** `group` is the folder for pages of its kind. */
  forPage(folder: string, group: string, name: string): string {
    return this.claim([folder, group], portableName(name, maxNameBytes.title) || "Untitled");
  }

  private claim(folders: string[], name: string): string {
    let folder = "";
    for (const part of folders.join("/").split("/").filter(Boolean)) {
      folder = this.spellingOf(`${folder}${part}/`) ?? `${folder}${part}/`;
    }
    let path = `${folder}${name}.md`;
    for (let copy = 2; this.isTaken(foldPath(path)); copy++) path = `${folder}${name} ${copy}.md`;
    this.take(path);
    return path;
  }

  private isTaken(folded: string): boolean {
    return this.taken.has(folded) || this.base?.isTaken(folded) === true;
  }

  private spellingOf(folder: string): string | undefined {
    return this.base?.spellingOf(folder) ?? this.folders.get(foldPath(folder));
  }
}

export function nameEndingOf(id: string): string {
  return ` (${portableName(shortIdOf(id), maxNameBytes.id)})`;
}

/** The folder for new notes as a clean vault path. Throws when it could not be one. */
export function notesFolder(typed: string): string {
  const parts = typed.split(/[\\/]/).map((part) => part.trim().normalize("NFC"));
  const named = parts.filter((part) => part !== "" && part !== ".");
  const bad = named.find((part) => portableName(part, 200) !== part);
  if (bad === undefined) return named.join("/");
  throw new Error(
    `"${bad}" cannot be a folder for notes. Name a folder inside the vault that does not begin with a dot and has none of : * ? " < > | # ^ [ ] % $.`,
  );
}
