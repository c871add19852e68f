import type { Generated } from "../../notes/markers";
import { FreePaths } from "../../notes/path";
import type { Clock } from "../../pacing/clock";
import { forEachPaced } from "../../pacing/paced";
import { Turns } from "../../pacing/turns";
import type { TaskNote } from "../../sync/catalog/catalog";
import type { Vault, VaultFile } from "../../sync/ports";
import type { SyncItem } from "../../sync/report";
import { groupByEach } from "../../values/groups";
import { compareText } from "../../values/order";
import { messageOf } from "../../wording/phrases";
import { Work } from "../work";
import { baseFiles } from "./bases";
import { mergePage, newPage, type PageMerge } from "./merge-page";
import { pageFolders, pageIdIn, pageIdOf, PageLinks, type Page } from "./page";
import { personPages } from "./person-page";
import { projectPages } from "./project-page";
import { pagesReportOf, type PagesReport } from "./report";
import { weekPages } from "./week-page";

export interface PagesRequest {
  /** Where new pages go. */
  folder: string;
  /** Also brings back a ready base that has been deleted. The first pages always come with them. */
  restoreBases?: boolean;
  signal?: AbortSignal;
}

const nothingLeft = ["_No task note in this vault belongs here now._"];

/** Keeps a page for each project, person and week, from the task notes alone. */
export class Pages {
  private readonly turns = new Turns();
  /** By path, so that only files that changed are read again. */
  private known = new Map<string, { stamp: string; pageId: string | undefined }>();

  constructor(
    private readonly ports: { vault: Vault; clock: Clock },
    private readonly notes: () => Promise<TaskNote[]>,
  ) {}

  update(request: PagesRequest): Promise<PagesReport> {
    return this.turns.take(() => this.updateNow(request));
  }

  private async updateNow({ folder, restoreBases, signal }: PagesRequest): Promise<PagesReport> {
    const notes = await this.notes();
    const work = new Work(notes);
    const wanted = [...projectPages(work), ...personPages(work), ...weekPages(work)];
    const pages = new Map<string, Page>(wanted.map((page) => [pageIdOf(page), page]));
    const files = await this.ports.vault.list();
    const { found, readable } = await this.findPages(files, notes);

    const free = new FreePaths(readable);
    const paths = new Map([...found].map(([id, [path = ""]]) => [id, path]));
    for (const [id, { kind, name }] of pages) {
      if (!paths.has(id)) paths.set(id, free.forPage(folder, pageFolders[kind], name));
    }

    const endings: SyncItem[] = [];
    await forEachPaced(paths, { clock: this.ports.clock, signal }, async ([id, path]) => {
      const links = new PageLinks(paths);
      const content = (): Generated => links.finish(pages.get(id)?.render(links) ?? nothingLeft);
      const ending = await this.settle(id, path, content, found.get(id)).catch(failure);
      endings.push({ ...ending, id, path });
    });
    if (pages.size > 0 && (restoreBases === true || found.size === 0) && !signal?.aborted) {
      for (const [path, text] of baseFiles(folder)) {
        endings.push({ ...(await this.provide(path, text).catch(failure)), path });
      }
    }
    return pagesReportOf(endings.sort((a, b) => compareText(a.path ?? "", b.path ?? "")));
  }

  /** By page id, the files that have it. One that cannot be read may be a page, so its name is not avoided. */
  private async findPages(
    files: readonly VaultFile[],
    notes: readonly TaskNote[],
  ): Promise<{ found: Map<string, string[]>; readable: string[] }> {
    const { vault } = this.ports;
    const taskPaths = new Set(notes.map(({ path }) => path));
    const before = this.known;
    const known: typeof before = new Map();
    await forEachPaced(files, this.ports, async ({ path, stamp, unrelated }) => {
      const last = before.get(path);
      if (taskPaths.has(path) || (unrelated && !last?.pageId))
        known.set(path, { stamp: "", pageId: undefined });
      else if (last?.stamp === stamp) known.set(path, last);
      else {
        const text = await vault.read(path).catch(() => undefined);
        if (text !== undefined) known.set(path, { stamp, pageId: structuredClone(pageIdIn(text)) });
      }
    });
    this.known = known;
    const readable = [...known.keys()].sort((a, b) => a.length - b.length || compareText(a, b));
    const found = groupByEach(readable, (path) => [known.get(path)?.pageId]);
    return { found, readable };
  }

  private async settle(
    id: string,
    path: string,
    content: () => Generated,
    existing: readonly string[] = [],
  ): Promise<SyncItem> {
    const { vault } = this.ports;
    if (existing.length > 1) {
      const message = `"${existing[1]}" has the same annals_page, so neither is updated. Move your words into one and delete the other.`;
      return { outcome: "duplicate", message };
    }
    const wanted = content();
    if (existing.length === 0) {
      await vault.create(path, newPage(id, wanted));
      this.known.set(path, { stamp: "", pageId: id });
      return { outcome: "created" };
    }
    let merged = { outcome: "unchanged" } as PageMerge;
    await vault.update(path, (text) => {
      if (pageIdIn(text) !== id) throw new Error("The file was replaced meanwhile. Try again.");
      merged = mergePage(text, wanted, path);
      return "text" in merged ? merged.text : text;
    });
    return "text" in merged ? { outcome: merged.outcome } : merged;
  }

  private async provide(path: string, text: string): Promise<SyncItem> {
    const { vault } = this.ports;
    if ((await vault.read(path).catch(() => undefined)) !== undefined)
      return { outcome: "unchanged" };
    await vault.create(path, text);
    return { outcome: "created" };
  }
}

function failure(error: unknown): SyncItem {
  return { outcome: "failed", message: messageOf(error) };
}
