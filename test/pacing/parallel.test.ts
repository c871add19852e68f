import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { inParallel, requestsAtOnce } from "../../src/pacing/parallel";

const items = [...Array(40).keys()];

it("does each item once, a few at a time", async () => {
  const done: number[] = [];
  let [running, most] = [0, 0];
  await inParallel(items, async (item) => {
    most = Math.max(most, ++running);
    await setImmediate();
    running--;
    done.push(item);
  });
  expect(done).toEqual(items);
  expect(most).toBe(requestsAtOnce);
});

it("starts nothing after a failure, and rejects only when the rest has ended", async () => {
  const done: number[] = [];
  const run = inParallel(items, async (item) => {
    if (item === 0) throw new Error("refused");
    await setImmediate();
    done.push(item);
  });
  await expect(run).rejects.toThrow("refused");
  expect(done).toEqual(items.slice(1, requestsAtOnce));
});
