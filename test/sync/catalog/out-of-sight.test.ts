import { describe, expect, it } from "vitest";
import { examineVault } from "../../../src/history/health";
import { syncedWorld } from "../../support/world";

describe("a note that is emptied and then restored", () => {
  it.each([
    ["under a name of the person's", "Mine.md", false],
    ["after a restart with no index", undefined, true],
  ])("stays its task's only note, %s", async (_when, name, restarts) => {
    const world = await syncedWorld();
    if (name) world.move("root", name);
    await world.sync();
    const [path, text, paths] = [
      world.pathOf("root"),
      world.note("root"),
      [...world.vault.files.keys()],
    ];
    world.vault.files.set(path, "\n");
    if (restarts) world.restart();
    expect((await world.sync({ depth: "poll" })).items).toEqual([
      {
        outcome: "waiting",
        id: "shop/root",
        path,
        message: expect.stringContaining("It is empty"),
      },
    ]);
    world.vault.files.set(path, text);
    expect((await world.sync({ depth: "poll" })).counts).toMatchObject({
      unchanged: 4,
      waiting: 0,
    });
    expect([...world.vault.files.keys()]).toEqual(paths);
  });

  it("comes back once the empty file is deleted", async () => {
    const world = await syncedWorld();
    const [path, text] = [world.pathOf("root"), world.note("root")];
    world.vault.files.set(path, "");
    await world.sync();
    world.vault.files.delete(path);
    await world.sync({ depth: "poll" });
    expect(world.note("root")).toBe(text);
  });
});

describe("a note in a folder that cannot be read", () => {
  it("gets no second note and a warning, while new work is synced", async () => {
    const world = await syncedWorld();
    const { vault } = world;
    const text = world.note("root");
    vault.files.delete(world.pathOf("root"));
    const list = vault.list.bind(vault);
    vault.list = async () => [...(await list()), { path: "Private/", stamp: "closed" }];
    world.tracker.set("new");
    const report = await world.sync();
    expect(report.counts).toMatchObject({ waiting: 1, created: 1 });
    expect(report.warnings).toEqual([expect.stringContaining('"Private/" could not be read')]);

    vault.list = list;
    vault.files.set("Private/Refunds.md", text);
    expect((await world.sync({ depth: "poll" })).counts).toMatchObject({
      waiting: 0,
      created: 0,
      duplicate: 0,
    });
    expect(world.pathsOf("root")).toEqual(["Private/Refunds.md"]);
  });
});

describe("a copy of a note that a person has made their own", () => {
  it.each<[string, (text: string) => string]>([
    ["deleting its id", (text) => text.replace(/annals_id.*\n/, "")],
    ["emptying its id", (text) => text.replace(/annals_id.*/, "annals_id:")],
    ["deleting all its properties", (text) => text.replace(/^---[^]*?\n---\n/, "")],
  ])("by %s is not linked to, reported or repaired", async (_how, edit) => {
    const world = await syncedWorld();
    const copy = edit(world.note("child"));
    world.vault.files.set("T.md", copy);
    expect((await world.sync({ depth: "poll" })).items).toEqual([]);
    expect(await world.annals.repair("T.md")).toBe(false);
    expect(await examineVault(world.ports)).toMatchObject({ notes: 4, faults: [] });
    expect([await world.writesOfFreshSync(), world.vault.files.get("T.md")]).toEqual([[], copy]);
  });
});
