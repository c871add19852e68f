import { projectKey } from "../sync/plan/select";
import { releaseOf } from "../tasks/evidence";
import { millisIn } from "../tasks/time";
import { oncePer } from "../values/once";
import { compareText } from "../values/order";
import { isShipped } from "../vault/finished";
import { VaultModel } from "../vault/model";
import { isRootNote, projectOf, type RootNote } from "../vault/noted";
import { count } from "../wording/phrases";
import { fold } from "../wording/spelling";
import { deservesStory, meritOf, type Merit } from "./merit";
import { liesIn, readPeriod } from "./period";

export const queueOrders = ["rank", "oldest"] as const;

/** An empty value lets everything through. */
export interface QueueFilter {
  /** Also the small lone tasks, which most real roots are. */
  all?: boolean;
  project?: string;
  type?: string;
  priority?: string;
  release?: string;
  /** As `readPeriod` takes it. */
  period?: string;
  order?: (typeof queueOrders)[number];
}

export type Queued = RootNote & Merit & { release?: string };

/** A text that is out of date or unchecked misleads for as long as it stands. */
const unsettled = {
  stale: { weight: 6, reason: "the work changed after its narrative" },
  draft: { weight: 3, reason: "a draft to check" },
};

const waitingIn = oncePer((model: VaultModel): (Queued & { isSmall: boolean })[] => {
  const ended = ({ facts }: RootNote): string => facts.completedAt ?? facts.updatedAt ?? "";
  return model.notes
    .filter(isRootNote)
    .flatMap((note) => {
      const [{ state, notNeeded }, root] = [note.root, model.finishedOf(note)];
      if (note.forgotten || state === "written") return [];
      if (state === "pending" && (notNeeded || !root || !isShipped(root))) return [];
      const merit = root ? meritOf(root) : { weight: 0, reasons: [] };
      const text = state === "pending" ? undefined : unsettled[state];
      return {
        ...note,
        weight: merit.weight + (text?.weight ?? 0),
        reasons: text ? [text.reason, ...merit.reasons] : merit.reasons,
        release: root && releaseOf(root.tree),
        isSmall: !text && root !== undefined && !deservesStory(root, merit),
      };
    })
    .sort((a, b) => compareText(ended(a), ended(b)) || compareText(a.path, b.path));
});

/** The roots that wait for a narrative, those that most deserve one first. Throws for a wrong period. */
export function pendingRoots(model: VaultModel, filter: QueueFilter = {}): Queued[] {
  const period = filter.period?.trim() ? readPeriod(filter.period, model.zone) : undefined;
  const fits = (name: "type" | "priority" | "release", value = ""): boolean =>
    !filter[name] || fold(filter[name]) === fold(value);
  const roots = waitingIn(model).filter(
    (root) =>
      (filter.all === true || !root.isSmall) &&
      (!filter.project || projectKey(projectOf(root)) === projectKey(filter.project)) &&
      fits("type", root.facts.type) &&
      fits("priority", root.facts.priority) &&
      fits("release", root.release) &&
      (!period || liesIn(period, millisIn(model.zone, root.facts.completedAt ?? ""))),
  );
  return filter.order === "oldest" ? roots : roots.sort((a, b) => b.weight - a.weight);
}

/** `allFlag` is how the caller's user asks for the small lone tasks too. */
export function describeWaiting(model: VaultModel, filter: QueueFilter, allFlag: string): string {
  const waiting = pendingRoots(model, filter).length;
  const lone = pendingRoots(model, { ...filter, all: true }).length - waiting;
  const more = lone > 0 ? ` "${allFlag}" adds ${count(lone, "small lone task")}.` : "";
  return `${count(waiting, "root waits", "roots wait")} for a narrative.${more}`;
}
