import { expect, it } from "vitest";
import { idsNamedIn, taskIdsOf } from "../../../src/obsidian/audits/in-note/task-ids";

const uuid = "1a2b3c4d-0000-4000-8000-000000000000";
const ids = taskIdsOf([
  {
    source: "roboco",
    id: uuid,
    path: "A.md",
    facts: { title: "A", findings: [{ id: "99887766-x" }] },
  },
  { source: "beads", id: "bd-7.1", path: "Old.md" },
  { source: "beads", id: "bd-7.1@@2", path: "New.md" },
  { source: "one", id: "task-1", path: "One.md" },
  { source: "two", id: "task-1", path: "Two.md" },
  { source: "plain", id: "12", path: "Twelve.md" },
]);
const named = (text: string) =>
  idsNamedIn(text, { from: 0, to: text.length }, ids).map(({ path }) => path);

it("finds a task by its whole or short id, and a finding by its label", () => {
  expect(named(`${uuid}, \`1A2B3C4D\` and [F-99887766].`)).toEqual(["A.md", "A.md", "A.md"]);
});

it("means the latest holder of an id that was given out again", () => {
  expect(named("See bd-7.1. Not bd-7.12.")).toEqual(["New.md"]);
});

it("needs the source for a bare number, and for an id that two sources have", () => {
  expect(named("12 of task-1")).toEqual([]);
  expect(named("plain/12 of two/task-1")).toEqual(["Twelve.md", "Two.md"]);
});
