import { expect, it } from "vitest";
import { phasesOf } from "../../src/notes/pictures/phases";
import { done, open, waitsFor, World, type TaskSketch } from "../support/world";

const day = (n: number) => new Date(Date.UTC(2026, 2, n)).toISOString();
const finding = (n: number) => ({
  id: `f${n}`,
  severity: "major",
  status: "verified",
  createdAt: day(n),
});

function phases(sketch: TaskSketch) {
  return phasesOf({ id: "a", title: "A", ...done, ...sketch }).map(
    ({ kind, from, to }) => `${kind} ${new Date(from).getUTCDate()}-${new Date(to).getUTCDate()}`,
  );
}

it("splits a task into waiting, work and rework at the dates on record", () => {
  const dates = { createdAt: day(1), startedAt: day(3), completedAt: day(9) };
  expect(phases({ ...dates, findings: [finding(7), finding(5), finding(12)] })).toEqual([
    "waiting 1-3",
    "work 3-5",
    "rework 5-9",
  ]);
});

it("guesses no date", () => {
  expect(phases({ createdAt: day(1), completedAt: day(9) })).toEqual(["open 1-9"]);
  expect(phases({ startedAt: day(3), completedAt: day(9) })).toEqual(["work 3-9"]);
  expect(phases({ createdAt: day(1), startedAt: day(3), ...open })).toEqual(["waiting 1-3"]);
  expect(phases({ createdAt: day(1), updatedAt: day(9) })).toEqual([]);
  expect(phases({ createdAt: day(9), completedAt: day(1) })).toEqual([]);
  expect(phases({ createdAt: day(1), startedAt: day(12), completedAt: day(9) })).toEqual([
    "open 1-9",
  ]);
});

it("draws nothing for a lone root or a subtask, and no timeline without dates", async () => {
  const world = new World();
  world.tracker
    .set("lone", { completedAt: day(9) })
    .set("root")
    .set("child", { parentId: "root" })
    .set("leaf", { parentId: "child" });
  await world.sync();
  expect(world.note("lone") + world.note("child")).not.toContain("mermaid");
  expect(world.note("root").match(/^## .*/gm)).toEqual(["## Narrative", "## Subtasks", "## Graph"]);
});

it("folds a large tree, and keeps its critical path and its rework in view", async () => {
  const world = new World();
  world.tracker.set("root", { completedAt: day(28) });
  for (let n = 0; n < 300; n++) {
    const parentId = n < 30 ? "root" : `t${n % 30}`;
    world.tracker.set(`t${n}`, { parentId, completedAt: day(n === 29 ? 20 : n === 299 ? 19 : 5) });
  }
  world.tracker.set("t148", { bounces: 1 });
  await world.sync();
  const [timeline, graph] = world.note("root").match(/```mermaid[^]*?```/g)!;
  expect(timeline.match(/section /g)).toHaveLength(20);
  expect(world.note("root")).toContain("It shows 20 of 301 tasks.");
  for (const picture of [timeline, graph]) {
    expect(picture).toContain("★ Task t299");
    expect(picture).toContain("Task t148");
  }
  const folded = [...graph!.matchAll(/(\d+) more task/g)].map(([, n]) => Number(n));
  expect(folded.reduce((a, b) => a + b)).toBe(281);
});

it("redraws the graph when a poll finds that a subtask's dependency was retitled", async () => {
  const world = new World();
  world.tracker
    .set("other")
    .set("root")
    .set("child", { parentId: "root", ...waitsFor("other") });
  await world.sync();
  world.tracker.set("other", { title: "Pick a gateway" });
  await world.sync({ depth: "poll" });
  expect(world.note("root")).toContain('(["Pick a gateway"])');
});

it("draws only the critical path's dependencies in a tangle, and counts the rest", async () => {
  const world = new World();
  const ids = ["a", "b", "c", "d", "e", "f", "g", "h"];
  world.tracker.set("root", { completedAt: day(28) });
  for (const [n, id] of ids.entries()) {
    world.tracker.set(id, {
      parentId: "root",
      completedAt: day(n + 2),
      ...waitsFor(...ids.slice(0, n)),
    });
  }
  await world.sync();
  expect(world.note("root").match(/-\.->/g)).toHaveLength(7);
  expect(world.note("root")).toContain("21 dependencies are not drawn.");
});

it("draws no timeline when all tasks were filed together and closed together", async () => {
  const world = new World();
  const completedAt = "2026-04-01T00:00:00.000Z";
  world.tracker.set("root", { completedAt });
  for (const id of ["a", "b"]) world.tracker.set(id, { parentId: "root", completedAt });
  await world.sync();
  expect(world.note("root")).not.toContain("## Timeline");
  world.tracker.set("a", { completedAt: "2026-03-20T00:00:00.000Z" });
  await world.sync();
  expect(world.note("root")).toContain("## Timeline");
});
