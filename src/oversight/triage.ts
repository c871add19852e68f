import { titleOf } from "../notes/mentions";
import { atOnce } from "../pacing/slices";
import { isBlocking, isOpen, severityTally, type Finding } from "../tasks/finding";
import { annalsIdOf, shortIdOf } from "../tasks/identity";
import { isInRework, reworkRounds } from "../tasks/rework";
import type { TaskFacts } from "../tasks/task";
import { formatSpan } from "../tasks/time";
import { groupByEach } from "../values/groups";
import { compareText } from "../values/order";
import type { TaskNote } from "../vault/catalog";
import type { VaultModel } from "../vault/model";
import { count, listOf, spoken } from "../wording/phrases";
import { idleMillis, isAtWork, openSubtasks, related } from "./signs";
import { changedAt, day, historiesOf, type History, type TaskMention } from "./source-history";

/** Most pressing first. */
const triageKinds = [
  "severe-finding",
  "rework",
  "blocked",
  "reopened",
  "stalled",
  "dead-dependency",
  "open-subtasks",
  "subtasks-done",
  "needs-repair",
  "duplicate",
  "stale-narrative",
] as const;

export type TriageKind = (typeof triageKinds)[number];

export interface TriageReason {
  kind: TriageKind;
  /** One sentence of plain text, which may quote the tracker. */
  why: string;
}

export interface TriageItem extends TaskMention {
  project?: string;
  /** Most pressing first, and never empty. */
  reasons: TriageReason[];
}

const stalledAfter = 7 * day;

type Rule = (task: TaskFacts, history: History) => string | false;

const taskRules: Partial<Record<TriageKind, Rule>> = {
  "severe-finding": ({ state, findings = [] }) =>
    state === "completed" &&
    findings.some(isBlocking) &&
    `Completed with ${tally(findings.filter(isBlocking))} still open.`,
  rework(task) {
    const [rounds, open] = [reworkRounds(task), (task.findings ?? []).filter(isOpen)];
    if (!isInRework(task) && !(task.state === "open" && rounds > 1)) return false;
    const times = rounds > 1 ? ` ${rounds} times` : "";
    return `Sent back for rework${times}${open.length > 0 ? `, with ${tally(open)} open` : ""}.`;
  },
  blocked(task, { forest }) {
    if (task.state !== "open" || task.status.toLowerCase() !== "blocked") return false;
    const targets = related(task, "waits-for", forest);
    const open = targets.filter(({ state }) => state === "open");
    if (open.length > 0) return `Blocked by ${idsOf(open)}.`;
    return targets.length > 0 ? "Blocked, though all that it waits for has ended." : "Blocked.";
  },
  reopened: ({ reopened }) => reopened === true && "Reopened after it was finished.",
  stalled(task, history) {
    if (!isAtWork(task, history.forest)) return false;
    const idle = idleMillis(task, history);
    return (
      idle >= stalledAfter && `No change for ${formatSpan(idle)} while ${spoken(task.status)}.`
    );
  },
  "dead-dependency"(task, { forest }) {
    const targets = task.state === "open" ? related(task, "waits-for", forest) : [];
    const cancelled = targets.filter(({ state }) => state === "cancelled");
    return cancelled.length > 0 && `Depends on cancelled work: ${idsOf(cancelled)}.`;
  },
  "subtasks-done"({ id, state }, { forest }) {
    const below =
      state === "open"
        ? forest
            .treeOf(id)
            .slice(1)
            .map(({ facts }) => facts.state)
        : [];
    const isDone = below.includes("completed") && !below.includes("open");
    return (
      isDone &&
      `Still open, though ${below.length > 1 ? `all ${below.length} of its subtasks are` : "its one subtask is"} finished.`
    );
  },
  "open-subtasks"(task, { forest }) {
    const open = task.state === "completed" ? openSubtasks(task, forest) : [];
    return open.length > 0 && `Completed with ${count(open.length, "subtask")} still open.`;
  },
};

/** What needs a look, and why: each task once, the most pressing first and then the latest. */
export function triageOf(model: VaultModel, now: number): TriageItem[] {
  const items = atOnce(historiesOf(model, now)).flatMap((history) =>
    [...groupByEach(history.notes, ({ id }) => [id]).values()].flatMap(([note, ...copies]) => {
      const reasons = note ? reasonsFor(note, copies, history) : [];
      if (!note || !reasons[0]) return [];
      const { source, id, facts, path } = note;
      const title = facts ? titleOf(facts) : path;
      return {
        item: { id: annalsIdOf(source, id), title, path, project: facts?.project, reasons },
        rank: triageKinds.indexOf(reasons[0].kind),
        at: (facts && changedAt(facts)) ?? "",
      };
    }),
  );
  return items
    .sort((a, b) => a.rank - b.rank || compareText(b.at, a.at) || compareText(a.item.id, b.item.id))
    .map(({ item }) => item);
}

function reasonsFor(note: TaskNote, copies: TaskNote[], history: History): TriageReason[] {
  const ofNote: Partial<Record<TriageKind, string | false>> = {
    "needs-repair": note.damage !== undefined && `Its note needs repair: ${note.damage}.`,
    duplicate:
      copies.length > 0 &&
      `It has more than one note, so none is updated. See ${listOf(
        copies.map(({ path }) => `"${path}"`),
        2,
      )}.`,
    "stale-narrative":
      note.root?.state === "stale" && "The work changed after its narrative was written.",
  };
  return triageKinds.flatMap((kind) => {
    const why = ofNote[kind] ?? (note.facts && taskRules[kind]?.(note.facts, history));
    return why ? [{ kind, why }] : [];
  });
}

/** `1 blocker and 2 minor findings` */
function tally(findings: readonly Finding[]): string {
  return `${severityTally(findings)} ${findings.length === 1 ? "finding" : "findings"}`;
}

function idsOf(tasks: readonly TaskFacts[]): string {
  return listOf(
    tasks.map(({ id }) => shortIdOf(id)),
    3,
  );
}
