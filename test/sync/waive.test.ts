import { describe, expect, it, vi } from "vitest";
import { findingNamed } from "../../src/app/desk";
import { type WaiveRequest } from "../../src/sync/waive";
import { annals, scratchFolder } from "../support/command";
import { sampleWorld } from "../support/sample-world";
import { syncedWorld, World } from "../support/world";

const findings = [
  { id: "aa11", severity: "minor", status: "open", actual: "Slow" },
  { id: "bb22", severity: "major", status: "open" },
  { id: "cc33", severity: "nit", status: "verified" },
];

async function reviewed() {
  const world = await syncedWorld();
  world.tracker.set("child", { findings });
  await world.sync();
  const find = async (id: string) => findingNamed(world.annals, id);
  const waive = async (id: string, request: Partial<WaiveRequest> = {}) =>
    world.waive(id, { note: "Rare enough.", by: "Auditor", ...request });
  return { world, find, waive };
}

describe("waiving a finding", () => {
  it("records who, when and why as local, and stays so through later syncs", async () => {
    const { world, waive } = await reviewed();
    expect(await waive("F-aa")).toMatchObject({ accepted: true, recorded: "local" });
    expect(await world.writesOfFreshSync()).toEqual([]);
    for (const change of [{ title: "Retitled" }, { findings: findings.slice(1) }]) {
      world.tracker.set("child", change);
      await world.restart().sync();
      for (const id of ["child", "root"]) {
        expect(world.note(id)).toMatch(
          /\*\*Minor\*\* · waived[^*]*Waived locally: Rare enough\. \(Auditor, 1970-01-01 00:00 UTC\)/,
        );
        expect(world.properties(id).open_findings).toBe(1);
      }
    }
  });

  it("survives a sync that began before it", async () => {
    const { world, find, waive } = await reviewed();
    world.tracker.set("child", { title: "Retitled" });
    const update = world.vault.update.bind(world.vault);
    let waiving: Promise<unknown> | undefined;
    const spy = vi.spyOn(world.vault, "update").mockImplementation(async (...args) => {
      spy.mockRestore();
      await (waiving = waive("aa11"));
      return update(...args);
    });
    await world.sync();
    await waiving;
    await world.sync({ depth: "poll" });
    expect(await find("aa11")).toMatchObject({
      finding: { status: "waived" },
      note: { facts: { title: "Retitled" } },
    });
  });

  it.each([
    ["bb22", "Why not.", "has to be fixed"],
    ["cc33", "Why not.", "Only an open finding"],
    ["aa11", " ", "needs a note"],
  ])("refuses %s with the note %j, and asks the source nothing", async (id, note, reason) => {
    const { world, waive } = await reviewed();
    const [before, auditor] = [new Map(world.vault.files), { waive: vi.fn() }];
    expect(await waive(id, { note, auditor })).toEqual({
      accepted: false,
      message: expect.stringContaining(reason),
    });
    expect([auditor.waive.mock.calls, world.vault.files]).toEqual([[], before]);
  });

  it.each([true, false])(
    "gives the source's answer, and follows it when accepted is %s",
    async (accepted) => {
      const { world, find, waive } = await reviewed();
      const auditor = { waive: vi.fn(async () => ({ accepted, message: "So it says." })) };
      expect(await waive("aa11", { auditor })).toMatchObject({ accepted, message: "So it says." });
      expect(auditor.waive).toHaveBeenCalledWith("aa11", "Rare enough.");
      expect((await find("aa11")).finding.status).toBe(accepted ? "waived" : "open");
      expect(world.note("child")).not.toContain("locally");
    },
  );

  it("does not make a listener call the note newer than the source", async () => {
    const listener = sampleWorld();
    await listener.sync();
    const other = new World(undefined, listener.vault);
    const { source } = sampleWorld(listener.api).connection;
    other.connection.source = source;
    await other.waive("F-82eddee9", { note: "Fine.", auditor: source.auditor });
    await other.sync();
    expect((await listener.sync({ depth: "poll" })).counts).toMatchObject({ newer: 0, updated: 0 });
    listener.api.requests.length = 0;
    expect((await listener.sync({ depth: "poll" })).counts.newer).toBe(0);
    expect(listener.api.requests).toHaveLength(2);
  });

  it("works through the command, with exit code 1 for a refusal", async () => {
    const vault = scratchFolder();
    await annals(["sync", "--vault", vault, "--source", "sample"]);
    const waive = () =>
      annals(["waive", "F-82eddee9", "--vault", vault, "--note", "Fine.", "--json"]);
    expect((await waive()).json()).toMatchObject({ accepted: true, recorded: "local" });
    await annals(["sync", "--vault", vault, "--source", "sample"]);
    expect(await waive()).toMatchObject({ code: 1, stdout: expect.stringContaining("is waived") });
  });
});
