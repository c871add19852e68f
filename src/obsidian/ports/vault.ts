import { EditorView } from "@codemirror/view";
import { MarkdownView, normalizePath, type App, type TFile } from "obsidian";
import { saveTakesMs, type Vault, type VaultChanges, type VaultFile } from "../../vault/ports";
import { hasNode } from "./desktop";
import { Listing, type ListingSurroundings } from "./listing";
import { smallestEdits } from "./smallest-edits";
import type { Typing } from "./typing";

const rereadMs = 25;

export interface VaultSurroundings extends ListingSurroundings {
  typing: Pick<Typing, "mayBeUnsaved">;
}

export class ObsidianVault implements Vault {
  readonly changed: Listing["changed"];
  private readonly listing: Listing;

  constructor(
    private readonly app: App,
    private readonly around: VaultSurroundings,
  ) {
    this.listing = new Listing(app, around);
    this.changed = this.listing.changed;
  }

  list(): Promise<VaultFile[]> {
    return this.listing.all();
  }

  changes(): Promise<VaultChanges | undefined> {
    return this.listing.changes();
  }

  async read(path: string): Promise<string> {
    const file = this.fileAt(path);
    const onDisk = await this.readSaved(file);
    return this.viewHolding(file, onDisk)?.editor.getValue() ?? onDisk;
  }

  async create(path: string, text: string): Promise<void> {
    await explained(this.makeFolder(path.slice(0, Math.max(0, path.lastIndexOf("/")))));
    await explained(this.app.vault.create(path, text));
  }

  async update(path: string, change: (text: string) => string): Promise<void> {
    const file = this.fileAt(path);
    const onDisk = await this.readSaved(file);
    const view = this.viewHolding(file, onDisk);
    if (view) {
      // A write behind the editor would bring a merge notice and move the caret.
      if (edit(view, change)) await explained(view.save());
    } else if (change(onDisk) !== onDisk) {
      const changeWhole = (text: string): string => {
        if (text === "" && onDisk !== "")
          throw new Error("Another program is saving it. Try again.");
        return change(text);
      };
      await explained(this.app.vault.process(file, changeWhole));
    }
  }

  /** Taken for empty, a note in mid-save would be nobody's, and its task would get a second. */
  private async readSaved(file: TFile): Promise<string> {
    const { clock, signal } = this.around;
    for (let waitedMs = 0; ; waitedMs += rereadMs) {
      const text = await explained(this.app.vault.read(file));
      const isLongEmpty = file.stat.size === 0 && clock.now() - file.stat.mtime > saveTakesMs;
      if (text !== "" || isLongEmpty || waitedMs >= saveTakesMs) return text;
      await clock.sleep(rereadMs, signal);
    }
  }

  /** An editor that differs from the disk with no recent change is behind it, or still loading. */
  private viewHolding(file: TFile, onDisk: string): MarkdownView | undefined {
    const views = this.app.workspace
      .getLeavesOfType("markdown")
      .flatMap(({ view }) => (view instanceof MarkdownView && view.file === file ? [view] : []))
      .filter((view) => view.getMode() === "source");
    const view = views.find(({ editor }) => editor.hasFocus()) ?? views[0];
    const isCurrent =
      this.around.typing.mayBeUnsaved(file.path) ||
      view?.editor.getValue() === onDisk.replace(/\r\n?/g, "\n");
    return isCurrent ? view : undefined;
  }

  private async makeFolder(path: string): Promise<void> {
    const { vault } = this.app;
    if (!path || vault.getFolderByPath(path)) return;
    try {
      await vault.createFolder(path);
    } catch (error) {
      // Another note has just made it, or it exists in another letter case.
      if ((await vault.adapter.stat(path))?.type !== "folder") throw error;
    }
  }

  private fileAt(path: string): TFile {
    const { vault } = this.app;
    const file = vault.getFileByPath(path) ?? vault.getFileByPath(normalizePath(path));
    if (!file) throw new Error(`"${path}" has been moved or deleted. Try again.`);
    return file;
  }
}

/** Gives whether anything changed. */
function edit({ editor, contentEl }: MarkdownView, change: (text: string) => string): boolean {
  const before = editor.getValue();
  const edits = smallestEdits(before, change(before));
  if (edits.length === 0) return false;
  // Live Preview filters out changes to the properties, unless they come past its filters.
  const codeMirror = EditorView.findFromDOM(contentEl);
  if (codeMirror?.state.doc.toString() === before)
    codeMirror.dispatch({ changes: edits, filter: false });
  else {
    const changes = edits.map(({ from, to, insert }) => ({
      from: editor.offsetToPos(from),
      to: editor.offsetToPos(to),
      text: insert,
    }));
    editor.transaction({ changes });
  }
  return true;
}

async function explained<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    // A phone's errors may have a code too, but it has no Node to explain them with.
    if (!(hasNode() && error instanceof Error && "code" in error)) throw error;
    const { explainFileError } = await import("../../node/file-errors");
    throw new Error(explainFileError(error), { cause: error });
  }
}
