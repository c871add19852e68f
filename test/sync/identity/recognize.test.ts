import { describe, expect, it } from "vitest";
import { TwinSourceError, UnfamiliarSourceError } from "../../../src/sync/identity/recognize";
import { outline, undated, undatedWorld } from "../../support/undated";
import { FakeTracker, World } from "../../support/world";

describe("a known name at a new address", () => {
  const project = (second: string, description?: string) =>
    new FakeTracker()
      .set("1", undated("Set up the repository", description ? { description } : {}))
      .set("2", undated(second));

  it.each([undefined, "With Cargo."])(
    "is refused when it shares only a first task (%s)",
    async (description) => {
      const world = new World(project("Shed"));
      await world.sync();
      const other = {
        ...world.connection,
        addressKey: "there",
        source: project("Pond", description),
      };
      await expect(world.annals.sync(other)).rejects.toThrow(UnfamiliarSourceError);
      expect(await world.writesOfFreshSync()).toEqual([]);
    },
  );

  it("is refused on a device that has never read the source, when only a title is shared", async () => {
    const world = new World(project("Shed"));
    await world.sync();
    await expect(new World(project("Pond", "With Cargo."), world.vault).sync()).rejects.toThrow(
      "none of those tasks",
    );
  });

  it("is recognized though its tag was renamed on the way", async () => {
    const world = await undatedWorld();
    world.tracker.rename((id) => id.replace("master", "web"));
    const { counts } = await world.annals.sync({ ...world.connection, addressKey: "there" });
    expect(counts).toMatchObject({ created: 0, updated: 3 });
  });
});

describe("a known tracker under a new name", () => {
  it("gets a warning before any note, and its own notes only on request", async () => {
    const world = await undatedWorld();
    const twin = { ...world.connection, name: "yard" };
    const warning = '3 tasks of "yard" have notes from the source "shop" already';
    expect((await world.annals.sync(twin, { dryRun: true })).warnings[0]).toContain(warning);
    await expect(world.annals.sync(twin)).rejects.toThrow(TwinSourceError);
    expect(await world.annals.notes()).toHaveLength(3);

    expect((await world.annals.sync(twin, { separate: true })).counts.created).toBe(3);
    world.tracker.set("master/3", undated("Pond"));
    await world.sync();
    expect((await world.annals.sync(twin)).counts.created).toBe(1);
  });

  it("gets none for a part of it that has no notes yet", async () => {
    const world = new World(
      new FakeTracker().set("a", { project: "Web" }).set("b", { project: "API" }),
    );
    world.connection.selection = { project: "Web" };
    await world.sync();
    const rest = { ...world.connection, name: "api", selection: { project: "API" } };
    expect((await world.annals.sync(rest)).counts.created).toBe(1);
  });
});

describe("renaming a source", () => {
  it("keeps each note, narrative and forgotten task, and the old ids find them", async () => {
    const world = await undatedWorld();
    await world.annals.setForgotten({ source: "shop", id: "master/1" }, true, "Annals");
    await world.sync();
    const [before, path] = [await outline(world), world.pathOf("master/2")];
    expect(await world.annals.renameSource("shop", "yard")).toBe(3);

    await expect(world.sync()).rejects.toThrow(TwinSourceError);
    world.connection = { ...world.connection, name: "yard" };
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect(await outline(world)).toEqual(before);
    for (const id of ["shop/master/2", "yard/master/2"])
      expect(await world.annals.find(id)).toMatchObject({
        path,
        source: "yard",
        root: { by: "Auditor" },
      });
    expect((await world.annals.find("master/1")).forgotten).toBe(true);
  });

  it("doubles nothing under either name when it is interrupted, and then goes on", async () => {
    const world = await undatedWorld();
    const last = world.pathOf("master/1");
    world.vault.beforeWrite = (path) => {
      if (path === last) throw new Error("The disk is full.");
    };
    await expect(world.annals.renameSource("shop", "yard")).rejects.toThrow(
      "rename the source again",
    );
    world.vault.beforeWrite = undefined;
    for (const name of ["shop", "yard"])
      await expect(world.annals.sync({ ...world.connection, name })).rejects.toThrow(
        TwinSourceError,
      );
    expect(await world.annals.renameSource("shop", "yard")).toBe(1);
  });

  it("refuses a name that is in use, and a damaged note, and changes nothing", async () => {
    const world = await undatedWorld();
    await world.annals.sync({
      ...world.connection,
      name: "lab",
      source: new FakeTracker().set("x"),
    });
    world.edit("master/1", (text) => text.replace("<!-- annals:end digest -->", ""));
    const before = new Map(world.vault.files);
    await expect(world.annals.renameSource("shop", "lab")).rejects.toThrow("Choose another");
    await expect(world.annals.renameSource("shop", "yard")).rejects.toThrow("Repair");
    expect(world.vault.files).toEqual(before);
  });
});
