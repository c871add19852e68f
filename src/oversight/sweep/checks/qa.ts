import { isSevere, type Finding } from "../../../tasks/finding";
import { reworkRounds } from "../../../tasks/rework";
import type { TaskFacts } from "../../../tasks/task";
import { count } from "../../../wording/phrases";
import { hasQaNote } from "../../signs";
import { needs, needsRework, sighted, type Check } from "../check";
import { comparableGroups, placesOf, withoutEchoes } from "../groups";
import { describeShare, isClearlyAbove, leastForRate, leastForRule, shareOf } from "../statistics";

const topic = "QA patterns";
const manyRounds = 3;

const isFromQa = ({ origin }: Finding): boolean => origin === "qa";
const failedQa = ({ findings = [] }: TaskFacts): boolean => findings.some(isFromQa);
const metQa = (task: TaskFacts): boolean => hasQaNote(task) || failedQa(task);
const slippedPastQa = ({ findings = [] }: TaskFacts): boolean =>
  findings.some((one) => one.origin !== undefined && !isFromQa(one) && isSevere(one));

const ofQa: Pick<Check, "topic" | "lacks" | "sample" | "least"> = {
  topic,
  lacks: needs("QA notes or findings", metQa),
  sample: ({ recent }) => recent.filter(metQa),
  least: leastForRate,
};

export const qaChecks: Check[] = [
  {
    ...ofQa,
    id: "qa-failures",
    title: "Where QA fails most",
    look(sample) {
      const groups = comparableGroups(sample, (task) => [
        ...placesOf(task),
        ...(task.authors ?? []).map((author) => `by ${author}`),
      ]);
      const standOut = groups.filter(({ inside, outside }) =>
        isClearlyAbove(shareOf(inside, failedQa), shareOf(outside, failedQa), groups.length),
      );
      const overall = shareOf(sample, failedQa);
      if (standOut.length === 0 && overall.part > overall.whole / 2) {
        return sighted(
          sample.filter(failedQa),
          `Most tasks failed QA at least once: ${describeShare(overall)}.`,
        );
      }
      return withoutEchoes(standOut).map(({ name, inside, outside }) => ({
        text: `Of the tasks ${name}, ${describeShare(shareOf(inside, failedQa))} failed QA at least once, against ${describeShare(shareOf(outside, failedQa))} of the others.`,
        tasks: inside.filter(failedQa),
      }));
    },
  },
  {
    ...ofQa,
    id: "qa-escapes",
    title: "Faults that passed QA",
    look(sample) {
      const slipped = sample.filter(slippedPastQa);
      if (slipped.length < Math.max(3, sample.length / 10)) return [];
      const share = describeShare(shareOf(sample, slippedPastQa));
      return sighted(
        slipped,
        `Of the tasks that passed QA, ${share} got a blocker or major finding in a later review.`,
      );
    },
  },
  {
    id: "rework-loops",
    topic,
    title: "Sent back again and again",
    lacks: needsRework,
    least: leastForRule,
    sample: (scope) => [
      ...scope.tasks.filter((task) => task.state === "open" && reworkRounds(task) > 0),
      ...scope.recent,
    ],
    look(sample) {
      const looping = sample
        .filter((task) => reworkRounds(task) >= manyRounds)
        .sort((a, b) => reworkRounds(b) - reworkRounds(a));
      const tasks = count(looping.length, "task was", "tasks were");
      return sighted(looping, `${tasks} sent back ${manyRounds} times or more.`);
    },
  },
];
