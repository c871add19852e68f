import type { Generated } from "../../notes/markers";
import { pageIdIn } from "../../notes/page-id";
import type { Shape } from "../../notes/shape/shape";
import { forEachPaced } from "../../pacing/paced";
import type { SyncItem } from "../../sync/report";
import { compareText } from "../../values/order";
import type { Catalog } from "../../vault/catalog";
import type { VaultModel } from "../../vault/model";
import type { Vault } from "../../vault/ports";
import { messageOf } from "../../wording/phrases";
import { baseFiles } from "./bases";
import { mergePage, newPage, type PageMerge } from "./merge-page";
import { pageFolders, pageIdOf, PageLinks, type Page } from "./page";
import { personPages } from "./person-page";
import { projectPages } from "./project-page";
import { pagesReportOf, type PagesReport } from "./report";
import { weekPages } from "./week-page";

export interface PagesRequest {
  /** Where new pages go. */
  folder: string;
  /** Also brings back a ready base that has been deleted. The first pages always come with them. */
  restoreBases?: boolean;
  /** Gives the bases the names of the properties. */
  shape?: Shape;
  signal?: AbortSignal;
}

const nothingLeft = ["_No task note in this vault belongs here now._"];

/** Keeps a page for each project, person and week, from the task notes alone. */
export async function writePages(
  model: VaultModel,
  catalog: Catalog,
  { folder, restoreBases, shape, signal }: PagesRequest,
): Promise<PagesReport> {
  const { vault, clock } = catalog.reader.ports;
  const wanted = [...projectPages(model), ...personPages(model), ...weekPages(model)];
  const pages = new Map<string, Page>(wanted.map((page) => [pageIdOf(page), page]));
  const found = catalog.pages();

  const free = await catalog.freePaths();
  const paths = new Map([...found].map(([id, [path = ""]]) => [id, path]));
  for (const [id, { kind, name }] of pages) {
    if (!paths.has(id)) paths.set(id, free.forPage(folder, pageFolders[kind], name));
  }

  const settle = async (id: string, path: string): Promise<SyncItem> => {
    const [existing, copy] = found.get(id) ?? [];
    if (copy) {
      const message = `"${copy}" has the same annals_page, so neither is updated. Move your words into one and delete the other.`;
      return { outcome: "duplicate", message };
    }
    const links = new PageLinks(paths);
    const content = links.finish(pages.get(id)?.render(links) ?? nothingLeft);
    if (existing) return update(id, path, content, vault);
    const text = newPage(id, content);
    await vault.create(path, text);
    catalog.learn(path, text);
    return { outcome: "created" };
  };
  const endings: SyncItem[] = [];
  await forEachPaced(paths, { clock, signal }, async ([id, path]) => {
    endings.push({ ...(await settle(id, path).catch(failure)), id, path });
  });
  if (pages.size > 0 && (restoreBases === true || found.size === 0) && !signal?.aborted) {
    for (const [path, text] of baseFiles(folder, shape)) {
      endings.push({ ...(await provide(path, text, vault).catch(failure)), path });
    }
  }
  return pagesReportOf(endings.sort((a, b) => compareText(a.path ?? "", b.path ?? "")));
}

async function update(
  id: string,
  path: string,
  wanted: Generated,
  vault: Vault,
): Promise<SyncItem> {
  let merged = { outcome: "unchanged" } as PageMerge;
  await vault.update(path, (text) => {
    if (pageIdIn(text) !== id) throw new Error("The file was replaced meanwhile. Try again.");
    merged = mergePage(text, wanted, path);
    return "text" in merged ? merged.text : text;
  });
  return "text" in merged ? { outcome: merged.outcome } : merged;
}

async function provide(path: string, text: string, vault: Vault): Promise<SyncItem> {
  if ((await vault.read(path).catch(() => undefined)) !== undefined)
    return { outcome: "unchanged" };
  await vault.create(path, text);
  return { outcome: "created" };
}

function failure(error: unknown): SyncItem {
  return { outcome: "failed", message: messageOf(error) };
}
