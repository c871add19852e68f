import { describe, expect, it } from "vitest";
import { updatePages } from "../../src/app/history";
import { mark, withGroups } from "../../src/app/outcomes";
import { exportHtml } from "../../src/history/export/export";
import { readPeriod } from "../../src/history/period";
import { pendingRoots } from "../../src/history/queue";
import { VaultModel } from "../../src/vault/model";
import { noted, type Sketch } from "../history/noted";
import { syncedWorld, World } from "../support/world";

const outcomesOf = (tasks: Sketch[]) =>
  Object.fromEntries(
    new VaultModel(noted(tasks)).finished.map(({ note, outcome }) => [note.id, outcome]),
  );
const at = (day: number, second = 0) =>
  new Date(Date.UTC(2026, 2, day, 12, 0, second)).toISOString();
const batch = (size: number, createdOn: number, more = {}) =>
  Array.from({ length: size }, (_, n) => ({
    id: `b${n}`,
    createdAt: at(createdOn, -900 - n),
    completedAt: at(20, n),
    ...more,
  }));
const commits = [{ hash: "a".repeat(12), subject: "Work" }];

describe("what came of a task", () => {
  it.each([
    [{ summary: "Duplicate of k-2" }, "duplicate"],
    [{ summary: "Closed as duplicate." }, "duplicate"],
    [{ summary: "Superseded by k-2 (the new spec)" }, "duplicate"],
    [{ links: [{ kind: "replaced-by", id: "k-2" }] }, "duplicate"],
    [{ state: "cancelled", status: "duplicate" }, "duplicate"],
    [{ state: "cancelled", status: "not_planned" }, "dropped"],
    [{ summary: "Won’t fix: too rare" }, "dropped"],
    [{ summary: "Cancelled: the cloud part is gone" }, "dropped"],
    [{ labels: ["wontfix"] }, "dropped"],
    [{ summary: "ERROR: that belongs to the other tool" }, "dropped"],
    [{ summary: "Error messages name the field" }, "shipped"],
    [{ summary: "Duplicate rows are merged on import" }, "shipped"],
    [{ summary: "Dropped the old column" }, "shipped"],
    [{ summary: "Cancelled orders now refund their tax" }, "shipped"],
    [{ summary: "Fixed. The rest is out of scope." }, "shipped"],
    [{ summary: "Deferred - after the launch", noteLabels: ["Notes"], commits }, "shipped"],
    [{ labels: ["duplicate-detection", "stale"] }, "shipped"],
  ])("is taken from the tracker's words where they are plain: %j", (task: any, outcome) => {
    expect(outcomesOf([{ id: "a", ...task }])).toEqual({ a: outcome });
  });

  it.each([
    ["ten closed together", batch(10, 20), "unworked"],
    ["five old ones closed together", batch(5, 1), "unworked"],
    ["old ones that were started and left", batch(5, 1, { startedAt: at(2) }), "unworked"],
    ["a tidying reason", batch(10, 1, { summary: "Backlog cleanup" }), "unworked"],
    ["a few fresh ones", batch(6, 20), "shipped"],
    ["ones with commits", batch(12, 1, { commits }), "shipped"],
    ["ones that were just started", batch(12, 1, { startedAt: at(19) }), "shipped"],
    ["ones that say what was done", batch(12, 1, { summary: "Moved to the new form" }), "shipped"],
    [
      "ones that have only a day",
      batch(12, 1, { completedAt: "2026-03-20T00:00:00.000Z" }),
      "shipped",
    ],
    [
      "ones dated by a commit with code",
      batch(12, 1, { inferred: { keys: ["completedAt"] } }),
      "shipped",
    ],
  ])("is only a sign for %s", (_name, tasks, outcome) => {
    expect(new Set(Object.values(outcomesOf(tasks)))).toEqual(new Set([outcome]));
  });

  it("is shipped for an epic that was closed in bulk, if a subtask shows work", () => {
    const outcomes = outcomesOf([...batch(10, 1), { id: "part", parentId: "b0", commits }]);
    expect([outcomes.b0, outcomes.b1]).toEqual(["shipped", "unworked"]);
  });
});

