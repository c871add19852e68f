import { contentsOf, tallyOf, type Contents } from "../history/report/contents";
import type { Published } from "../history/report/files";
import {
  mergeReport,
  newReport,
  readReport,
  reportKeyOf,
  scopeOfKey,
  tagTimesIn,
  type WantedReport,
} from "../history/report/note";
import { coveredBy, spelledOut, type ReportScope } from "../history/report/scope";
import { workKindOf } from "../history/report/work-kind";
import type { Model } from "../llm/model";
import { withoutPrivateLinks } from "../markdown/private-links";
import { titleOf } from "../notes/mentions";
import { changeNarrative, type NarrativeChange } from "../notes/narrate";
import { narrativeOf } from "../notes/narrative";
import { reportKeyIn } from "../notes/page-id";
import { composeSummary, type ComposeOptions } from "../oversight/drafts/compose";
import { annalsIdOf } from "../tasks/identity";
import { isSame } from "../values/equality";
import type { Finished } from "../vault/finished";
import { messageOf } from "../wording/phrases";
import { Annals } from "./annals";
import { needsRepository } from "./commits";
import { gitOn } from "./report-commits";

export type SummaryChange = Exclude<NarrativeChange, { kind: "not-needed" }>;

export interface ReportRequest {
  scope: ReportScope;
  /** Start no note, unless a summary needs one. */
  onlyRead?: boolean;
  summary?: SummaryChange | (ComposeOptions & { kind: "ask"; model: Model });
}

export interface Reported extends Published {
  /** Of its note. An empty report gets none. */
  path?: string;
  warnings: string[];
}

/** Writes a report's note or brings it up to date, and then changes its summary if asked to. */
export async function report(
  annals: Annals,
  { scope, onlyRead, summary }: ReportRequest,
): Promise<Reported> {
  const { vault } = annals.ports;
  const model = await annals.model();
  const git = await gitOn(annals, scope, model);
  const { path, contents, warnings } = await annals.inTurn(() =>
    settle(annals, scope, git, !onlyRead || summary !== undefined),
  );
  if (!git && scope.kind !== "milestone")
    warnings.push(`Commits with no task were not looked for. ${needsRepository}`);
  if (summary && !path) throw new Error(`${tallyOf(contents)} There is nothing to sum up.`);
  if (summary && path) {
    const changed = (text: string, change: SummaryChange): string =>
      changeNarrative(text, change, path, readReport(text));
    // Throws now what saving the draft would throw after it was paid for.
    if (summary.kind === "ask")
      changed(await vault.read(path), { kind: "draft", text: "Trial", model: "" });
    const change: SummaryChange =
      summary.kind === "ask"
        ? { kind: "draft", ...(await composeSummary(contents, summary.model, summary)) }
        : summary;
    await vault.update(path, (text) => changed(text, change));
  }
  const narrative =
    path === undefined ? undefined : narrativeOf(readReport(await vault.read(path)));
  return {
    contents,
    path,
    warnings,
    commits: git?.commits,
    summary: await withoutPrivateLinks(narrative, vault),
  };
}

/** Keeps each report's note current. Git is asked only where something else has changed. Resolves to what went wrong. */
export async function refreshReports(annals: Annals): Promise<string[]> {
  await annals.catalog.refresh();
  const warnings: string[] = [];
  for (const { path, key } of annals.catalog.reports()) {
    try {
      const scope = scopeOfKey(key);
      const first = await annals.inTurn(() => settle(annals, scope, undefined, false));
      const git = first.changed ? await gitOn(annals, scope, await annals.model()) : undefined;
      if (git) await annals.inTurn(() => settle(annals, scope, git, false));
      warnings.push(...first.warnings);
    } catch (error) {
      warnings.push(`${path}: ${messageOf(error)}`);
    }
  }
  return warnings;
}

async function settle(
  annals: Annals,
  scope: ReportScope,
  git: WantedReport["git"],
  mayCreate: boolean,
): Promise<{ contents: Contents; path?: string; changed?: boolean; warnings: string[] }> {
  const {
    catalog,
    ports: { vault, typistOf },
  } = annals;
  const model = await annals.model();
  const key = reportKeyOf(spelledOut(scope, model));
  const [path, copy] = catalog.reports().flatMap((one) => (isSame(one.key, key) ? one.path : []));
  if (copy)
    throw new Error(
      `"${path}" and "${copy}" are the same report. Move your words into one and delete the other.`,
    );
  const isRecorded = path !== undefined && !git && scope.kind === "range";
  const times = isRecorded ? tagTimesIn(await vault.read(path)) : git?.tagTimes;
  const contents = await contentsOf(coveredBy(scope, model, times), vault);
  if (path === undefined) {
    if (!mayCreate || contents.roots.length === 0) return { contents, warnings: [] };
    const free = (await catalog.freePaths()).forPage(
      annals.setup.settings().folder,
      "_Reports",
      contents.name,
    );
    const text = newReport({ contents, git }, free);
    await vault.create(free, text);
    catalog.learn(free, text);
    return { contents, path: free, warnings: [] };
  }
  let [changed, rescued] = [false, false];
  await vault.update(path, (text) => {
    if (!isSame(reportKeyIn(text), key))
      throw new Error("The file was replaced meanwhile. Try again.");
    const merged = mergeReport(text, { contents, git }, path, typistOf?.(path));
    [changed, rescued] = [merged.text !== text, merged.rescued];
    return merged.text;
  });
  return {
    contents,
    path,
    changed,
    warnings: rescued ? [`${path}: Your words are now under "Rescued text".`] : [],
  };
}

type ReportJson = Record<"shipped" | "notShipped", object[]> & {
  commitsWithoutTask: object[] | null;
} & Record<string, unknown>;

/** What the command and the MCP server give for a report. */
export function reportAsJson({ contents, path, summary, commits, warnings }: Reported): ReportJson {
  const about = ({ note }: Finished): object => ({
    id: annalsIdOf(note.source, note.id),
    title: titleOf(note.facts),
    path: note.path,
    completedAt: note.facts.completedAt ?? null,
  });
  return {
    name: contents.name,
    path: path ?? null,
    summary: {
      state: summary?.state ?? "pending",
      text: summary?.text ?? "",
      by: summary?.draft?.model ?? summary?.by ?? null,
    },
    highlights: contents.highlights.map(({ root, gist, from }) => ({ ...about(root), gist, from })),
    shipped: contents.shipped.map((root) => ({ ...about(root), kind: workKindOf(root) })),
    notShipped: contents.notShipped.map((root) => ({
      ...about(root),
      outcome: root.outcome,
      why: root.why,
    })),
    commitsWithoutTask: commits ?? null,
    warnings: [...contents.remarks, ...warnings],
  };
}
