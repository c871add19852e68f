import { isBlocking } from "../../../tasks/finding";
import type { TaskFacts } from "../../../tasks/task";
import { count } from "../../../wording/phrases";
import { isOrdered, openSubtasks, related } from "../../signs";
import { hour, millisBetween } from "../../source-history";
import { needs, needsFindings, sighted, type Check, type Scope } from "../check";
import { leastForRule } from "../statistics";

/** `what` goes on from "3 tasks were". */
function breach(
  what: string,
  breaks: (task: TaskFacts, scope: Scope) => boolean,
): Omit<Check, "id" | "title"> {
  return {
    topic: "Process deviations",
    sample: ({ recent }) => recent,
    least: leastForRule,
    look(sample, scope) {
      const tasks = sample.filter((task) => breaks(task, scope));
      return sighted(tasks, `${count(tasks.length, "task was", "tasks were")} ${what}.`);
    },
  };
}

/** People close a batch of finished tasks in any order. */
const closingBatch = hour;

function ranAhead(task: TaskFacts, { forest }: Scope): boolean {
  return related(task, "waits-for", forest).some((target) => {
    // Some people link a subtask to its epic with a dependency.
    if (target.type === "epic" || target.id === task.parentId || target.reopened) return false;
    // Work that was filed afterwards is a follow-up, linked the wrong way round.
    if ((millisBetween(task.completedAt, target.createdAt) ?? 0) > 0) return false;
    const lateBy = millisBetween(task.completedAt, target.completedAt) ?? 0;
    return target.state === "open" || lateBy > closingBatch;
  });
}

export const deviationChecks: Check[] = [
  {
    id: "open-severe-findings",
    title: "Completed over a severe finding",
    lacks: needsFindings,
    ...breach("completed with a blocker or major finding still open", ({ findings = [] }) =>
      findings.some(isBlocking),
    ),
  },
  {
    id: "open-subtasks",
    title: "Completed before its subtasks",
    lacks: needs("subtasks", ({ parentId }) => parentId),
    ...breach(
      "completed with subtasks that are still open",
      (task, { forest }) => openSubtasks(task, forest).length > 0,
    ),
  },
  {
    id: "out-of-order",
    title: "Completed before its dependency",
    lacks: needs("dependencies", isOrdered),
    ...breach("completed ahead of a dependency", ranAhead),
  },
  {
    id: "self-review",
    title: "Reviewed by its own author",
    lacks: needs("reviewers", ({ findings }) => findings?.some(({ author }) => author)),
    ...breach("reviewed by someone who also did the work", ({ findings = [], authors = [] }) =>
      findings.some(({ author }) => author !== undefined && authors.includes(author)),
    ),
  },
];
