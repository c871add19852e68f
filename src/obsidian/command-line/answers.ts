import { draftsOf } from "../../app/drafts";
import { report, reportAsJson } from "../../app/report";
import { describeWaiting, pendingRoots } from "../../history/queue";
import { rootAsJson } from "../../history/root-json";
import { tallyOf } from "../../history/report/contents";
import { reportAsMarkdown } from "../../history/report/files";
import { scopeFrom } from "../../history/report/scope";
import { oneLine } from "../../markdown/escape";
import type { NarrativeChange } from "../../notes/narrate";
import { describeCounts, isProblem, type SyncReport } from "../../sync/report";
import { annalsIdOf } from "../../tasks/identity";
import { dayIn } from "../../tasks/time";
import { isRootNote } from "../../vault/noted";
import { messageOf } from "../../wording/phrases";
import type { Context } from "../context";
import { contextTokensOf, modelUnlessBrowsing } from "../narrative/drafting";

type Given = Partial<Record<string, string>>;

interface Answer {
  lines: (string | false | undefined)[];
  /** As `annals … --json` has it. */
  json: object;
}

export const answers = { sync, pending, narrate, report: writeReport };

async function sync(context: Context, given: Given): Promise<Answer> {
  const { settings, listeners } = context;
  listeners.refuseWhenBrowsing();
  if (settings.problem) throw new Error(settings.problem);
  const names = given.source ? [given.source] : settings.current.sources.map(({ name }) => name);
  if (names.length === 0) throw new Error("This vault has no source. Add one in the settings.");
  const sources: (SyncReport | { source: string; error: string })[] = [];
  for (const source of names) {
    const failed = (error: unknown): (typeof sources)[0] => ({ source, error: messageOf(error) });
    sources.push(await syncSource(context, source, "dry-run" in given).catch(failed));
  }
  const lines = sources.flatMap((one) =>
    "error" in one ? `Error: ${one.source}: ${one.error}` : describeSync(one),
  );
  return { lines: lines.map(oneLine), json: { sources } };
}

async function syncSource(context: Context, name: string, dryRun: boolean): Promise<SyncReport> {
  const { settings, listeners } = context;
  const isKnown = settings.current.sources.some((source) => source.name === name);
  // The settings may be a teammate's, so only the person at this device starts a source.
  if (isKnown && !dryRun && !listeners.isApproved(name))
    throw new Error('Its first sync waits for you. Run "Sync now" in the app.');
  if (!dryRun && listeners.isStopped(name)) return listeners.approve(name);
  return listeners.syncNow(name, { dryRun });
}

function describeSync(synced: SyncReport): string[] {
  const { source, items, warnings, incomplete, cancelled, dryRun } = synced;
  return [
    ...items
      .filter((item) => isProblem(item) || item.outcome === "rescued" || dryRun)
      .map(({ outcome, path, id, message }) => [outcome, path ?? id, message])
      .map((parts) => parts.filter(Boolean).join(": ")),
    ...warnings.map((warning) => `warning: ${warning}`),
    ...(incomplete ? [`incomplete: ${incomplete}`] : []),
    ...(cancelled ? ["Stopped early. The next sync goes on from here."] : []),
    `${source}: ${describeCounts(synced)}${dryRun ? " (dry run: nothing was written)" : ""}`,
  ];
}

async function pending({ annals }: Context, given: Given): Promise<Answer> {
  const model = await annals.model();
  const filter = { project: given.project, period: given.period, all: "all" in given };
  const roots = pendingRoots(model, filter);
  const rows = roots.map(({ source, id, root, facts: { completedAt, title } }) =>
    [annalsIdOf(source, id), root.state, completedAt ? dayIn(model.zone, completedAt) : "", title]
      .map(oneLine)
      .join("\t"),
  );

  return {
    lines: [...rows, describeWaiting(model, filter, "all")],
    json: { roots: roots.map(rootAsJson) },
  };
}

const ways = ["text", "draft", "accept", "still-accurate", "not-needed"] as const;

async function narrate(context: Context, given: Given): Promise<Answer> {
  const { annals, device, signal } = context;
  const [way, other] = ways.filter((one) => one in given);
  if (!way || other) throw new Error(`Give exactly one of: ${ways.join(", ")}.`);
  const note = await annals.find(given.task ?? "");
  const options = { signal, contextTokens: contextTokensOf(context) };
  const outcome =
    way === "draft"
      ? await draftsOf(annals).draft(note, modelUnlessBrowsing(context), options)
      : await annals.narrate(note, changeOf(way, given.text, given.by ?? device.author));
  const [changed, draft] =
    typeof outcome === "boolean"
      ? [outcome]
      : [
          outcome.outcome === "drafted",
          { text: outcome.text, model: outcome.model, remarks: outcome.remarks },
        ];
  const after = await annals.find(note.path);
  return {
    lines: [
      draft?.text,
      ...(draft?.remarks ?? []),
      `${changed ? "Saved" : "Nothing to change"}: ${note.path}`,
      draft && 'This is a draft. Read it, then edit it or run this with "accept".',
    ],
    json: { ...(isRootNote(after) && rootAsJson(after)), changed, draft },
  };
}

function changeOf(
  way: Exclude<(typeof ways)[number], "draft">,
  typed = "",
  by?: string,
): NarrativeChange {
  if (way !== "text") return way === "accept" ? { kind: way, by } : { kind: way };
  // As in the app's own commands. A second backslash keeps the two characters.
  const text = typed.replace(/\\(\\?)n/g, (_all, kept: string) => (kept ? "\\n" : "\n"));
  return { kind: "write", origin: "outside", text, by };
}

async function writeReport({ annals }: Context, given: Given): Promise<Answer> {
  const onlyRead = given.format === "md";
  const reported = await report(annals, { scope: scopeFrom(given), onlyRead });
  const { contents, path, summary, warnings } = reported;
  const lines = [
    tallyOf(contents),
    ...contents.remarks,
    ...warnings.map((warning) => `warning: ${warning}`),
    summary?.state === "stale" ? "Its summary is stale." : "",
    path ? `Report: ${path}` : "",
  ];
  return {
    lines: onlyRead ? [reportAsMarkdown(reported)] : lines.map(oneLine),
    json: reportAsJson(reported),
  };
}
