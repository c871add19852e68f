import type { Clock } from "../../pacing/clock";
import { forEachInSlices, inSlices } from "../../pacing/slices";
import type { TaskFacts } from "../../tasks/task";
import { compareText } from "../../values/order";
import type { VaultModel } from "../../vault/model";
import {
  changedAt,
  day,
  historiesOf,
  millisBetween,
  type History,
  type TaskMention,
} from "../source-history";
import type { Check, Scope } from "./check";
import { bottleneckChecks } from "./checks/bottlenecks";
import { deviationChecks } from "./checks/deviations";
import { driftChecks } from "./checks/drift";
import { handOffChecks } from "./checks/hand-offs";
import { qaChecks } from "./checks/qa";
import { recurringChecks } from "./checks/recurring";
import { tracingChecks } from "./checks/tracing";

export interface Observation {
  /** The id of the check that made it. */
  check: string;
  topic: string;
  /** Plain text, which may quote the tracker. */
  text: string;
  /** How many tasks were examined. */
  sample: number;
  tasks: TaskMention[];
}

export interface CheckOutcome {
  id: string;
  topic: string;
  title: string;
  status: "observed" | "clear" | "too-little-data" | "unsupported";
  sample: number;
  /** Why it did not run. */
  reason?: string;
}

export interface SourceSweep {
  source: string;
  tasks: number;
  open: number;
  /** False when the source could not be read in full, so that open work may be missing. */
  sawOpenWork: boolean;
  /** The completed tasks that were examined. The times cover those that are not `undated`. */
  recent: { tasks: number; undated?: number; from?: string; to?: string };
  observations: Observation[];
  checks: CheckOutcome[];
}

export const checks: readonly Check[] = [
  ...driftChecks,
  ...qaChecks,
  ...recurringChecks,
  ...tracingChecks,
  ...handOffChecks,
  ...bottleneckChecks,
  ...deviationChecks,
];

/** A sweep is about the last 30 days of work, or the last 50 tasks where that is more. */
const period = { millis: 30 * day, leastTasks: 50 };

/** Sources are swept apart, as each has its own customs. The interface draws between the steps. */
export async function sweep(
  model: VaultModel,
  clock: Clock,
  unseen: ReadonlyMap<string, string> = new Map(),
): Promise<SourceSweep[]> {
  const sweeps: SourceSweep[] = [];
  for (const history of await inSlices(historiesOf(model, clock.now()), clock)) {
    await clock.sleep(0);
    sweeps.push(await sweepSource(scopeOf(history), !unseen.has(history.source), clock));
  }
  return sweeps;
}

async function sweepSource(scope: Scope, sawOpenWork: boolean, clock: Clock): Promise<SourceSweep> {
  const results: ReturnType<typeof run>[] = [];
  await clock.sleep(0);
  await forEachInSlices(checks, clock, (check) => results.push(run(check, scope)));
  const ends = scope.recent.flatMap(({ completedAt }) => completedAt ?? []);
  const undated = scope.recent.length - ends.length || undefined;
  return {
    source: scope.source,
    tasks: scope.tasks.length,
    open: scope.tasks.filter(({ state }) => state === "open").length,
    sawOpenWork,
    recent: { tasks: scope.recent.length, undated, from: ends.at(-1), to: ends[0] },
    observations: results.flatMap(({ observations }) => observations),
    checks: results.map(({ outcome }) => outcome),
  };
}

/** The latest that it can have ended. Good for choosing and ordering, and never to be shown. */
function endOf(task: TaskFacts): string | undefined {
  return task.completedAt ?? changedAt(task);
}

function scopeOf(history: History): Scope {
  const completed = history.tasks
    .filter(({ state }) => state === "completed")
    .sort((a, b) => compareText(endOf(b) ?? "", endOf(a) ?? ""));
  // A task with no date cannot be ruled out as old.
  const recent = completed.filter(
    (task, place) =>
      place < period.leastTasks || (millisBetween(endOf(task), history.asOf) ?? 0) <= period.millis,
  );
  return { ...history, completed, recent };
}

function run(check: Check, scope: Scope): { outcome: CheckOutcome; observations: Observation[] } {
  const { id, topic, title, least } = check;
  const sample = check.sample(scope);
  const ended = (
    status: CheckOutcome["status"],
    reason?: string,
    observations: Observation[] = [],
  ): ReturnType<typeof run> => ({
    outcome: { id, topic, title, status, sample: sample.length, reason },
    observations,
  });
  const lacking = check.lacks?.(scope);
  if (lacking) return ended("unsupported", `No ${lacking} on record.`);
  if (sample.length < least) {
    return ended("too-little-data", `Needs ${least} tasks, and has ${sample.length}.`);
  }
  const sightings = check.look(sample, scope);
  if (typeof sightings === "string") return ended("unsupported", sightings);
  const observations = sightings.map(({ text, tasks, sample: size = sample.length }) => ({
    check: id,
    topic,
    text,
    sample: size,
    tasks: tasks.map((task) => scope.mention(task)),
  }));
  return ended(observations.length > 0 ? "observed" : "clear", undefined, observations);
}
