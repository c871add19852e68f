import type { TaskFacts } from "../../../tasks/task";
import { hasQaNote } from "../../signs";
import { leavesOf, needs, sighted, type Check, type Scope } from "../check";
import { describeShare, leastForRule, shareOf } from "../statistics";

interface Trace {
  id: string;
  /** As in "finished with no commit". */
  name: string;
  plural: string;
  isIn(task: TaskFacts, scope: Scope): boolean;
  /** Research and planning leave no code. */
  codeOnly?: boolean;
}

const notCode = /^(?:research|planning|design|administrative|documentation|docs|decision|epic)$/i;

/** A missing trace is a gap only where leaving one is the custom. */
function gapCheck(trace: Trace): Check {
  const owing = (tasks: TaskFacts[], scope: Scope): TaskFacts[] =>
    leavesOf(tasks, scope).filter(
      ({ type = "", links = [] }) =>
        !(trace.codeOnly && notCode.test(type)) &&
        !links.some(({ kind }) => kind === "replaced-by"),
    );
  return {
    id: trace.id,
    topic: "Tracing gaps",
    title: `Finished with no ${trace.name}`,
    lacks: (scope) => needs(trace.plural, (task) => trace.isIn(task, scope))(scope),
    sample: (scope) => owing(scope.recent, scope),
    least: leastForRule,
    look(sample, scope) {
      const has = (task: TaskFacts): boolean => trace.isIn(task, scope);
      const ever = shareOf(owing(scope.completed, scope), has);
      if (ever.part < ever.whole / 2 && shareOf(sample, has).part < sample.length / 2) {
        return `Not the custom here: ${describeShare(ever)} completed tasks have ${trace.plural}.`;
      }
      const gaps = sample.filter((task) => !has(task));
      const share = describeShare({ part: gaps.length, whole: sample.length });
      return sighted(gaps, `Of the completed tasks, ${share} had no ${trace.name}.`);
    },
  };
}

/** One pull request often carries all the subtasks of a parent. */
function hasPullRequest(task: TaskFacts, { forest }: Scope): boolean {
  return (task.pullRequest ?? forest.parentOf(task.id)?.pullRequest) !== undefined;
}

const traces: Trace[] = [
  {
    id: "no-commit",
    name: "commit",
    plural: "commits",
    isIn: ({ commits }) => commits !== undefined,
    codeOnly: true,
  },
  {
    id: "no-pull-request",
    name: "pull request",
    plural: "pull requests",
    isIn: hasPullRequest,
    codeOnly: true,
  },
  { id: "no-qa-note", name: "QA note", plural: "QA notes", isIn: hasQaNote, codeOnly: true },
  {
    id: "no-criteria",
    name: "acceptance criteria",
    plural: "acceptance criteria",
    isIn: ({ hasCriteria }) => hasCriteria === true,
  },
];

export const tracingChecks = traces.map(gapCheck);
