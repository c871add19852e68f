import { SourceError, type Reading } from "../sources/source";
import { groupBy } from "../tasks/groups";
import { annalsIdOf, trackerIdOf } from "../tasks/identity";
import { compareText } from "../tasks/order";
import { count, listOf, messageOf } from "../tasks/phrases";
import type { Task } from "../tasks/task";
import { anomaliesOf } from "./anomalies";
import type { Catalog } from "./catalog";
import type { Connection } from "./connection";
import { materialize, restingOutcome } from "./materialize";
import { forEachPaced } from "./paced";
import { affectedSince, planSync, type Plan } from "./plan";
import type { AnnalsPorts } from "./ports";
import { isProblem, noCounts, type SyncItem, type SyncReport } from "./report";
import { saveLedger } from "./save-ledger";
import { projectKey } from "./select";

export interface SyncProgress {
  phase: "reading" | "writing";
  done: number;
  total: number;
}

export interface SyncOptions {
  /** Full unless given. */
  depth?: "poll" | "full";
  dryRun?: boolean;
  /** The `id` of one note to re-materialize, even over facts that look newer than the source's. */
  force?: string;
  /** Sync only the tree of this task, given by its id or a unique start of it, finished or not. */
  tree?: string;
  /** The user has confirmed that this is the source of the existing notes, at a new address. */
  sameSource?: boolean;
  signal?: AbortSignal;
  onProgress?: (progress: SyncProgress) => void;
}

/** A known name at a new address shares no task with its notes. Only the user knows what that means. */
export class UnfamiliarSourceError extends SourceError {}

interface LastPass extends Pick<Plan, "forest" | "paths"> {
  reading: Reading;
  revision: number;
  /** What a poll that finds nothing new reports. Absent when something should be tried again. */
  atRest?: SyncReport;
}

/** Syncs one connection, and keeps enough of the last pass to make the next poll cheap. */
export class SourceSync {
  private last: LastPass | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly catalog: Catalog,
    private readonly ports: AnnalsPorts,
  ) {}

  async run(options: SyncOptions): Promise<SyncReport> {
    const { depth = "full", signal, onProgress } = options;
    const reading = await this.connection.source.read({
      depth,
      signal,
      onProgress: (done, total) => onProgress?.({ phase: "reading", done, total }),
    });
    await this.catalog.refresh();
    const { revision } = this.catalog;
    const last = depth === "poll" ? this.last : undefined;
    if (last?.atRest && last.reading === reading && last.revision === revision) return last.atRest;

    const plan = planSync(this.connection, reading, this.catalog, options);
    this.confirmAddress(reading, plan, options);
    const report = this.emptyReport(reading, plan, options);
    await this.apply(plan, last && affectedSince(last, plan), report, options);
    await this.catalog.saveIndex();

    if (!report.dryRun) {
      const { forest, paths } = plan;
      const retry = report.cancelled || options.tree !== undefined || report.counts.failed > 0;
      this.last = retry ? undefined : { reading, revision, forest, paths, atRest: atRest(report) };
    }
    return report;
  }

  private async apply(
    plan: Plan,
    affected: Set<string> | undefined,
    report: SyncReport,
    options: SyncOptions,
  ): Promise<void> {
    const { connection, catalog, ports } = this;
    const { dryRun } = report;
    const record = (item: SyncItem): void => {
      report.counts[item.outcome]++;
      if (item.message ?? !["unchanged", "kept", "newer"].includes(item.outcome))
        report.items.push(item);
    };
    // The ledger goes first: it holds what no later sync could learn again.
    if (!dryRun) {
      await saveLedger(plan.remembered.change(), connection, catalog, ports.vault).catch(
        (error: unknown) => {
          record({
            outcome: "failed",
            message: `The ledger of ${connection.name} was not saved. ${messageOf(error)}`,
          });
        },
      );
    }

    const due: [id: string, path: string][] = [];
    for (const [id, path] of plan.paths) {
      if (
        options.tree !== undefined &&
        !plan.selected.inTrees.has(id) &&
        !plan.selected.linked.has(id)
      )
        continue;
      const notes = plan.notes.get(id) ?? [];
      const isSettled = affected?.has(id) === false && notes.length === 1 && notes[0]?.agreesWith;
      if (isSettled) record(restingOutcome(id, plan));
      else due.push([id, path]);
    }
    let done = 0;
    await forEachPaced(due, { clock: ports.clock, signal: options.signal }, async ([id, path]) => {
      const ending = await materialize(id, path, {
        plan,
        catalog,
        ports,
        dryRun,
        forced: options.force,
      });
      record({ id: annalsIdOf(connection.name, id), path, ...ending });
      options.onProgress?.({ phase: "writing", done: ++done, total: due.length });
    });
    report.cancelled = done < due.length;
    report.items.sort((a, b) => compareText(a.path ?? "", b.path ?? ""));
  }

  private confirmAddress(reading: Reading, plan: Plan, options: SyncOptions): void {
    const { name, addressKey } = this.connection;
    if (this.ports.memory.get(addressMemory(name)) === addressKey || reading.tasks.length === 0)
      return;
    const noted = groupBy([...plan.notes.values()].flat(), ({ id }) => trackerIdOf(id));
    // Many trackers number every project from 1, so a shared id alone shows nothing.
    const isNoted = ({ facts }: Task): boolean =>
      (noted.get(facts.id) ?? []).some(({ facts: earlier = facts }) =>
        earlier.createdAt && facts.createdAt
          ? earlier.createdAt.slice(0, 19) === facts.createdAt.slice(0, 19)
          : earlier.title === facts.title,
      );
    if (noted.size > 0 && !options.sameSource && !reading.tasks.some(isNoted)) {
      throw new UnfamiliarSourceError(
        `This vault has ${count(noted.size, "note")} from a source named "${name}", and none of those tasks is at this address. If it is another tracker, give it another name.`,
      );
    }
    if (!options.dryRun) this.ports.memory.set(addressMemory(name), addressKey);
  }

  private emptyReport(reading: Reading, plan: Plan, options: SyncOptions): SyncReport {
    const { name, selection, folder } = this.connection;
    const projects = [...new Set(reading.tasks.map(({ facts }) => facts.project ?? name))].sort(
      compareText,
    );
    const warnings = [...reading.warnings, ...anomaliesOf(plan.forest)];
    if (selection.project && !projects.map(projectKey).includes(projectKey(selection.project))) {
      warnings.push(
        `No task is in a project named "${selection.project}". The projects are: ${listOf(projects, 10)}.`,
      );
    }
    for (const [path, reason] of this.catalog.unreadable) {
      if (path.startsWith(folder)) warnings.push(`"${path}" could not be read. ${reason}`);
    }
    const { roots, inTrees, linked } = plan.selected;
    return {
      source: name,
      dryRun: options.dryRun ?? false,
      cancelled: false,
      tasks: reading.tasks.length,
      selected: { roots, tasksInTrees: inTrees.size, linkedTasks: linked.size },
      projects,
      counts: { ...noCounts(), forgotten: plan.forgotten, unreadable: reading.unreadable.length },
      items: reading.unreadable.map(({ id, message }) => ({
        outcome: "unreadable",
        id: id && annalsIdOf(name, id),
        message,
      })),
      incomplete: reading.incomplete,
      warnings,
    };
  }
}

/** The key under which a device remembers where it last read a source. */
export function addressMemory(source: string): string {
  return `address:${source}`;
}

function atRest(report: SyncReport): SyncReport {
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
    items: report.items.filter(isProblem),
  };
}
