import { expect, it, test } from "vitest";
import { releasesAmong } from "../../src/git/graph";
import { messageReader, nameOf } from "../../src/git/message";

test.each([
  ["k-1: refund lines", ["k-1"]],
  ["Refund lines (K-12)", ["k-12"]],
  ["fix(k-1.2): round down.", ["k-1.2"]],
  ["Refund lines (k-1, k-2 and k-3)", ["k-1", "k-2", "k-3"]],
  ["Refund lines\n\nCloses k-1.", ["k-1"]],
  ["Refund lines\n\nThe idea is like that of k-1.", []],
  ["Refund lines, see k-1", []],
  ["Fix a crash introduced in k-1", []],
  ["Add task k-1", []],
  ["Bump stack-1 and webpack-5", []],
  ["Refund lines (#12)", []],
  ["Retry 12 times", []],
  ["Complete task 12.1", ["task 12.1"]],
  ['Revert "k-1: refund lines"', []],
])("%j names %j", (message, names) => {
  expect(messageReader({ stems: ["k"], numbers: "task" })(message).names).toEqual(names);
});

test("a number is a task only in its tracker's form", () => {
  expect(messageReader({ stems: [], numbers: "#" })("Refund\n\nFixes #12").names).toEqual(["#12"]);
  expect(nameOf("12", { numbers: "#" })).toBe("#12");
  expect(nameOf("master/12.1", { numbers: "task" })).toBe("task 12.1");
  expect(nameOf("TASK-007", { numbers: "task" })).toBe("task-7");
});

test("a release is a tag with a whole version", () => {
  const tags = ["backup", "v1.10.0", "v1.9.0", "v2.0.0-rc.1"].map((name) => ({
    name,
    commit: "",
    at: 1,
  }));
  expect(releasesAmong(tags).map(({ name }) => name)).toEqual(["v1.9.0", "v1.10.0"]);
});

it("takes a range of ids for the work of none", () => {
  const read = messageReader({ stems: ["k"], numbers: "task" });
  expect(read("Add the epics and tasks (k-69 to k-99)").names).toEqual([]);
  expect(read("Move k-69 to the new form").names).toEqual(["k-69"]);
});
