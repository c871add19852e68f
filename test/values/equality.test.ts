import fc from "fast-check";
import { expect, it } from "vitest";
import { isSame } from "../../src/values/equality";

it("takes data for the same after a trip through JSON, which drops undefined keys", () => {
  const task = { id: "a", team: undefined, links: [{ id: "b", remembered: undefined }] };
  const stored = JSON.parse(JSON.stringify(task));
  expect([isSame(task, stored), isSame(stored, task)]).toEqual([true, true]);
  fc.assert(fc.property(fc.jsonValue(), (value) => isSame(value, structuredClone(value))));
});

it.each([
  [{ a: 1 }, { a: 1, b: 2 }],
  [{ a: null }, {}],
  [
    [1, 2],
    [2, 1],
  ],
  [[undefined], []],
  [[], {}],
])("tells %j from %j", (a, b) => {
  expect([isSame(a, b), isSame(b, a)]).toEqual([false, false]);
});
