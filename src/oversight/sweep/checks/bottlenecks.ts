import { shortIdOf } from "../../../tasks/identity";
import type { TaskFacts } from "../../../tasks/task";
import { formatSpan } from "../../../tasks/time";
import { groupByEach } from "../../../values/groups";
import { count, spoken } from "../../../wording/phrases";
import { idleMillis, isAtWork, isOrdered, related } from "../../signs";
import { day, millisBetween } from "../../source-history";
import { leavesOf, needs, type Check, type Scope } from "../check";
import { comparableGroups, placesOf, withoutEchoes } from "../groups";
import { isClearlyLonger, leastForRate, median } from "../statistics";

const topic = "Bottlenecks";
const leastInQueue = 3;
const idleAfter = 3 * day;
const mostBlockers = 5;

const openTasks = ({ tasks }: Scope): TaskFacts[] => tasks.filter(({ state }) => state === "open");

function spanOf({ startedAt, createdAt, completedAt }: TaskFacts): number {
  return millisBetween(startedAt ?? createdAt, completedAt) ?? -1;
}

export const bottleneckChecks: Check[] = [
  {
    id: "stuck-queues",
    topic,
    title: "Work that piles up in one status",
    lacks: ({ asOf }) => asOf === undefined && "dates",
    sample: openTasks,
    least: leastInQueue,
    look(sample, scope) {
      const atWork = sample.filter((task) => isAtWork(task, scope.forest));
      return [...groupByEach(atWork, ({ status }) => [spoken(status)])].flatMap(
        ([status, queue]) => {
          const stuck = queue
            .map((task) => ({ task, idle: idleMillis(task, scope) }))
            .filter(({ idle }) => idle >= idleAfter)
            .sort((a, b) => b.idle - a.idle);
          if (stuck.length < leastInQueue) return [];
          return {
            text: `${stuck.length} of the ${count(queue.length, "task")} in the status "${status}" stood still for ${formatSpan(idleAfter)} or more: ${formatSpan(median(stuck.map(({ idle }) => idle)))} at the median.`,
            tasks: stuck.map(({ task }) => task),
            sample: queue.length,
          };
        },
      );
    },
  },
  {
    id: "idle-blockers",
    topic,
    title: "One task that holds up many",
    lacks: (scope) => needs("dependencies", isOrdered)(scope) || (!scope.asOf && "dates"),
    sample: openTasks,
    least: leastInQueue + 1,
    look(sample, scope) {
      const openAt = (task: TaskFacts, kind: "blocks" | "waits-for"): TaskFacts[] =>
        related(task, kind, scope.forest).filter(({ state }) => state === "open");
      // Only the head of a chain can be acted on.
      return sample
        .map((task) => ({ task, held: openAt(task, "blocks") }))
        .filter(({ task, held }) => held.length >= leastInQueue && !openAt(task, "waits-for")[0])
        .map((blocker) => ({ ...blocker, idle: idleMillis(blocker.task, scope) }))
        .filter(({ idle }) => idle >= idleAfter)
        .sort((a, b) => b.held.length - a.held.length)
        .slice(0, mostBlockers)
        .map(({ task, held, idle }) => ({
          text: `${count(held.length, "open task")} wait for ${shortIdOf(task.id)}, which has not changed for ${formatSpan(idle)}.`,
          tasks: [task, ...held],
        }));
    },
  },
  {
    id: "slow-teams",
    topic,
    title: "Where work takes longest",
    lacks: needs("teams or projects", ({ team, project }) => team ?? project),
    sample: (scope) => leavesOf(scope.recent, scope).filter((task) => spanOf(task) >= 0),
    least: leastForRate,
    look(sample) {
      const groups = comparableGroups(sample, placesOf);
      const slow = groups.filter(({ inside, outside }) =>
        isClearlyLonger(inside.map(spanOf), outside.map(spanOf), day, groups.length),
      );
      const typical = (tasks: TaskFacts[]): string => formatSpan(median(tasks.map(spanOf)));
      return withoutEchoes(slow).map(({ name, inside, outside }) => ({
        text: `${inside.length} tasks ${name} took ${typical(inside)} at the median, against ${typical(outside)} for the other ${outside.length}.`,
        tasks: inside.sort((a, b) => spanOf(b) - spanOf(a)),
      }));
    },
  },
];
