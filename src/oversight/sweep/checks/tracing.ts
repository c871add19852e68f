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

function owingAmong(tasks: TaskFacts[], scope: Scope, codeOnly = false): TaskFacts[] {
  return leavesOf(tasks, scope).filter(
    ({ type = "", links = [] }) =>
      !(codeOnly && notCode.test(type)) && !links.some(({ kind }) => kind === "replaced-by"),
  );
}

/** A missing trace is a gap only where leaving one is the custom. */
function gapCheck(trace: Trace): Check {
  const owing = (tasks: TaskFacts[], scope: Scope): TaskFacts[] =>
    owingAmong(tasks, scope, trace.codeOnly);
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

const noChange: Check = {
  id: "no-change",
  topic: "Tracing gaps",
  title: "Closed with no sign of a change",
  lacks: needs("the commits that closed its tasks", ({ inferred }) => inferred?.basis),
  sample: (scope) => owingAmong(scope.recent, scope, true),
  least: leastForRule,
  look(sample, scope) {
    const bare = sample.filter(
      (task) =>
        task.inferred?.isBare &&
        !hasPullRequest(task, scope) &&
        !scope.forest.parentOf(task.id)?.commits,
    );
    const share = describeShare({ part: bare.length, whole: sample.length });
    return sighted(
      bare,
      `Of the completed tasks, ${share} have no commit, and were closed in one that changed only the tracker's files.`,
    );
  },
};

export const tracingChecks = [...traces.map(gapCheck), noChange];
