import { expect, it } from "vitest";
import { Forest } from "../../src/tasks/forest";
import { FakeTracker, waitsFor } from "../support/world";

const forestOf = (tracker: FakeTracker) => new Forest(tracker.tasks.values());

it("cuts a parent cycle above its lowest id", () => {
  const forest = forestOf(
    new FakeTracker()
      .set("c", { parentId: "b" })
      .set("b", { parentId: "a" })
      .set("a", { parentId: "c" }),
  );
  expect(forest.parentCycles).toEqual([["a", "b", "c"]]);
  expect(forest.treeOf(forest.rootOf("c")).map(({ facts }) => facts.id)).toEqual(["a", "b", "c"]);
});

it("walks a chain far deeper than the call stack", () => {
  const tracker = new FakeTracker();
  for (let n = 0; n < 30_000; n++) tracker.set(`t${n}`, { parentId: `t${n + 1}` });
  expect(forestOf(tracker).treeOf("t29999")).toHaveLength(30_000);
});

it("shows a link once from each end, whichever end records it", () => {
  const forest = forestOf(
    new FakeTracker().set("a", waitsFor("b")).set("b", { links: [{ kind: "blocks", id: "a" }] }),
  );
  expect([forest.relationsOf("a"), forest.relationsOf("b")]).toEqual([
    [{ kind: "waits-for", id: "b" }],
    [{ kind: "blocks", id: "a" }],
  ]);
});
