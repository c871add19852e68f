import { expect, it } from "vitest";
import { criticalPath } from "../../src/tasks/critical-path";
import { Forest } from "../../src/tasks/forest";
import { done, open, waitsFor, type TaskSketch } from "../support/world";

const day = (n: number) => new Date(Date.UTC(2026, 2, n, 9)).toISOString();

function pathOf(tasks: Record<string, [ended: number | undefined, more?: TaskSketch]>) {
  const forest = new Forest(
    Object.entries(tasks).map(([id, [ended, more]]) => {
      const dates = { createdAt: day(2), completedAt: ended ? day(ended) : undefined };
      return { facts: { id, title: id, ...done, ...dates, ...more } };
    }),
  );
  return criticalPath(forest, "root").map(({ id }) => id);
}

const under = (parentId: string, ...ids: string[]) => ({ parentId, ...waitsFor(...ids) });

it("follows whatever finished last, through subtasks and dependencies", () => {
  expect(
    pathOf({
      root: [20],
      quick: [4, under("root")],
      slow: [9, under("root")],
      last: [15, under("root", "quick", "slow")],
      part: [8, under("slow")],
    }),
  ).toEqual(["part", "slow", "last", "root"]);
});

it("ends at the first task outside the tree, which a parent may have waited for", () => {
  expect(
    pathOf({
      root: [20, waitsFor("outside")],
      child: [15, under("root")],
      outside: [10, waitsFor("further")],
      further: [5],
    }),
  ).toEqual(["outside", "child", "root"]);
});

it("leaves out work that was done beforehand, finished later or was cancelled", () => {
  expect(
    pathOf({
      root: [20],
      child: [10, under("root", "before")],
      before: [1],
      straggler: [25, under("root")],
      dropped: [19, { ...under("root"), state: "cancelled" }],
    }),
  ).toEqual(["child", "root"]);
});

it("is empty without dates, and for work that is not finished", () => {
  expect(pathOf({ root: [20], child: [undefined, under("root")] })).toEqual([]);
  expect(pathOf({ root: [20, open], child: [10, under("root")] })).toEqual([]);
});

it("names neither of two subtasks that finished on a day whose hours are not known", () => {
  const onThatDay = { ...under("root"), completedAt: "2026-03-09T00:00:00.000Z" };
  expect(pathOf({ root: [20], a: [9, onThatDay], b: [9, onThatDay] })).toEqual([]);
  expect(pathOf({ root: [20], a: [9, onThatDay], b: [8, under("root")] })).toEqual(["a", "root"]);
});

it("ends when dependencies run in a circle", () => {
  expect(pathOf({ root: [9], a: [9, under("root", "b")], b: [9, under("root", "a")] })).toEqual([
    "a",
    "b",
    "root",
  ]);
});
