import { reworkRounds } from "../../../tasks/rework";
import type { TaskFacts } from "../../../tasks/task";
import { formatSpan, latest } from "../../../tasks/time";
import { spoken } from "../../../wording/phrases";
import { related } from "../../signs";
import { hour, millisBetween } from "../../source-history";
import { needs, needsRework, type Check, type Scope } from "../check";
import { comparableGroups } from "../groups";
import {
  describeShare,
  isClearlyAbove,
  isClearlyLonger,
  leastForRate,
  median,
  shareOf,
} from "../statistics";

const topic = "Hand-off friction";
const needsTeams = needs("teams", ({ team }) => team);

/** Work comes to a team from its parent, and from what it waits for. */
function handOffsTo(task: TaskFacts, { forest }: Scope): string[] {
  const { team: to } = task;
  return [forest.parentOf(task.id), ...related(task, "waits-for", forest)].flatMap((giver) =>
    to && giver?.team && giver.team !== to ? [`from ${spoken(giver.team)} to ${spoken(to)}`] : [],
  );
}

/** From when the task could begin until it did. */
function waitOf(task: TaskFacts, { forest }: Scope): number {
  const ends = related(task, "waits-for", forest).map(({ completedAt }) => completedAt);
  return Math.max(0, millisBetween(latest([task.createdAt, ...ends]), task.startedAt) ?? 0);
}

/** A lone task waits in a backlog, which is no fair comparison. */
function passedOn({ recent, forest }: Scope): TaskFacts[] {
  return recent.filter(
    (task) =>
      task.team && (!forest.isRoot(task.id) || related(task, "waits-for", forest).length > 0),
  );
}

const wasReworked = (task: TaskFacts): boolean => reworkRounds(task) > 0;

export const handOffChecks: Check[] = [
  {
    id: "slow-hand-offs",
    topic,
    title: "Work that waits between teams",
    lacks: (scope) => needsTeams(scope) || needs("start times", (task) => task.startedAt)(scope),
    sample: (scope) => passedOn(scope).filter(({ createdAt, startedAt }) => createdAt && startedAt),
    least: leastForRate,
    look(sample, scope) {
      const timed = sample
        .map((task) => ({ task, wait: waitOf(task, scope) }))
        .sort((a, b) => b.wait - a.wait);
      const groups = comparableGroups(timed, ({ task }) => handOffsTo(task, scope));
      return groups.flatMap(({ name, inside, outside }) => {
        const waits = inside.map(({ wait }) => wait);
        const others = outside.map(({ wait }) => wait);
        if (!isClearlyLonger(waits, others, 4 * hour, groups.length)) return [];
        return {
          text: `${inside.length} tasks handed ${name} waited ${formatSpan(median(waits))} to start, at the median, against ${formatSpan(median(others))} for the other ${outside.length}.`,
          tasks: inside.map(({ task }) => task),
        };
      });
    },
  },
  {
    id: "hand-off-rework",
    topic,
    title: "Rework after a change of team",
    lacks: (scope) => needsTeams(scope) || needsRework(scope),
    sample: passedOn,
    least: leastForRate,
    look(sample, scope) {
      const groups = comparableGroups(sample, (task) => handOffsTo(task, scope));
      return groups.flatMap(({ name, inside, outside }) => {
        const [ours, others] = [shareOf(inside, wasReworked), shareOf(outside, wasReworked)];
        if (!isClearlyAbove(ours, others, groups.length)) return [];
        return {
          text: `Of the tasks handed ${name}, ${describeShare(ours)} needed rework, against ${describeShare(others)} of the others.`,
          tasks: inside.filter(wasReworked),
        };
      });
    },
  },
];
