import { sortedLinks } from "../../notes/stored-facts";
import type { TaskFacts, TaskLink } from "../../tasks/task";
import { latest } from "../../tasks/time";
import { idsWaitedFor } from "../../tasks/waits-for";
import type { Remembered } from "./remembered";

/** When a task last finished, if it ever has. */
export function finishOf(facts: TaskFacts): string | undefined {
  const hasFinished = facts.state !== "open" || facts.reopened;
  return hasFinished ? (facts.completedAt ?? facts.updatedAt) : undefined;
}

/**
 * For a tracker that drops a dependency once its target is finished: gives a task back the
 * dependencies that we saw earlier, and notes today's in the ledger.
 */
export function dependencyKeeper(
  fresh: ReadonlyMap<string, TaskFacts>,
  remembered: Remembered,
  lastFinish = latest([...fresh.values()].map(finishOf)),
): (facts: TaskFacts, recorded: TaskFacts | undefined) => TaskFacts {
  // A dependency that went while its target was still unfinished was removed on purpose.
  const wasMet = (id: string): boolean =>
    fresh.get(id)?.state !== "open" || fresh.get(id)?.reopened === true;

  return (facts, recorded) => {
    const { id } = facts;
    const inLedger = remembered.dependenciesOf(id);
    const shown = new Set(idsWaitedFor(facts));
    const seen = [
      ...inLedger.map(({ kind, target = "" }) => ({ id: target, met: kind === "waited-for" })),
      ...(recorded?.links ?? []).flatMap((link) =>
        link.kind === "waits-for" ? [{ id: link.id, met: link.remembered }] : [],
      ),
    ];
    const kept = new Set(
      seen.flatMap((edge) =>
        !shown.has(edge.id) && (edge.met || wasMet(edge.id)) ? [edge.id] : [],
      ),
    );

    if (facts.state === "open" || inLedger.length > 0) {
      for (const entry of inLedger) remembered.set(entry, false);
      for (const target of shown) remembered.set({ kind: "waits-for", id, target }, true);
      for (const target of kept) remembered.set({ kind: "waited-for", id, target }, true);
    }

    // Nothing can have been dropped from a task if nothing has finished since it was created.
    const isUntouched = facts.state === "open" && (lastFinish ?? "") < (facts.createdAt ?? "");
    const watched = recorded
      ? !recorded.linksMayBeMissing
      : remembered.watched.has(id) || isUntouched;
    if (watched && !recorded) remembered.set({ kind: "watched", id }, true);

    if (watched && kept.size === 0) return facts;
    const restored = [...kept].map((target): TaskLink => ({
      kind: "waits-for",
      id: target,
      remembered: true,
    }));
    return {
      ...facts,
      links: sortedLinks([...restored, ...(facts.links ?? [])]),
      linksMayBeMissing: watched ? undefined : true,
    };
  };
}
