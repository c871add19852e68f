import type { Testimony } from "../git/witness";
import { shapeIn } from "../notes/shape/shape";
import { forEachPaced } from "../pacing/paced";
import { filterInSlices } from "../pacing/slices";
import type { Reading } from "../sources/source";
import { annalsIdOf } from "../tasks/identity";
import { dayIn, instantAt } from "../tasks/time";
import type { Catalog } from "../vault/catalog";
import type { AnnalsPorts } from "../vault/ports";
import { messageOf } from "../wording/phrases";
import type { Connection } from "./connection";
import { confirmAddress, TwinSourceError, twinWarning } from "./identity/recognize";
import { materialize } from "./materialize";
import { newNoteMaker } from "./new-note";
import { addItem, atRest, reportBefore, sortItems } from "./plan-report";
import { affectedSince } from "./plan/affected";
import { newGaps, testimonyOn, type PlanEvidence } from "./plan/evidence";
import { planSync, type Plan, type Planning } from "./plan/plan";
import { revisePlan } from "./plan/revise-plan";
import { TrackedTasks } from "./plan/tracked-tasks";
import { addHints, type SyncReport } from "./report";
import { digestOf, Rest } from "./rest";
import { saveLedger } from "./save-ledger";
import type { Settings } from "./settings";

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
  /** The user wants notes for this source, though another source's notes seem to be of the same tasks. */
  separate?: boolean;
  /** Also bring back the finished tasks that the tracker pruned, from its earlier commits. */
  recover?: boolean;
  /**
   * Differs between builds of the program. A process that syncs only once gives it, and may then
   * get an earlier process's report, with no reading announced, when nothing has changed since.
   */
  build?: string;
  /** The vault's, for the day on which a listener sees a task finish. */
  zone?: string;
  signal?: AbortSignal;
  onProgress?: (progress: SyncProgress) => void;
}

/** Past this many changed tasks, a whole new plan is no slower than revising the last. */
const mostToRevise = 1000;
const longestWatchGapMs = 2 * 3_600_000;

interface Pass {
  plan: Plan;
  tracked: TrackedTasks;
  /** The tasks whose notes to check. All others are known to be as the plan wants them. */
  due: Set<string>;
}

interface LastPass extends Omit<Pass, "due"> {
  /** Of the catalog's changes. */
  revision: number;
  /** Tasks whose notes each pass checks anew, such as those with a fault. */
  unsettled: string[];
  atRest: SyncReport;
  /** Of the repository. */
  mark: string | undefined;
}

/** Syncs one connection, and keeps enough of the last pass to make the next poll cheap. */
export class SourceSync {
  /** Absent when something should be tried again. */
  private last: LastPass | undefined;
  private readonly planning: Planning;
  private polledAt = -Infinity;

  constructor(
    private readonly connection: Connection,
    private readonly catalog: Catalog,
    private readonly ports: AnnalsPorts,
    settings: () => Settings,
    private readonly onReading: (reading: Reading, depth: "poll" | "full") => void,
  ) {
    this.planning = { connection, catalog, clock: ports.clock, settings };
  }

  async run(options: SyncOptions): Promise<SyncReport> {
    const { connection, catalog } = this;
    const { depth = "full", dryRun = false, build, separate } = options;
    const isPlain =
      !dryRun && options.tree === undefined && options.force === undefined && !options.recover;
    const last = depth === "poll" && isPlain ? this.last : undefined;
    const mark = await connection.witness?.mark(!last);
    const mayRest = isPlain && build !== undefined;
    const digest = mayRest ? await connection.source.digest?.() : undefined;
    let reading = digest ? undefined : await this.read(options);
    await catalog.refresh({ thorough: !last });
    const { revision } = catalog.changes;
    const inputs = mayRest && [build, separate, mark, reading ? digestOf(reading) : digest];
    const rest = inputs ? new Rest(connection, catalog, this.ports.memory, inputs) : undefined;
    const rested = rest?.report();
    if (rested) return rested;
    reading ??= await this.read(options);
    const watching = this.watching(this.last, options.zone);
    if (last?.tracked.reading === reading && last.revision === revision && last.mark === mark)
      return last.atRest;

    if (!dryRun) this.last = undefined;
    await confirmAddress(reading, { ...this.planning, memory: this.ports.memory }, options);
    const newerBefore = last?.plan.newerInVault.size ?? Infinity;
    // A tracker that names commits has more for git to look up.
    const mayRevise =
      last && last.mark === mark && !(last.plan.evidence.sight && namesNewCommits(reading, last));
    if (mayRevise) last.plan.evidence.watching = watching;
    const revised = mayRevise ? await this.revised(last, reading) : undefined;
    const testimony = revised ? undefined : await testimonyOn(reading, this.planning);
    const recover = options.recover ? await recovery(testimony) : undefined;
    const evidence = { sight: testimony?.sight, watching };
    const pass = revised ?? (await this.planned(reading, last, { ...options, recover, evidence }));
    // Another process may have written what a poll cannot see at the source, such as a waiver.
    if (pass.plan.newerInVault.size > newerBefore) return this.run({ ...options, depth: "full" });
    const report = { ...reportBefore(pass.plan, pass.due, pass.tracked, this.planning), dryRun };
    const twin = revised || separate ? undefined : await twinWarning(pass.plan, this.planning);
    if (twin && !dryRun) throw new TwinSourceError(twin);
    if (twin) report.warnings.unshift(twin);
    await this.apply(pass, report, options);
    await catalog.saveIndex();

    if (!dryRun && !report.cancelled && options.tree === undefined && report.counts.failed === 0) {
      const { plan, tracked, due } = pass;
      const unsettled = await filterInSlices(
        due,
        this.ports.clock,
        (id) => !this.isSettled(id, plan),
      );
      this.last = { plan, tracked, revision, unsettled, atRest: atRest(report, plan), mark };
      if (catalog.changes.revision === revision) rest?.keep(report, plan);
    }
    if (testimony)
      report.warnings.push(...newGaps(testimony, connection.name, this.ports.memory, dryRun));
    return report;
  }

