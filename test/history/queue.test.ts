import { expect, test } from "vitest";
import { pendingRoots, type QueueFilter } from "../../src/history/queue";
import { VaultModel } from "../../src/vault/model";
import { noted } from "./noted";

const commit = (hash: string, lines: number, release?: string) => ({
  hash: hash.repeat(12),
  subject: "Work",
  size: [1, lines, 0] as any,
  release,
});
const on = (day: number) => ({ completedAt: `2026-03-0${day}T10:00:00.000Z` });
const model = new VaultModel(
  noted([
    { id: "small", ...on(1), type: "chore", commits: [commit("a", 30, "v1.0")] },
    { id: "tree", ...on(2), type: "epic" },
    { id: "part", parentId: "tree" },
    { id: "large", ...on(3), priority: "P0", commits: [commit("b", 900, "v1.1")] },
    { id: "reworked", ...on(4), bounces: 2 },
    { id: "dropped", ...on(5), bounces: 3, summary: "Won't do" },
    ...["x", "y", "z"].map((id) => ({ id, ...on(6), commits: [commit("c", 1500)] })),
  ]),
);
const ids = (filter: QueueFilter) => pendingRoots(model, filter).map(({ id }) => id);

test("the queue puts first what deserves a story, and says why", () => {
  expect(pendingRoots(model).map(({ id, reasons }) => [id, ...reasons])).toEqual([
    ["reworked", "sent back twice"],
    ["large", "900 changed lines", "priority P0"],
    ["tree", "1 subtask"],
  ]);
  expect(pendingRoots(model, { all: true }).find(({ id }) => id === "x").reasons).toEqual([
    "a share of 1,500 changed lines",
  ]);
});

test("the queue can be filtered, and keeps oldest first as an order", () => {
  expect(ids({ order: "oldest" })).toEqual(["tree", "large", "reworked"]);
  const filters = [
    { type: "Chore" },
    { priority: "p0" },
    { release: "v1.0" },
    { period: "2026-03-02" },
  ];
  expect(filters.map((filter) => ids({ ...filter, all: true }))).toEqual([
    ["small"],
    ["large"],
    ["small"],
    ["tree"],
  ]);
  expect(() => ids({ period: "March" })).toThrow("is not a period");
});
