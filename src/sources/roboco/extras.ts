import * as z from "zod/mini";
import { inParallel } from "../../pacing/parallel";
import type { JournalEntry, Task } from "../../tasks/task";
import { isSame } from "../../values/equality";
import { unless } from "../http/failures";
import type { Extras, Reading } from "../source";
import type { Get } from "./client";
import { unlessRefused } from "./failures";
import { Journals } from "./journals";
import type { Names } from "./names";

const metricsSchema = z.object({ cost_usd: z.nullish(z.number()) });

/** Adds cost and journals to a reading. With neither switched on, it asks for nothing. */
export class ExtraReadings {
  private readonly journals = new Journals();
  /** By task id, with the state of the task that it was asked for. */
  private readonly costs = new Map<string, { asOf: string | undefined; usd: number | undefined }>();
  private tasks = new Map<string, Task>();
  private last: { plain: Reading; reading: Reading } | undefined;

  constructor(
    private readonly wanted: Extras,
    private readonly hasToken: boolean,
  ) {}

  async add(plain: Reading, get: Get, names: Names, isFull: boolean): Promise<Reading> {
    const { cost = false, journals = false } = this.wanted;
    if (!cost && !journals) return plain;
    if (this.last?.plain === plain && !isFull) return this.last.reading;

    const warnings = [...plain.warnings];
    if (cost && !(await this.readCosts(plain.tasks, get))) {
      warnings.push(
        "RoboCo gives costs only to its CEO, or when it asks for no token, so none were read.",
      );
    }
    const entries = journals
      ? await this.journals.read(get, names, isFull).catch(unlessRefused)
      : undefined;
    if (journals && !entries) warnings.push("RoboCo did not give its journals. Check its version.");

    const tasks = plain.tasks.map((task) =>
      this.extended(task, entries && (entries.get(task.facts.id) ?? [])),
    );
    const before = this.last;
    const isAsBefore =
      before?.plain === plain &&
      isSame(before.reading.warnings, warnings) &&
      tasks.every((task, place) => task === before.reading.tasks[place]);
    this.tasks = new Map(tasks.map((task) => [task.facts.id, task]));
    this.last = isAsBefore ? before : { plain, reading: { ...plain, tasks, warnings } };
    return this.last.reading;
  }

  private extended({ facts, text }: Task, journals: JournalEntry[] | undefined): Task {
    const costUsd = this.costs.get(facts.id)?.usd;
    const task = { facts: { ...facts, costUsd }, text: { ...text, journals } };
    const before = this.tasks.get(facts.id);
    return before && isSame(before, task) ? before : task;
  }

  /** One request for each finished task. False when the server refuses them. */
  private async readCosts(tasks: readonly Task[], get: Get): Promise<boolean> {
    if (this.hasToken) return false;
    const due = tasks.filter(({ facts }) => {
      const known = this.costs.get(facts.id);
      return facts.state !== "open" && (!known || known.asOf !== facts.updatedAt);
    });
    try {
      await inParallel(due, async ({ facts }) => {
        const metrics = await get(`/dashboard/metrics/task/${facts.id}`, metricsSchema).catch(
          unless(404, 500),
        );
        // The server gives 0 for a task of which it has no record.
        const usd = metrics?.cost_usd === 0 ? undefined : (metrics?.cost_usd ?? undefined);
        this.costs.set(facts.id, { asOf: facts.updatedAt, usd });
      });
      return true;
    } catch (error) {
      unlessRefused(error);
      return false;
    }
  }
}
