import { reworkRounds } from "../../../tasks/rework";
import type { TaskFacts } from "../../../tasks/task";
import { leavesOf, needs, needsRework, type Check, type Scope } from "../check";
import { describeShare, isClearlyAbove, leastForRate, shareOf } from "../statistics";

const mostLatest = 50;
const mostEarlier = 200;

/** Compares the latest completed tasks with those before them. */
function rising(
  what: string,
  has: (task: TaskFacts) => boolean,
  among: (scope: Scope) => TaskFacts[],
): Omit<Check, "id" | "title"> {
  return {
    topic: "Quality drift",
    least: 2 * leastForRate,
    sample: (scope) =>
      among(scope)
        .filter(({ completedAt }) => completedAt)
        .slice(0, mostLatest + mostEarlier),
    look(sample) {
      const latest = sample.slice(0, Math.min(mostLatest, Math.floor(sample.length / 2)));
      const [now, before] = [shareOf(latest, has), shareOf(sample.slice(latest.length), has)];
      if (!isClearlyAbove(now, before)) return [];
      const text = `Of the latest completed tasks, ${describeShare(now)} ${what}, up from ${describeShare(before)} before them.`;
      return [{ text, tasks: latest.filter(has) }];
    },
  };
}

const isBug = ({ type = "" }: TaskFacts): boolean => /^(?:bug|defect|regression)$/i.test(type);

export const driftChecks: Check[] = [
  {
    id: "rework-rising",
    title: "More rework than before",
    lacks: needsRework,
    // A parent can be sent back too, and the trends count that.
    ...rising(
      "needed rework",
      (task) => reworkRounds(task) > 0,
      ({ completed }) => completed,
    ),
  },
  {
    id: "bugs-rising",
    title: "More bug fixes than before",
    lacks: needs("tasks of the type bug", isBug),
    ...rising("were bug fixes", isBug, (scope) => leavesOf(scope.completed, scope)),
  },
];
