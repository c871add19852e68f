import { describe, expect, it } from "vitest";
import { atOnce } from "../../src/pacing/slices";
import { Forest } from "../../src/tasks/forest";
import { maxTreeLevels, maxTreeTasks, treesPastLimits } from "../../src/tasks/limits";
import type { Task } from "../../src/tasks/task";

const tree = (name: string, length: number, parentOf: (at: number) => number) =>
  Array.from({ length }, (_, at): Task => {
    const parentId = at === 0 ? undefined : `${name}${parentOf(at)}`;
    return { facts: { id: `${name}${at}`, title: name, status: "open", state: "open", parentId } };
  });
const deep = (length: number) => tree("deep", length, (at) => at - 1);
const wide = (length: number) => tree("wide", length, () => 0);

describe("the limits of a tree", () => {
  it("allow a tree that just reaches them", () => {
    expect(
      atOnce(treesPastLimits(new Forest([...deep(maxTreeLevels), ...wide(maxTreeTasks)]))),
    ).toEqual([]);
  });

  it("name each tree past them, with all its tasks, and no other", () => {
    const tasks = [
      ...wide(maxTreeTasks + 1),
      ...tree("small", 3, () => 0),
      ...deep(maxTreeLevels + 1),
    ];
    const refused = atOnce(treesPastLimits(new Forest(tasks)));
    expect(refused.map(({ rootId, ids, message }) => [rootId, ids.length, message])).toEqual([
      ["deep0", 1001, expect.stringContaining("1,001 levels, past the limit of 1,000 levels")],
      ["wide0", 10_001, expect.stringContaining("10,001 tasks, past the limit of 10,000 tasks")],
    ]);
  });
});
