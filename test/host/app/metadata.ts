import type { CachedMetadata } from "obsidian";
import { fold, parentOf } from "./disk";
import { Events } from "./events";
import type { TAbstractFile, TFile } from "./files";
import { splitNote } from "./sections";
import type { Vault } from "./vault";

const lag = 80;
const wikilinks = /\[\[([^[\]|#\n]+)([^[\]\n]*)\]\]/g;

/** Lags every write. While it is cold, it knows nothing. */
export class MetadataCache extends Events {
  #texts = new WeakMap<TFile, string>();
  #parsed = new WeakMap<TFile, CachedMetadata>();
  #cold = true;

  constructor(private vault: Vault) {
    super();
    const later = (file: TFile) => {
      if (!this.#cold && file.extension === "md") setTimeout(() => this.#index(file, true), lag);
    };
    vault.on("create", later);
    vault.on("modify", later);
    vault.on("delete", (file) => this.trigger("deleted", file, this.getFileCache(file)));
  }

  /** `announce` is for files that the app had not seen in an earlier run. */
  warm(announce = false) {
    this.#cold = false;
    for (const file of this.vault.getMarkdownFiles()) this.#index(file, announce);
    this.trigger("resolved");
  }

  #index(file: TFile, announce: boolean) {
    const text = this.vault.disk.textOf(file.path)?.replace(/^\uFEFF/, "");
    if (text === undefined) return;
    this.#texts.set(file, text);
    this.#parsed.delete(file);
    if (!announce) return;
    this.trigger("changed", file, text, this.getFileCache(file));
    this.trigger("resolved");
  }

  getCache(path: string) {
    const file = this.vault.getFileByPath(path);
    return file && this.getFileCache(file);
  }

  getFileCache(file: TFile): CachedMetadata | null {
    const text = this.#texts.get(file);
    if (text === undefined) return null;
    if (!this.#parsed.has(file)) this.#parsed.set(file, metadataOf(text));
    return this.#parsed.get(file)!;
  }

  getFirstLinkpathDest(linkpath: string, sourcePath: string): TFile | null {
    if (!linkpath) return this.vault.getFileByPath(sourcePath);
    const files = this.vault.getFiles();
    const folder = parentOf(sourcePath).split("/").filter(Boolean);
    for (const part of linkpath.split("/")) {
      if (part === "..") folder.pop();
      else if (part !== ".") folder.push(part);
    }
    for (const ending of linkpath.includes(".") ? ["", ".md"] : [".md"]) {
      const wanted = fold(linkpath + ending);
      const found =
        files.find((file) => fold(file.path) === wanted) ??
        files.find((file) => fold(file.path) === fold(folder.join("/") + ending)) ??
        files.find((file) => fold(file.path).endsWith(`/${wanted}`));
      if (found) return found;
    }
    return null;
  }

  /** The shortest form that is unique, which is the app's default. */
  fileToLinktext(file: TFile) {
    const namesakes = this.vault.getFiles().filter((f) => fold(f.name) === fold(file.name));
    return (namesakes.length > 1 ? file.path : file.name).replace(/\.md$/, "");
  }
}

function metadataOf(text: string): CachedMetadata {
  const { frontmatter, sections, lines } = splitNote(text);
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length + 1);
  const place = (line: number, col: number) => ({ line, col, offset: starts[line] + col });
  const placed = sections.map(({ type, lineStart, lineEnd }) => ({
    type,
    position: { start: place(lineStart, 0), end: place(lineEnd, lines[lineEnd].length) },
  }));
  const headings = placed
    .filter(({ type }) => type === "heading")
    .map(({ position }) => {
      const [, marks, heading] = /^\s*(#*)\s*(.*)/.exec(lines[position.start.line])!;
      return { heading, level: marks.length || 1, position };
    });
  const frontmatterPosition = frontmatter && placed[0].position;
  const listItems = sections
    .filter(({ type }) => ["list", "blockquote", "callout"].includes(type))
    .flatMap(({ lineStart, lineEnd }) =>
      lines.slice(lineStart, lineEnd + 1).flatMap((line, at) => {
        const item = /^[\s>]*(?:[-*+]|\d+[.)]) +(?:\[(.)\] )?/u.exec(line);
        const position = {
          start: place(lineStart + at, 0),
          end: place(lineStart + at, line.length),
        };
        return item ? { task: item[1], parent: -1, position } : [];
      }),
    );
  return { frontmatter, frontmatterPosition, sections: placed, headings, listItems };
}

export class FileManager {
  constructor(
    private vault: Vault,
    private cache: MetadataCache,
  ) {}

  trashFile(file: TAbstractFile) {
    return this.vault.delete(file);
  }

  /** Rewrites the links to a file in every note, in the shortest form. */
  async renameFile(file: TAbstractFile, to: string) {
    const linking = this.vault.getMarkdownFiles().map((note) => {
      const names = [...this.vault.disk.textOf(note.path)!.matchAll(wikilinks)].map(([, n]) => n);
      const hit = (name: string) => this.cache.getFirstLinkpathDest(name, note.path) === file;
      return { note, targets: names.filter(hit) };
    });
    await this.vault.rename(file, to);
    for (const { note, targets } of linking.filter(({ targets }) => targets.length)) {
      await this.vault.process(note, (text) =>
        text.replace(wikilinks, (link, name, rest) =>
          targets.includes(name) ? `[[${this.cache.fileToLinktext(file as TFile)}${rest}]]` : link,
        ),
      );
    }
  }
}

export function parseLinktext(text: string) {
  const at = text.includes("#") ? text.indexOf("#") : text.length;
  return { path: text.slice(0, at), subpath: text.slice(at) };
}

export function getLinkpath(text: string) {
  return parseLinktext(text).path;
}
