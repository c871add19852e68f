import pLimit from "p-limit";

export const requestsAtOnce = 6;

/** Starts nothing after a failure, and rejects only once all that was started has ended. */
export async function inParallel<T>(
  items: Iterable<T>,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const limit = pLimit(requestsAtOnce);
  const failures: unknown[] = [];
  const attempt = async (item: T): Promise<void> => {
    if (failures.length === 0) await work(item).catch((error: unknown) => failures.push(error));
  };
  await Promise.all(Array.from(items, (item) => limit(attempt, item)));
  if (failures.length > 0) throw failures[0];
}
