import type { TaskNote } from "../../src/vault/catalog";
import type { Finding } from "../../src/tasks/finding";
import type { TaskFacts } from "../../src/tasks/task";

/** An instant, in hours since the history began. */
export const at = (hours: number) =>
  new Date(Date.UTC(2026, 2, 2) + hours * 3_600_000).toISOString();

/** Later than anything in these histories. */
export const now = Date.UTC(2027, 0, 1);

/** A task that was created at `hours` and went well. */
export function finished(id: string, hours: number, facts: Partial<TaskFacts> = {}): TaskFacts {
  return {
    id,
    title: `Task ${id}`,
    status: "completed",
    state: "completed",
    type: "code",
    team: "backend",
    project: "Shop",
    createdAt: at(hours),
    startedAt: at(hours + 1),
    completedAt: at(hours + 3),
    updatedAt: at(hours + 3),
    commits: [{ hash: `c0ffee${id}`, subject: "Do it" }],
    pullRequest: `#${id}`,
    hasCriteria: true,
    noteLabels: ["Developer", "QA"],
    ...facts,
  };
}

/** A task that last changed at `hours`. */
export function unfinished(id: string, hours: number, facts: Partial<TaskFacts> = {}): TaskFacts {
  const times = { createdAt: at(hours), updatedAt: at(hours) };
  return { id, title: `Task ${id}`, status: "pending", state: "open", ...times, ...facts };
}

export function finding(facts: Partial<Finding> = {}): Finding {
  return { id: "f1", severity: "major", status: "verified", origin: "qa", round: 1, ...facts };
}

export function notesOf(tasks: TaskFacts[], source = "shop"): TaskNote[] {
  return tasks.map((facts) => ({
    source,
    id: facts.id,
    facts,
    path: `Annals/${source} ${facts.id}.md`,
    textHash: "",
  }));
}
