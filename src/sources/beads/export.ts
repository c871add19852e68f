import type { Task } from "../../tasks/task";
import { oncePer } from "../../values/once";
import { compareText } from "../../values/order";
import { listOf } from "../../wording/phrases";
import { linkCounter, maxRecords, refuseIfTooMany } from "../fields";
import { refuseJsonPastLimits } from "../files/json-text";
import type { Reading } from "../source";
import { readRecord, type BeadsRecord } from "./record";

type TaskRecord = Extract<BeadsRecord, { kind: "task" }>;

export interface ParsedExport extends Pick<Reading, "tasks" | "unreadable" | "warnings"> {
  /** By line, what was read from it. Given back with the next version, it spares unchanged lines. */
  records: Map<string, BeadsRecord>;
}

/** Reads `issues.jsonl`. A merge can repeat an id: the record that was updated last counts. */
export function parseExport(
  text: string,
  fileName: string,
  earlier?: ParsedExport["records"],
): ParsedExport {
  const records = new Map<string, BeadsRecord>();
  const byId = new Map<string, TaskRecord>();
  const unreadable: Reading["unreadable"] = [];
  const repeated = new Set<string>();
  const times = new Map<string, string | undefined>();
  const isLatest = (id: string, at: string | undefined): boolean => {
    const rival = times.get(id);
    if (at && rival && at < rival) return false;
    times.set(id, at);
    return true;
  };
  const countLinks = linkCounter(fileName);
  const lines = text.trimEnd().split(/\r\n?|\n/, maxRecords + 1);
  refuseIfTooMany(lines.length, "line", fileName);
  refuseJsonPastLimits(text, fileName);
  lines.forEach((raw, at) => {
    const line = raw.trim();
    if (!line) return;
    const record = earlier?.get(line) ?? readRecord(line);
    records.set(line, record);
    if (record.kind === "task") {
      countLinks(record.parentIds);
      countLinks(record.task.facts.links);
      const { id, updatedAt } = record.task.facts;
      if (byId.has(id)) repeated.add(id);
      if (isLatest(id, updatedAt)) byId.set(id, record);
    } else if (record.kind === "not-work") {
      const { deletedId: id, updatedAt } = record;
      if (id !== undefined && isLatest(id, updatedAt)) byId.delete(id);
    } else {
      const advice = /^(?:<{7}|={7}|>{7}|\|{7})/.test(line)
        ? "it is a mark of a merge conflict. Settle the conflict"
        : `${record.reason}. Correct the line, or export again`;
      unreadable.push({ id: record.id, message: `${fileName}:${at + 1}: ${advice}.` });
    }
  });

  const tasks = [...byId.values()].map((record) => withParent(record, byId));
  const warnings =
    repeated.size > 0
      ? [`${fileName} repeats ${listOf([...repeated], 5)}. The line that was updated last counts.`]
      : [];
  return { tasks, unreadable, warnings, records };
}

/** Reads one version of an export after another. Most lines stay, and are not read again. */
export function versionReader(): (text: string) => Task[] {
  let earlier = new Map<string, BeadsRecord>();
  return (text) => {
    const records = new Map(
      text.split("\n").map((line) => [line, earlier.get(line) ?? readRecord(line)]),
    );
    earlier = records;
    const tasks = [...records.values()].filter((record) => record.kind === "task");
    return tasks.map(taskOf);
  };
}

const taskOf = oncePer((record: TaskRecord) => withParent(record, new Map()));

/** A link overrides the id: with none, `x.1` is a child of `x`. Further parents become related tasks. */
function withParent({ task, parentIds }: TaskRecord, byId: ReadonlyMap<string, TaskRecord>): Task {
  const dotted = /^(.+)\.\d+$/.exec(task.facts.id)?.[1];
  const named = [...new Set(parentIds)].sort(compareText);
  const present = named.filter((id) => byId.has(id));
  const implied = named.length === 0 && byId.has(dotted ?? "") ? dotted : undefined;
  const parentId = present.find((id) => id === dotted) ?? present[0] ?? named[0] ?? implied;
  if (parentId === undefined) return task;
  const others = named
    .filter((id) => id !== parentId)
    .map((id) => ({ kind: "related", id }) as const);
  return {
    ...task,
    facts: { ...task.facts, parentId, links: [...(task.facts.links ?? []), ...others] },
  };
}
