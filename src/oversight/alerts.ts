import * as z from "zod/mini";
import { titleOf } from "../notes/mentions";
import type { InboxItem } from "../sources/auditor";
import type { Reading } from "../sources/source";
import { findingSchema, isOpen, severityRank } from "../tasks/finding";
import { annalsIdOf } from "../tasks/identity";
import { countedRounds, hasReworkStatus, isInRework, reworkRounds } from "../tasks/rework";
import type { Task, TaskFacts } from "../tasks/task";
import { latest } from "../tasks/time";
import { hashOf } from "../values/hash";
import { clip } from "../wording/phrases";

const alertSchema = z.object({
  /** One task has one alert, and a later bounce takes the place of an earlier one. */
  id: z.string(),
  source: z.string(),
  kind: z.enum(["rework", "inbox"]),
  /** As in `annals_id`. Open work often has no note. */
  taskId: z.optional(z.string()),
  /** This and `text` are plain text, which may quote the tracker. */
  title: z.string(),
  text: z.string(),
  project: z.optional(z.string()),
  at: z.optional(z.string()),
  /** The task's status at the last reading. */
  status: z.optional(z.string()),
  /** Those of the last round and any still open, most severe first, as of the last reading. */
  findings: z.array(findingSchema),
});

/** What a device remembers of one source. */
export const watchSchema = z.object({
  /** Every task has been seen once, so any further bounce is news. */
  hasBaseline: z.boolean(),
  /** By a hash of its id, a task's counted rounds and whether its status said rework. */
  bounces: z.record(z.string(), z.tuple([z.number(), z.boolean()])),
  /** The hashes of those in rework. Release 0.1.0 kept none, and what it did not see is no news. */
  inRework: z.optional(z.array(z.string())),
  inboxSeen: z.array(z.string()),
  alerts: z.array(alertSchema),
});

export type Alert = z.infer<typeof alertSchema>;
export type Watch = z.infer<typeof watchSchema>;

export interface Noticed {
  watch: Watch;
  fresh: Alert[];
}

export const newWatch: Watch = { hasBaseline: false, bounces: {}, inboxSeen: [], alerts: [] };

const reviewers: Record<string, string> = {
  qa: "QA failed",
  pr_gate: "The pull request failed its review",
  pm: "The PM requested changes",
  ceo: "The CEO requested changes",
};
const mostFindings = 20;

/** Tells the few tasks that were ever sent back, or have an alert, from the many. */
export function concerning({ alerts }: Watch, source: string): (task: Task) => boolean {
  const alerted = new Set(alerts.map(({ id }) => id));
  return ({ facts }) => reworkRounds(facts) > 0 || alerted.has(annalsIdOf(source, facts.id));
}

/** At first sight only what is in rework now is news, or an old history would raise a flood. */
export function noticeBounces(
  before: Watch,
  source: string,
  reading: Reading,
  concerned: readonly Task[],
): Noticed {
  const isWhole = reading.incomplete === undefined;
  const seesAll = isWhole && reading.unreadable.length === 0;
  const bounces = seesAll ? {} : { ...before.bounces };
  const wasInRework = before.inRework && new Set(before.inRework);
  const inRework = new Set(seesAll ? [] : wasInRework);
  const alerts = new Map(before.alerts.map((alert) => [alert.id, alert]));
  const fresh: Alert[] = [];
  for (const { facts } of concerned) {
    const [rounds, byStatus, isBack] = [
      countedRounds(facts),
      hasReworkStatus(facts),
      isInRework(facts),
    ];
    const id = annalsIdOf(source, facts.id);
    const key = hashOf(facts.id);
    const known = before.bounces[key] ?? (before.hasBaseline ? [0, false] : undefined);
    bounces[key] = [rounds, byStatus];
    if (isBack) inRework.add(key);
    else inRework.delete(key);
    const isNews = known
      ? (rounds > known[0] && !isOldReopening(facts, known[0])) ||
        (isBack && ((byStatus && !known[1]) || wasInRework?.has(key) === false))
      : isBack;
    const at = isNews ? undefined : alerts.get(id)?.at;
    if (isNews || alerts.has(id)) alerts.set(id, reworkAlert(source, facts, at));
    if (isNews) fresh.push(reworkAlert(source, facts));
  }
  const hasBaseline = before.hasBaseline || (isWhole && reading.tasks.length > 0);
  const seen = {
    hasBaseline,
    bounces,
    inRework: wasInRework || isWhole ? [...inRework] : undefined,
  };
  return { watch: { ...before, ...seen, alerts: [...alerts.values()] }, fresh };
}

/** GitHub's reopenings may be read long after the issue, when it is closed again. */
function isOldReopening({ hasClosing, state }: TaskFacts, known: number): boolean {
  return hasClosing === true && state !== "open" && known === 0;
}

/** The inbox's word of a bounce adds nothing to what the task itself has told us. */
export function noticeInbox(before: Watch, source: string, items: InboxItem[]): Noticed {
  const isEcho = ({ subject, taskId = "" }: InboxItem): boolean =>
    /rework/i.test(subject) && hashOf(taskId) in before.bounces;
  const fresh = items
    .filter((item) => !item.acknowledged && !before.inboxSeen.includes(item.id) && !isEcho(item))
    .map(({ id, taskId, subject, body, at }): Alert => ({
      id: `${source}/inbox/${id}`,
      source,
      kind: "inbox",
      taskId: taskId && annalsIdOf(source, taskId),
      title: clip(subject, 200),
      text: clip(body, 2000),
      at,
      findings: [],
    }));
  const inboxSeen = [...new Set([...items.map(({ id }) => id), ...before.inboxSeen])].slice(0, 500);
  return { watch: { ...before, inboxSeen, alerts: [...before.alerts, ...fresh] }, fresh };
}

function reworkAlert(source: string, facts: TaskFacts, at?: string): Alert {
  const rounds = reworkRounds(facts);
  const all = facts.findings ?? [];
  const last = all.filter(({ round }) => round === rounds);
  const cause = reviewers[last[0]?.origin ?? ""] ?? "Sent back for rework";
  const id = annalsIdOf(source, facts.id);
  return {
    id,
    source,
    kind: "rework",
    taskId: id,
    title: clip(titleOf(facts), 200),
    text: rounds > 1 ? `${cause}, in round ${rounds}.` : `${cause}.`,
    project: facts.project,
    at: at ?? latest(last.map(({ createdAt }) => createdAt)) ?? facts.updatedAt,
    status: facts.status,
    findings: all
      .filter((finding) => isOpen(finding) || last.includes(finding))
      .sort((a, b) => severityRank(a) - severityRank(b))
      .slice(0, mostFindings),
  };
}
