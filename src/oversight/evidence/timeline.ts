import { severityTally, type Finding } from "../../tasks/finding";
import type { TaskFacts } from "../../tasks/task";
import { groupBy } from "../../values/groups";
import { compareText } from "../../values/order";

export interface TaskEvent {
  at: string;
  taskId: string;
  kind: "created" | "started" | "sent-back" | "committed" | "waived" | "completed";
  /** Plain text, which may quote the tracker. */
  text: string;
}

/** What has a recorded time, oldest first. No tracker gives us a log of its transitions. */
export function timelineOf(tasks: readonly TaskFacts[]): TaskEvent[] {
  return tasks.flatMap(eventsOf).sort((a, b) => compareText(a.at, b.at));
}

/** A task's findings by round, the first round first. */
export function roundsOf({ findings = [] }: TaskFacts): [round: number, findings: Finding[]][] {
  return [...groupBy(findings, ({ round = 1 }) => round)].sort(([a], [b]) => a - b);
}

function eventsOf(task: TaskFacts): TaskEvent[] {
  const event = (at: string | undefined, kind: TaskEvent["kind"], text: string): TaskEvent[] =>
    at ? [{ at, taskId: task.id, kind, text }] : [];
  return [
    ...event(
      task.createdAt,
      "created",
      task.createdBy ? `Created by ${task.createdBy}` : "Created",
    ),
    ...event(task.startedAt, "started", "Started"),
    ...(task.commits ?? []).flatMap(({ at, hash, subject }) =>
      event(at, "committed", `Commit ${hash.slice(0, 8)}: ${subject}`),
    ),
    ...roundsOf(task).flatMap(([round, findings]) => {
      const by = findings[0]?.author ? ` by ${findings[0].author}` : "";
      const text = `Sent back${by} in round ${round}: ${severityTally(findings)}`;
      return event(findings[0]?.createdAt, "sent-back", text);
    }),
    ...(task.findings ?? []).flatMap(({ status, severity, waiver, updatedAt }) =>
      status === "waived"
        ? event(waiver?.at ?? updatedAt, "waived", `Waived a finding (${severity})`)
        : [],
    ),
    ...event(task.completedAt, "completed", "Completed"),
  ];
}
