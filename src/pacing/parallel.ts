import { inLanes } from "./lanes";

export const requestsAtOnce = 6;

/** Starts nothing after a failure, and rejects only once all that was started has ended. */
export async function inParallel<T>(
  items: Iterable<T>,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  const hasFailed = (): boolean => failures.length > 0;
  await inLanes([...items], requestsAtOnce, hasFailed, (item) =>
    work(item).catch((error: unknown) => void failures.push(error)),
  );
  if (hasFailed()) throw failures[0];
}
