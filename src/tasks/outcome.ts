import { compareText } from "../values/order";
import { clip, count, spoken } from "../wording/phrases";
import { shortIdOf } from "./identity";
import type { TaskFacts } from "./task";
import { millisOf } from "./time";
import { outcomeWords } from "./what-changed";

export const rulings = ["shipped", "dropped", "duplicate"] as const;

/** What a person has said of a finished task. */
export interface Ruling {
  outcome: (typeof rulings)[number];
  /** Who and why, as plain text. */
  note?: string;
}

/** What came of a finished task. `unworked` is a sign, which stands until a person rules. */
export interface Ending {
  outcome: Ruling["outcome"] | "unworked";
  /** Where that comes from, as plain text. Undefined for work that is simply done. */
  why?: string;
  isRuled?: true;
  /** The same for tasks that were closed together with no sign of work. */
  group?: string;
}

export const outcomeNames: Record<Ending["outcome"], string> = {
  shipped: "Shipped",
  dropped: "Dropped",
  duplicate: "Duplicate",
  unworked: "Closed with no sign of work",
};

/** Only how a text begins is plain: "Fixed duplicate rows" is no duplicate. */
const lead = String.raw`^\W*(?:(?:clos(?:ed|ing)|marked)(?: as)?\W+)?(?:an? )?`;
const alone = String.raw`(?=\s*(?:$|[:;.,!(—–]|- ))`;
const duplicate = new RegExp(
  String.raw`${lead}(?:dup(?:e|licate)?(?: (?:issue|task|bead|ticket))?(?:${alone}| of\b)|duplicates \S*\d|superseded|(?:consolidated|folded) into\b)`,
  "i",
);
const dropped = new RegExp(
  String.raw`${lead}(?:won['’]?t[ _-]?(?:fix|do|implement)|will not (?:fix|do|implement)|not[ _](?:planned|needed|doing|a bug|applicable|reproducible)|no longer (?:needed|relevant|applicable|required)|out of scope|never started|(?:no|cannot|can['’]t) repro|works as (?:intended|designed)|wrong (?:repo|project)|(?:created|filed) (?:in error|by mistake)|refiled|clean-?up\W+(?:stale|placeholder)|(?:cancell?ed|abandoned|dropped|obsolete|deferred|declined|rejected|invalid|error|stale|test (?:issue|task))(?:${alone}|/))`,
  "i",
);

/** Undefined unless the tracker says plainly that it did not ship. */
export function endingAtTracker(task: TaskFacts): Ending | undefined {
  const { state, status, labels = [], links = [], summary = "", commits, noteLabels } = task;
  const ending = (words: string, why: string): Ending | undefined => {
    if (duplicate.test(words)) return { outcome: "duplicate", why };
    return dropped.test(words) ? { outcome: "dropped", why } : undefined;
  };
  const ofStatus = `Its status is ${spoken(status)}.`;
  const successor = links.find(({ kind }) => kind === "replaced-by");
  // Running notes and labels may date from before the work was done after all.
  const isFinal = !commits || noteLabels?.includes("Close reason");
  return (
    (isFinal ? ending(summary, `The tracker says: “${clip(summary, 160)}”`) : undefined) ??
    (state === "cancelled"
      ? (ending(status, ofStatus) ?? { outcome: "dropped", why: ofStatus })
      : undefined) ??
    (commits
      ? undefined
      : successor
        ? { outcome: "duplicate", why: `It was replaced by ${shortIdOf(successor.id)}.` }
        : labels
            .filter((label) => !/stale|deferred/i.test(label))
            .map((label) => ending(label, `It has the label “${label}”.`))
            .find(Boolean))
  );
}

const minute = 60_000;
const longAgo = 7 * 24 * 60 * minute;
/** A few fresh tasks are often closed together after one piece of work. Old ones seldom are. */
const bulk = { gap: 2 * minute, tasks: 10, oldTasks: 5 };

/** By id, the completed tasks that were closed in bulk with no sign of work, and mere trials of the tracker. */
export function unworkedAmong(tasks: readonly TaskFacts[]): Map<string, Ending> {
  const found = new Map<string, Ending>();
  const idle = tasks
    .filter(showsNoWork)
    .sort((a, b) => endOf(a) - endOf(b) || compareText(a.id, b.id));
  const runs: TaskFacts[][] = [];
  idle.forEach((task, at) => {
    const before = idle[at - 1];
    if (before && endOf(task) - endOf(before) <= bulk.gap) runs.at(-1)?.push(task);
    else runs.push([task]);
  });
  for (const run of runs) {
    const old = run.filter((task) => ageOf(task) > longAgo);
    const together = run.length >= bulk.tasks ? run : old.length >= bulk.oldTasks ? old : [];
    const why = `One of ${count(together.length, "task")} closed together, with no commit or word of work.`;
    for (const { id } of run.filter(isTrial))
      found.set(id, {
        outcome: "unworked",
        why: "It reads like a trial of the tracker.",
        group: id,
      });
    for (const { id } of together)
      found.set(id, { outcome: "unworked", why, group: together[0]?.id });
  }
  return found;
}

/** Whether a task has something of its own to show. A start counts unless it was left lying. */
export function showsWork(task: TaskFacts): boolean {
  const { commits, pullRequest, findings, costUsd, startedAt } = task;
  const isAtWork = startedAt !== undefined && !(endOf(task) - millisOf(startedAt) > longAgo);
  const words = outcomeWords(task);
  const isTidying =
    /\b(?:stale|bulk|clean-? ?up|orphaned|triage|grooming|never|not started)\b/i.test(
      words ?? "",
    ) && (words?.length ?? 0) < 100;
  return (
    isAtWork || Boolean(commits ?? pullRequest ?? findings ?? costUsd ?? (words && !isTidying))
  );
}

function showsNoWork(task: TaskFacts): boolean {
  const { state, completedAt = "", inferred } = task;
  // A bare day, or the date of a commit with code in it, does not show that tasks were closed together.
  const isTimed = inferred?.keys.includes("completedAt")
    ? inferred.isBare
    : /T(?!00:00:00)/.test(completedAt);
  return state === "completed" && isTimed === true && !showsWork(task);
}

function isTrial(task: TaskFacts): boolean {
  const { title, brief } = task;
  return (
    !brief &&
    ageOf(task) < 10 * minute &&
    /^(?:test|dummy|sample)\b.*\b(?:issue|task|epic|bug)\b|^test(?: \S+){0,2}$/i.test(title)
  );
}

const endOf = ({ completedAt = "" }: TaskFacts): number => millisOf(completedAt);
const ageOf = (task: TaskFacts): number => endOf(task) - millisOf(task.createdAt ?? "");
