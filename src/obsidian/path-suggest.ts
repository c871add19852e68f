import { AbstractInputSuggest, TFolder, type App, type TAbstractFile } from "obsidian";
import type { SourceFiles } from "../sources/source";
import { compareText } from "../values/order";

export type PathKind = "folders" | "notes" | "files and folders";

const most = 50;
/** The app lists neither dot folders nor what lies outside the vault. */
const beyondTheVault = /^(?:[\\/~]|[a-z]:[\\/])|(?:^|[\\/])\./i;

const isOfKind: Record<PathKind, (file: TAbstractFile) => boolean> = {
  folders: (file) => file instanceof TFolder,
  notes: (file) => !(file instanceof TFolder) && file.path.endsWith(".md"),
  "files and folders": () => true,
};

/**
 * Suggests the vault's paths in a field. A choice reaches its listeners as if it had been typed.
 * Given `files`, a path such as `~/code/sh` or `.beads/` is completed from the disk.
 */
export function suggestPaths(
  app: App,
  field: HTMLInputElement,
  kind: PathKind,
  files?: SourceFiles,
): void {
  new (class extends AbstractInputSuggest<string> {
    protected async getSuggestions(query: string): Promise<string[]> {
      const typed = query.trim();
      const paths =
        files && beyondTheVault.test(typed)
          ? await onDisk(files, typed, kind).catch(() => [])
          : inVault(app, typed, kind);
      // Enter must keep a whole path, and not take a longer one in its place.
      return paths.includes(typed) ? [] : paths;
    }

    renderSuggestion(path: string, el: HTMLElement): void {
      el.setText(path);
    }

    override selectSuggestion(path: string): void {
      this.setValue(path);
      for (const type of ["input", "change"]) field.trigger(type);
      this.close();
    }
  })(app, field);
}

/** Those that begin with the text come first, and among them the shortest. */
function inVault({ vault }: App, typed: string, kind: PathKind): string[] {
  const wanted = typed.normalize().toLowerCase();
  return vault
    .getAllLoadedFiles()
    .filter((file) => file.parent && isOfKind[kind](file))
    .map(({ path }) => ({ path, at: path.toLowerCase().indexOf(wanted) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => Math.sign(a.at) - Math.sign(b.at) || a.path.length - b.path.length)
    .slice(0, most)
    .map(({ path }) => path);
}

async function onDisk(files: SourceFiles, typed: string, kind: PathKind): Promise<string[]> {
  const cut = Math.max(typed.lastIndexOf("/"), typed.lastIndexOf("\\")) + 1;
  const [folder, start] = [typed.slice(0, cut), typed.slice(cut).toLowerCase()];
  const paths = (await files.list(folder || "."))
    .filter((name) => name.toLowerCase().startsWith(start) && (start || !name.startsWith(".")))
    .sort(compareText)
    .slice(0, most)
    .map((name) => folder + name);
  if (kind !== "folders") return paths;
  const stats = await Promise.all(paths.map((path) => files.stat(path).catch(() => undefined)));
  return paths.filter((_path, at) => stats[at]?.isFolder);
}
