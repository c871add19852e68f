import { expect, it } from "vitest";
import { shareValues } from "../../src/values/compact";

it("shares the parts that are equal, and changes no value", () => {
  const held = { same: [{ id: "a" }], differs: ["x"], own: 1 };
  const other = { same: [{ id: "a" }], differs: ["y"], more: 2 };
  const before = structuredClone(held);
  expect(shareValues<object>(held, other)).toStrictEqual(before);
  expect(held.same).toBe(other.same);
});