describe("a person's ruling", () => {
  const ledger = (world: World) => world.vault.files.get("Annals/_Sources/shop.md");
  const shipped = async (world: World) =>
    (await world.annals.model()).shipped.map(({ note }) => note.id).sort();
  async function tidied() {
    const world = new World();
    for (const { id, ...task } of batch(10, 1)) world.tracker.set(id, { ...task, priority: "P0" });
    world.tracker
      .set("part", { parentId: "b0" })
      .set("real", { completedAt: at(18), summary: "Wrote the form." });
    await world.sync();
    const rule = async (id: string, ruling: any) =>
      mark(world.annals, [await world.annals.find(id)], ruling);
    return { world, rule };
  }

  it("settles a whole group in one step, and outlasts syncs, new ids and a lost index", async () => {
    const { world, rule } = await tidied();
    expect([await shipped(world), pendingRoots(await world.annals.model())]).toEqual([
      ["real"],
      [],
    ]);
    await rule("b3", { outcome: "shipped" });
    const group = await withGroups(world.annals, [await world.annals.find("b0")]);
    expect(
      (await mark(world.annals, group, { outcome: "dropped", note: "Out of *budget*", by: "Ada" }))
        .tasks,
    ).toHaveLength(9);
    world.tracker.rename((id) => `new-${id}`);
    await world.sync();
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect(await shipped(world)).toEqual(["new-b3", "new-real"]);
    const { why } = (await world.annals.model()).finished.find(({ note }) => note.id === "new-b0");
    expect(why).toBe("Marked as dropped: Out of *budget* (Ada)");
    expect(ledger(world).match(/budget/g)).toHaveLength(9);
  });

  it("keeps each reason when it is repeated, changed or taken back", async () => {
    const { world, rule } = await tidied();
    await rule("real", { outcome: "dropped", note: "First." });
    await rule("real", { outcome: "dropped", note: "Second." });
    await rule("real", { outcome: "dropped", note: "Second." });
    expect(ledger(world)).toContain("`real` counts as `dropped` First. Second.\n");
    await rule("real", { outcome: "duplicate", note: "<% Third %>" });
    expect(await shipped(world)).toEqual([]);
    await rule("real", undefined);
    expect(await shipped(world)).toEqual(["real"]);
    expect(ledger(world)).toMatch(/First\. Second\.[^]*Third|Third[^]*First\. Second\./);
    expect(ledger(world)).not.toMatch(/counts as|<%/);
  });

  it("does not count as shipped while two devices disagree", async () => {
    const { world, rule } = await tidied();
    await rule("real", { outcome: "shipped" });
    world.vault.files.set(
      "Annals/_Sources/shop.md",
      `${ledger(world)}- \`real\` counts as \`dropped\`\n`,
    );
    expect(await shipped(world)).toEqual([]);
    await rule("real", { outcome: "shipped" });
    expect(await shipped(world)).toEqual(["real"]);
  });

  it("holds in pages and exports", async () => {
    const { world, rule } = await tidied();
    await rule("b1", { outcome: "duplicate" });
    await updatePages(world.annals);
    const week = world.vault.files.get("Annals/_Weeks/2026-W12.md");
    expect(week).toContain(
      "| Velocity | 1 root, 1 task |\n| Not shipped | 1 duplicate and 9 closed with no sign of work |",
    );
    expect(week).toMatch(/## Not shipped[^]*Task b1\]\] · duplicate/);
    const model = await world.annals.model();
    expect(
      (await exportHtml({ period: readPeriod("2026-03", "UTC") }, model, world.ports)).trees,
    ).toBe(1);
    expect(
      (await exportHtml({ task: model.find("shop", "b1") }, model, world.ports)).html,
    ).toContain("Marked as duplicate");
  });

  it("is refused for open work, and then marks nothing", async () => {
    const world = await syncedWorld();
    const notes = [await world.annals.find("root"), await world.annals.find("other")];
    await expect(mark(world.annals, notes, { outcome: "dropped" })).rejects.toThrow(
      "shop/other is not finished",
    );
    expect(await shipped(world)).toEqual(["root"]);
  });
});
