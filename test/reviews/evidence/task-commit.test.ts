import { expect, it } from "vitest";
import { commitFor } from "../../../src/reviews/evidence/task-commit";

const commits = ["1", "3", "5"].map((day) => ({ hash: `abc${day}00`, subject: "", at: day }));
const finding = { id: "a", severity: "minor", status: "open" };

it.each([
  ["the last one, when nothing else is known", {}, "abc500"],
  ["the last one before it was raised", { createdAt: "4" }, "abc300"],
  ["one before its fix", { resolvedByCommit: "abc3" }, "abc100"],
  ["its fix's parent, when the task began with the fix", { resolvedByCommit: "abc1" }, "abc1^"],
])("a finding's commit is %s", (_, known, commit) => {
  expect(commitFor({ ...finding, ...known }, commits)).toBe(commit);
});
