import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { forEachPaced } from "../../src/pacing/paced";
import { atOnce, filterInSlices, sliceMs, stepThrough } from "../../src/pacing/slices";

const items = [...Array(100).keys()];

/** Time passes only in `work`. `slices` holds how much of it lay between two pauses. */
function stopwatch() {
  let now = 0;
  const slices = [0];
  const sleep = async () => void slices.push(await setImmediate(0));
  const work = (millis: number) => {
    now += millis;
    slices[slices.length - 1] += millis;
  };
  return { clock: { now: () => now, sleep }, work, slices };
}

it("gives way after each slice, and keeps the order", async () => {
  const { clock, work, slices } = stopwatch();
  const even = await filterInSlices(items, clock, (item) => (work(1), item % 2 === 0));
  expect(even).toEqual(items.filter((item) => item % 2 === 0));
  expect(Math.max(...slices)).toBe(sliceMs);
});

it("takes the same steps with no pause when asked to", () => {
  const seen: number[] = [];
  atOnce(stepThrough(items, (item) => seen.push(item)));
  expect(seen).toEqual(items);
});

it("does not let every lane begin in one slice", async () => {
  const { clock, work, slices } = stopwatch();
  await forEachPaced(items, { clock }, async () => work(sliceMs / 2));
  expect(slices.reduce((sum, slice) => sum + slice)).toBe(items.length * (sliceMs / 2));
  expect(Math.max(...slices)).toBe(sliceMs);
});

it("gets through its items under a clock that races", async () => {
  let now = 0;
  const done: number[] = [];
  const clock = { now: () => (now += 1000), sleep: async () => {} };
  await forEachPaced(items, { clock }, async (item) => void done.push(item));
  expect(done).toEqual(items);
});
