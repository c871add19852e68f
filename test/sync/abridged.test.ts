import { describe, expect, it } from "vitest";
import { parseExport } from "../../src/sources/beads/export";
import { closedIssue } from "../support/beads";
import { World } from "../support/world";

const whole = {
  description: "Refund single lines.",
  design: "Use the ledger.",
  notes: "It works.",
};
const compacted = {
  description: "A summary.",
  compaction_level: 1,
  updated_at: "2027-03-01T00:00:00Z",
  priority: 0,
};

async function syncTo(world: World, fields: object) {
  world.tracker.extras = parseExport(JSON.stringify(closedIssue("a", fields)), "issues.jsonl");
  await world.sync();
}

describe("a task that Beads has compacted", () => {
  it("keeps its note's fuller texts and its narrative, and follows its other facts", async () => {
    const world = new World();
    await syncTo(world, whole);
    await world.narrate("a", "My account.");
    await syncTo(world, compacted);

    for (const text of Object.values(whole)) expect(world.visible("a")).toContain(text);
    expect(world.properties("a")).toMatchObject({ narrative: "written", priority: "P0" });
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("gets the summary when it had no note", async () => {
    const world = new World();
    await syncTo(world, compacted);

    expect(world.visible("a")).toContain("A summary.");
    expect(await world.writesOfFreshSync()).toEqual([]);
  });
});
