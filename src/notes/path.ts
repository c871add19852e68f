import { portableName } from "../markdown/file-name";
import { foldPath } from "../markdown/links";
import { shortIdOf } from "../tasks/identity";
import type { TaskFacts } from "../tasks/task";

/** Well under the 255 bytes of a name, to leave Windows room for the whole path. */
const maxBytes = { title: 100, id: 60, folder: 60 };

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

  /** `<folder>/<project>/<title> (<id>).md`. A task with no project goes under its source's name. */
  forTask(folder: string, source: string, facts: TaskFacts): string {
    const project =
      portableName(facts.project ?? "", maxBytes.folder) || portableName(source, maxBytes.folder);
    const title = portableName(facts.title, maxBytes.title) || "Untitled";
    return this.claim([folder, project], title + nameEndingOf(facts.id));
  }

  forLedger(folder: string, source: string): string {
    return this.claim([folder, "_Sources"], portableName(source, maxBytes.folder));
  }

  /** `group` is the folder for pages of its kind. */
  forPage(folder: string, group: string, name: string): string {
    return this.claim([folder, group], portableName(name, maxBytes.title) || "Untitled");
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
  return ` (${portableName(shortIdOf(id), maxBytes.id)})`;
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
