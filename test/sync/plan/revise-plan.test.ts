import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { MemoryVault } from "../../support/memory-vault";
import { done, FakeTracker, open, waitsFor, World } from "../../support/world";

const id = fc.integer({ min: 0, max: 9 }).map((number) => `t${number}`);
const step = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({
      id,
      sketch: fc.oneof(
        fc.constant(open),
        fc.constant(done),
        fc.record({ parentId: fc.option(id, { nil: undefined }) }),
        fc.array(id, { maxLength: 2 }).map((ids) => waitsFor(...ids)),
        fc.record({ title: fc.constantFrom("Same", "same"), project: fc.constantFrom("A", "B") }),
      ),
    }),
  },
  fc.record({ id, act: fc.constantFrom("prune", "type", "damage", "delete", "forget") }),
);

describe("a poll", () => {
  it("writes and reports what a fresh sync of the same files would", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 8, maxLength: 14 }),
        fc.constantFrom({}, { all: true }, { project: "A" }),
        fc.boolean(),
        async (rounds, selection, forgetsDependencies) => {
          const world = new World(new FakeTracker(), new MemoryVault());
          world.tracker.forgetsDependencies = forgetsDependencies;
          world.connection.selection = selection;
          for (const steps of rounds) {
            for (const { id, ...what } of steps) {
              const [path] = world.pathsOf(id);
              if ("sketch" in what) world.tracker.set(id, what.sketch);
              else if (what.act === "prune") world.tracker.prune(id);
              else if (what.act === "forget")
                await world.annals.setForgotten({ source: "shop", id }, true, "Annals");
              else if (!path) continue;
              else if (what.act === "delete") world.vault.files.delete(path);
              else if (what.act === "type")
                world.edit(id, (text) => text.replace(/\n(?=<!-- annals:)/, "\nMy words.\n\n"));
              else world.edit(id, (text) => `${text}\n<!-- annals:end parent -->\n`);
            }
            const fresh = new World(world.tracker, new MemoryVault(world.vault.files));
            fresh.connection.selection = selection;
            fresh.ports.memory.set("address:shop", "here");
            world.ports.memory.set("address:shop", "here");
            const report = await world.doze().sync({ depth: "poll" });
            expect(report).toEqual(await fresh.sync());
            expect(world.vault.files).toEqual(fresh.vault.files);
          }
        },
      ),
      { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 4) },
    ));

  it("looks at other open work again when the last finish is undone", async () => {
    const world = new World(new FakeTracker(), new MemoryVault());
    world.tracker.forgetsDependencies = true;
    world.tracker.set("waiting", open).set("finished", done);
    await world.sync();
    world.tracker.set("finished", open);
    await world.sync({ depth: "poll" });
    await world.sync();
    expect(world.vault.writes).toEqual([]);
  });

  it("restores the link that was cut from a parent cycle, when another link ends the cycle", async () => {
    const world = new World(new FakeTracker(), new MemoryVault());
    for (const [id, parentId] of ["ab", "bc", "cd", "da"]) world.tracker.set(id!, { parentId });
    await world.sync();
    world.tracker.set("d", { parentId: undefined });
    await world.sync({ depth: "poll" });
    await world.sync();
    expect(world.vault.writes).toEqual([]);
  });

  it("weighs a dependency that only the note of a forgotten task still shows", async () => {
    const world = new World(new FakeTracker(), new MemoryVault());
    world.tracker.forgetsDependencies = true;
    world.connection.selection = { all: true };
    world.tracker.set("first", open).set("second", { ...open, ...waitsFor("first") });
    await world.sync();
    await world.annals.setForgotten({ source: "shop", id: "second" }, true, "Annals");
    world.tracker.set("second", waitsFor());
    await world.sync({ depth: "poll" });
    await world.sync({ depth: "poll" });
    world.tracker.set("first", done);
    await world.sync({ depth: "poll" });
    await world.sync();
    expect(world.vault.writes).toEqual([]);
  });

  it("names parent cycles in one order, whichever the tracker lists first", async () => {
    const world = new World(new FakeTracker(), new MemoryVault());
    world.tracker.set("a", { parentId: "z" });
    for (const id of ["z", "b"]) world.tracker.set(id, { parentId: id });
    const { warnings } = await world.sync({ depth: "poll" });
    expect(warnings.map((warning) => /parents of (\w)/.exec(warning)?.[1])).toEqual(["b", "z"]);
  });

  it("touches only the completed tree and the notes that link to it", async () => {
    const world = new World(new FakeTracker(), new MemoryVault());
    for (let number = 0; number < 200; number++) world.tracker.set(`old${number}`);
    world.tracker.set("root", { ...open, ...waitsFor("old7") }).set("part", { parentId: "root" });
    await world.sync();
    await world.sync({ depth: "poll" });
    const looks = [vi.spyOn(world.vault, "list"), vi.spyOn(world.vault, "read")];
    const far = world.tracker.tasks.get("old100")!;
    const { facts } = far;
    const lookAtFarTask = vi.fn(() => facts);
    world.tracker.set("other", open);
    await world.sync({ depth: "poll" });
    Object.defineProperty(far, "facts", { get: lookAtFarTask });

    world.tracker.set("root", done);
    const report = await world.doze().sync({ depth: "poll" });

    expect(world.vault.writes.sort()).toEqual(
      ["old7", "part", "root"].map((one) => world.pathOf(one)),
    );
    expect(report.cancelled).toBe(false);
    expect(report.counts).toMatchObject({ created: 1, updated: 2, unchanged: 199 });
    for (const look of [...looks, lookAtFarTask]) expect(look).not.toHaveBeenCalled();
  });
});
