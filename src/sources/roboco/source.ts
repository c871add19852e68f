import type { Clock } from "../../pacing/clock";
import { forEachInSlices } from "../../pacing/slices";
import { Turns } from "../../pacing/turns";
import { count } from "../../wording/phrases";
import type { AuditorVerbs } from "../auditor";
import type { Extras, Reading, ReadRequest, Source, SourcePorts } from "../source";
import { robocoAuditor } from "./auditor";
import { BodyCache } from "./cache";
import type { Get, RobocoClient } from "./client";
import { Download } from "./download";
import { ExtraReadings } from "./extras";
import { Glance } from "./glance";
import { listAll, listUnfinished, readCounts, totalOf } from "./listing";
import { Mirror } from "./mirror";
import { areSameNames, readNames, type Names } from "./names";
import { Readings, type Gaps } from "./readings";
import type { Counts } from "./wire";

/** How often one read goes back for tasks that finished while it ran. */
const mostRounds = 3;

export class RobocoSource implements Source {
  readonly forgetsDependencies = true;
  readonly auditor: AuditorVerbs;
  private readonly mirror = new Mirror();
  private readonly readings: Readings;
  private readonly clock: Clock;
  private readonly glance: Glance;
  private readonly extras: ExtraReadings;
  private readonly cache: BodyCache | undefined;
  private loading: Promise<void> | undefined;
  private readonly turns = new Turns();
  private names: Names | undefined;
  private gaps: Omit<Gaps, "withheld"> = { nameless: 0 };
  /** Counts that even a whole listing did not match, so a poll need not try again. */
  private unmatched: Counts | undefined;
  private fullReadIsUnfinished = false;
  /** The mirror's revision when its open tasks were last shown to be open still. */
  private confirmed = 0;
  /** The mirror's revision when the names were last read. */
  private named = 0;

  constructor(
    private readonly client: RobocoClient,
    { cache, clock }: Pick<SourcePorts, "cache" | "clock">,
    extras: Extras = {},
  ) {
    this.clock = clock;
    this.readings = new Readings(clock);
    this.extras = new ExtraReadings(extras, client.hasToken);
    // The feed refuses an auditor's token.
    this.glance = new Glance(!client.hasToken);
    this.cache = cache && new BodyCache(cache, client.base, clock);
    this.auditor = robocoAuditor(client, (taskId) => {
      if (this.mirror.bodies.has(taskId)) this.mirror.findingsDue.add(taskId);
    });
  }

  async check(): Promise<string> {
    const counts = await readCounts(this.client.once);
    return `RoboCo has ${count(totalOf(counts), "task")}, of which ${count(counts.completed ?? 0, "is completed", "are completed")}.`;
  }

  read(request: ReadRequest): Promise<Reading> {
    return this.turns.take(async () => {
      await (this.loading ??= this.cache?.loadInto(this.mirror));
      return this.readNow(request).finally(() => this.cache?.saveFrom(this.mirror));
    });
  }

  private async readNow({ depth, signal, onProgress }: ReadRequest): Promise<Reading> {
    const { mirror } = this;
    const get = this.client.patient(signal);
    const download = new Download(get, mirror, this.clock, onProgress);
    const counts = await readCounts(get);
    const isFull = depth === "full" || !this.names || this.fullReadIsUnfinished;
    try {
      await (isFull ? this.readAll(get, counts, download) : this.poll(get, counts, download));
      const withheld = await this.catchUp(get, counts, download);
      const hasNews = isFull || mirror.revision !== this.named;
      const fresh = hasNews || !this.names ? await readNames(get) : this.names;
      this.named = mirror.revision;
      if (!this.names || !areSameNames(this.names, fresh)) this.names = fresh;
      this.fullReadIsUnfinished = false;
      const reading = await this.readings.of(mirror, this.names, { ...this.gaps, withheld });
      return await this.extras.add(reading, get, this.names, isFull);
    } finally {
      for (const id of download.failed) if (mirror.rows.has(id)) mirror.bodiesDue.add(id);
    }
  }

  private async readAll(get: Get, counts: Counts, download: Download): Promise<void> {
    this.mirror.doubtSilentParts(!this.fullReadIsUnfinished);
    this.fullReadIsUnfinished = true;
    await this.survey(get, counts, download);
  }

  private async poll(get: Get, counts: Counts, download: Download): Promise<void> {
    const { mirror } = this;
    const isExplained = (): boolean =>
      areSameCounts(counts, mirror.counts()) || areSameCounts(counts, this.unmatched);
    await this.glance.take(get, counts, mirror);
    if (!isExplained()) mirror.doubtUnfinished(await listUnfinished(get, counts));
    await download.bodies(false);
    if (!isExplained()) await this.survey(get, counts, download);
  }

  private async survey(get: Get, counts: Counts, download: Download): Promise<void> {
    const { mirror } = this;
    const { rows, nameless, incomplete, counts: recounted } = await listAll(get, counts);
    mirror.keepOnly(rows);
    await forEachInSlices(rows.values(), this.clock, (row) => mirror.notice([row]));
    this.gaps = { nameless, incomplete };
    const cannotMatch = incomplete !== undefined || nameless > 0 || "" in mirror.counts();
    this.unmatched = cannotMatch ? recounted : undefined;
    await download.bodies(true);
  }

  /**
   * A body may lack a dependency because its target finished after we read that target. So open
   * tasks are checked after the last body. Gives those that there was no round left for.
   */
  private async catchUp(get: Get, counts: Counts, download: Download): Promise<string[]> {
    const { mirror } = this;
    for (let round = 1; ; round++) {
      await download.findings();
      if (mirror.revision === this.confirmed) return [];
      const finished = mirror.doubtUnfinished(await listUnfinished(get, counts));
      if (finished.length === 0) this.confirmed = mirror.revision;
      if (finished.length === 0 || round > mostRounds) return finished;
      const { revision } = mirror;
      await download.bodies(false);
      if (mirror.revision === revision) this.confirmed = revision;
    }
  }
}

function areSameCounts(ours: Counts, theirs: Counts | undefined): boolean {
  if (!theirs) return false;
  return Object.keys({ ...ours, ...theirs }).every(
    (key) => (ours[key] ?? 0) === (theirs[key] ?? 0),
  );
}
