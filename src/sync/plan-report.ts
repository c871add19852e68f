import { areLines } from "../sources/source";
import { annalsIdOf } from "../tasks/identity";
import { compareText } from "../values/order";
import { listOf } from "../wording/phrases";
import type { Plan, Planning } from "./plan/plan";
import { projectKey } from "./plan/select";
import type { TrackedTasks } from "./plan/tracked-tasks";
import { isProblem, noCounts, type SyncItem, type SyncReport } from "./report";

/** A report of all that is known before any note is written. The notes in `due` are left to count. */
export function reportBefore(
  plan: Plan,
  due: ReadonlySet<string>,
  tracked: TrackedTasks,
  planning: Planning,
): SyncReport {
  const { name } = planning.connection;
  const { reading } = tracked;
  const { roots, inTrees, linked } = plan.selected;
  const unreadable = [
    ...reading.unreadable,
    ...plan.refused.map(({ rootId, message }) => ({ id: rootId, message })),
  ];
  const resting = (ids: Set<string>): number =>
    [...ids].filter((id) => plan.paths.has(id) && !due.has(id)).length;
  const [newer, kept] = [resting(plan.newerInVault), resting(plan.absent)];
  return {
    source: name,
    dryRun: false,
    cancelled: false,
    tasks: reading.tasks.length,
    selected: { roots: roots.size, tasksInTrees: inTrees.size, linkedTasks: linked.size },
    underOpenRoots: plan.selected.underOpenRoots.size,
    hasNoTypes: areLines(reading) || undefined,
    loneBoxes: plan.selected.loneBoxes.size || undefined,
    projects: tracked.projects(),
    counts: {
      ...noCounts(),
      unchanged: plan.paths.size - due.size - newer - kept,
      newer,
      kept,
      forgotten: plan.forgotten.size,
      unreadable: unreadable.length,
    },
    items: unreadable.map(({ id, message }) => ({
      outcome: "unreadable",
      id: id && annalsIdOf(name, id),
      message,
    })),
    incomplete: reading.incomplete,
    warnings: [
      ...reading.warnings,
      ...plan.identities.news,
      ...plan.identities.warnings,
      ...plan.anomalies,
      ...advice(tracked.projects(), planning),
    ],
  };
}

export function addItem(report: SyncReport, item: SyncItem): void {
  report.counts[item.outcome]++;
  if (item.message ?? !["unchanged", "kept", "newer"].includes(item.outcome))
    report.items.push(item);
}

export function sortItems({ items }: SyncReport): void {
  items.sort((a, b) => compareText(a.path ?? "", b.path ?? ""));
}

/** What a poll that finds nothing new reports. */
export function atRest(report: SyncReport, { identities }: Plan): SyncReport {
  const { created, updated, rescued, unchanged } = report.counts;
  return {
    ...report,
    counts: {
      ...report.counts,
      created: 0,
      updated: 0,
      rescued: 0,
      unchanged: unchanged + created + updated + rescued,
    },
    hints: undefined,
    items: report.items.filter((item) => isProblem(item) || item.message !== undefined),
    warnings: report.warnings.filter((warning) => !identities.news.includes(warning)),
  };
}

function advice(projects: string[], { connection, catalog }: Planning): string[] {
  const { project } = connection.selection;
  const warnings: string[] = [];
  if (project && !projects.map(projectKey).includes(projectKey(project))) {
    warnings.push(
      `No task is in a project named "${project}". The projects are: ${listOf(projects, 10)}.`,
    );
  }
  for (const [path, reason] of catalog.unreadable) {
    if (path.startsWith(connection.folder) || path.endsWith("/"))
      warnings.push(`"${path}" could not be read. ${reason}`);
  }
  return warnings;
}
