import type { Steps } from "../../pacing/slices";
import { generationOf, trackerIdOf, withGeneration } from "../../tasks/identity";
import type { TaskFacts } from "../../tasks/task";
import { millisOf } from "../../tasks/time";

/** Trackers round creation times differently from one version to the next. */
const sameMomentMs = 1000;

/**
 * Maps the tracker's ids to ours. They are the same unless an id was given out again: then its
 * creation time differs, or it came back under another title after it had vanished,
 * with no exact creation time to vouch for it.
 */
export function* identify(
  fresh: readonly TaskFacts[],
  recorded: ReadonlyMap<string, TaskFacts>,
  vanished: ReadonlySet<string>,
): Steps<(trackerId: string) => string> {
  const newest = new Map<string, number>();
  for (const id of recorded.keys()) {
    const trackerId = trackerIdOf(id);
    newest.set(trackerId, Math.max(generationOf(id), newest.get(trackerId) ?? 0));
    yield;
  }

  const isSameTask = (facts: TaskFacts, earlier: TaskFacts | undefined): boolean => {
    // A day alone is too rough to show that a task which went missing is back.
    if (facts.createdAt?.includes("T00:00:00") === false && facts.createdAt === earlier?.createdAt)
      return true;
    if (!earlier || (vanished.has(earlier.id) && earlier.title !== facts.title)) return false;
    if (!facts.createdAt || !earlier.createdAt || facts.createdAt === earlier.createdAt)
      return true;
    return Math.abs(millisOf(facts.createdAt) - millisOf(earlier.createdAt)) <= sameMomentMs;
  };
  const generations = new Map(newest);
  for (const facts of fresh) {
    const last = newest.get(facts.id);
    if (last === undefined) continue;
    const earlier = [...Array(Math.min(last, 100)).keys()].map((back) => last - back);
    const same = earlier.find((generation) =>
      isSameTask(facts, recorded.get(withGeneration(facts.id, generation))),
    );
    generations.set(facts.id, same ?? last + 1);
    yield;
  }
  return (trackerId) => withGeneration(trackerId, generations.get(trackerId) ?? 1);
}