  private async read({ depth = "full", signal, onProgress }: SyncOptions): Promise<Reading> {
    const reading = await this.connection.source.read({
      depth,
      signal,
      onProgress: (done, total) => onProgress?.({ phase: "reading", done, total }),
    });
    this.onReading(reading, depth);
    return reading;
  }

  /** After a long sleep, the day on which a task finished is not known. */
  private watching(last: LastPass | undefined, zone = "UTC"): PlanEvidence["watching"] {
    const [now, then] = [this.ports.clock.now(), this.polledAt];
    this.polledAt = now;
    if (!last || Math.abs(now - then) > longestWatchGapMs) return undefined;
    const open = (id: string): boolean => last.plan.forest.facts(id)?.state === "open";
    const { ourId } = last.plan.identities;
    return { today: dayIn(zone, instantAt(now) ?? ""), wasOpen: open, ourId };
  }

  private async revised(last: LastPass, reading: Reading): Promise<Pass | undefined> {
    const { plan, tracked, unsettled } = last;
    const edits = this.catalog.changes.since(last.revision);
    const finishBefore = tracked.lastFinish();
    const moved = edits && tracked.moveTo(reading);
    if (!moved || moved.changed.length + moved.gone.length > mostToRevise) return undefined;
    const goneIds = moved.gone.map(({ facts }) => facts.id);
    // The last finish decides, for every open task, whether it may have lost a dependency.
    if (tracked.lastFinish() < finishBefore) return undefined;
    const changedIds = [
      ...moved.changed.map(({ facts }) => facts.id),
      ...edits.flatMap(({ source, id }) => (source === this.connection.name ? [id] : [])),
    ];
    const affected = await revisePlan(
      plan,
      { changedIds, goneIds, unsettled },
      tracked,
      this.planning,
    );
    if (!affected) return undefined;
    const due = [...affected, ...unsettled].filter((id) => plan.paths.has(id));
    return { plan, tracked, due: new Set(due) };
  }

  private async planned(
    reading: Reading,
    last: LastPass | undefined,
    options: Parameters<typeof planSync>[1],
  ): Promise<Pass> {
    const plan = await planSync(reading, options, this.planning);
    const affected = last && affectedSince(last.plan, plan);
    for (const id of last?.unsettled ?? []) affected?.add(id);
    const due = await filterInSlices(
      plan.paths.keys(),
      this.ports.clock,
      (id) => affected?.has(id) !== false || !this.isSettled(id, plan),
    );
    return { plan, tracked: new TrackedTasks(reading, this.connection.name), due: new Set(due) };
  }

  private async apply(
    { plan, due }: Pass,
    report: SyncReport,
    options: SyncOptions,
  ): Promise<void> {
    const { connection, catalog, ports } = this;
    const { dryRun } = report;
    // The ledger goes first: it holds what no later sync could learn again.
    if (!dryRun && plan.ledgerChange) {
      await saveLedger(plan.ledgerChange, connection, catalog, ports.vault).catch(
        (error: unknown) => {
          const message = `The ledger of ${connection.name} was not saved. ${messageOf(error)}`;
          addItem(report, { outcome: "failed", message });
        },
      );
    }

    const context = {
      plan,
      catalog,
      ports,
      dryRun,
      forced: options.force,
      source: connection.source,
      newNote: newNoteMaker(this.planning.settings(), ports.vault),
      shape: shapeIn(this.planning.settings()),
    };
    let done = 0;
    await forEachPaced(due, { clock: ports.clock, signal: options.signal }, async (id) => {
      const path = plan.paths.get(id) ?? "";
      const { undone, ...ending } = await materialize(id, path, context);
      if (undone) addHints(report, undone);
      addItem(report, { id: annalsIdOf(connection.name, id), path, ...ending });
      done++;
      options.onProgress?.({ phase: "writing", done, total: due.size });
    });
    report.cancelled = done < due.size;
    sortItems(report);
  }

  private isSettled(id: string, { identities }: Plan): boolean {
    const [note, copy] = this.catalog.notesOf(this.connection.name, id);
    const { homes, twins } = identities;
    if (copy || note?.unreachable || homes.has(id) || twins.has(id)) return false;
    // A stale notice may name tasks that have left the tree, and so any change may alter it.
    return note?.agreesWith !== undefined && note.root?.state !== "stale";
  }
}

function namesNewCommits({ tasks }: Reading, { tracked }: LastPass): boolean {
  return tasks.some((task) => task.facts.commits && tracked.get(task.facts.id) !== task);
}

function recovery(testimony: Testimony | undefined): ReturnType<NonNullable<Testimony["recover"]>> {
  if (testimony?.recover) return testimony.recover();
  const reason =
    testimony?.gaps[0] ??
    "That takes a tracker whose files lie in a git repository, with git switched on.";
  throw new Error(`Nothing can be recovered. ${reason}`);
}
