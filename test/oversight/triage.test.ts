import { describe, expect, it } from "vitest";
import { triageOf } from "../../src/oversight/triage";
import type { TaskFacts } from "../../src/tasks/task";
import { VaultModel } from "../../src/vault/model";
import { finding, finished, notesOf, now, unfinished } from "../support/planted-history";
import { syncedWorld, waitsFor } from "../support/world";

const whys = (...tasks: TaskFacts[]) =>
  triageOf(new VaultModel(notesOf(tasks)), now).map(({ id, reasons }) => [
    id,
    ...reasons.map(({ why }) => why),
  ]);

describe("triage", () => {
  it("lists nothing when work went well, waits its turn, or left only a nit", () => {
    const nit = finding({ severity: "nit", status: "open" });
    expect(
      whys(
        finished("a", 900, { findings: [finding(), nit], bounces: 3 }),
        unfinished("b", 0),
        unfinished("c", 0, { status: "deferred" }),
        unfinished("d", 890, { status: "in_progress", ...waitsFor("a") }),
      ),
    ).toEqual([]);
  });

  it("says why each task needs a look, the most pressing first", () => {
    const open = finding({ status: "open" });
    expect(
      whys(
        finished("parent", 200),
        unfinished("orphan", 200, { parentId: "parent", ...waitsFor("dropped") }),
        finished("dropped", 0, { state: "cancelled" }),
        unfinished("slow", 0, { status: "awaiting_qa" }),
        unfinished("again", 200, { reopened: true }),
        unfinished("freed", 199, { status: "blocked", ...waitsFor("parent") }),
        unfinished("held", 200, { status: "blocked", ...waitsFor("slow") }),
        unfinished("back", 200, { status: "needs_revision", bounces: 2, findings: [open] }),
        finished("shipped", 0, { findings: [open] }),
      ),
    ).toEqual([
      ["shop/shipped", "Completed with 1 major finding still open."],
      ["shop/back", "Sent back for rework 2 times, with 1 major finding open."],
      ["shop/held", "Blocked by slow."],
      ["shop/freed", "Blocked, though all that it waits for has ended."],
      ["shop/again", "Reopened after it was finished."],
      ["shop/slow", "No change for 8 days while awaiting qa."],
      ["shop/orphan", "Depends on cancelled work: dropped."],
      ["shop/parent", "Completed with 1 subtask still open."],
    ]);
  });

  it("calls no parent stalled while its subtasks move, and trusts no date in the future", () => {
    expect(
      whys(
        unfinished("epic", 0, { status: "in_progress" }),
        finished("part", 500, { parentId: "epic" }),
        unfinished("rest", 500, { parentId: "epic" }),
        unfinished("typo", 1_000_000),
      ),
    ).toEqual([]);
  });

  it("lists an open parent whose subtasks are all finished", () => {
    expect(
      whys(
        unfinished("epic", 0),
        finished("a", 1, { parentId: "epic" }),
        finished("b", 1, { parentId: "epic" }),
      ),
    ).toEqual([["shop/epic", "Still open, though all 2 of its subtasks are finished."]]);
  });

  it("finds stale narratives, damaged notes and copies in a real vault", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "Refunds work.");
    world.tracker.set("leaf", { title: "Other labels" });
    await world.sync();
    world.edit("child", (text) => text.replace("<!-- annals:end parent -->", ""));
    world.vault.files.set(world.pathOf("leaf").replace(".md", " copy.md"), world.note("leaf"));
    const items = triageOf(await world.annals.model(), now);
    expect(items.map(({ id, reasons }) => [id, reasons[0]!.kind])).toEqual([
      ["shop/child", "needs-repair"],
      ["shop/leaf", "duplicate"],
      ["shop/root", "stale-narrative"],
    ]);
  });
});
