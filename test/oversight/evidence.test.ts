import { describe, expect, it } from "vitest";
import { gatherEvidence } from "../../src/oversight/evidence/evidence";
import { pendingRoots } from "../../src/history/queue";
import { open, syncedWorld, type World } from "../support/world";

const evidenceOf = async (world: World, id = "root") =>
  gatherEvidence(await world.annals.find(id), await world.annals.model(), world.ports);

describe("the evidence for a writer", () => {
  it("gives the tree, hand-off notes, rework, findings and commits from the notes alone", async () => {
    const world = await syncedWorld();
    world.tracker.set("leaf", {
      notes: [
        { label: "Developer", text: "## Done\n```md\n### Not a label\n```" },
        { label: "QA_lead", text: "Passed." },
      ],
      commits: [{ hash: "abc1234", subject: "Label the form", at: "2026-03-02T10:00:00.000Z" }],
    });
    await world.sync();
    world.edit("root", (text) => `${text}\n## Mine\n\nA private aside.\n`);
    const evidence = await evidenceOf(world.restart());
    expect(evidence.tree.map(({ title, depth }) => [title, depth])).toEqual([
      ["Refunds", 0],
      ["Refund form", 1],
      ["Form labels", 2],
    ]);
    expect(evidence.top.description).toBe("Refund single lines.");
    expect(evidence.tree[2]!.handOffs.map(({ label }) => label)).toEqual(["Developer", "QA_lead"]);
    expect(evidence.rework).toMatchObject([{ task: { title: "Refund form" }, bounces: 1 }]);
    expect(evidence.findings).toMatchObject([{ finding: { actual: "Two charges" } }]);
    expect(evidence.timeline.at(-1)).toMatchObject({ text: "Commit abc1234: Label the form" });
    expect(JSON.stringify(evidence)).not.toContain("private aside");
  });

  it("says what changed since a stale narrative was written", async () => {
    const world = await syncedWorld();
    await world.narrate("root", "Refunds work.");
    expect((await evidenceOf(world)).changes).toEqual([]);
    world.tracker.set("leaf", open).set("late", { title: "Receipts", parentId: "root" });
    await world.sync();
    const texts = (await evidenceOf(world)).changes.map(({ text }) => text);
    expect(texts).toEqual(["Added: Receipts", "Now open: Form labels"]);
  });

  it("keeps the tasks below a deleted note, and names the gap", async () => {
    const world = await syncedWorld();
    world.vault.files.delete(world.pathOf("child"));
    const { tree, incomplete } = await evidenceOf(world);
    expect([tree.map(({ facts }) => facts.id), incomplete]).toEqual([["root", "leaf"], ["child"]]);
  });
});

describe("the curation queue", () => {
  it("is filtered by project, in any letter case", async () => {
    const world = await syncedWorld();
    world.tracker.set("app", { project: "Rider App" }).set("part", { parentId: "app" });
    await world.sync();
    const model = await world.annals.model();
    expect(pendingRoots(model)).toHaveLength(2);
    expect(pendingRoots(model, { project: "rider app" })).toMatchObject([{ id: "app" }]);
  });
});
