import { describe, expect, it } from "vitest";
import { brokenLinks } from "../../support/links";
import { MemoryVault } from "../../support/memory-vault";
import { outline, undated, undatedWorld } from "../../support/undated";
import {
  done,
  FakeTracker,
  open,
  syncedWorld,
  waitsFor,
  withNewIds,
  World,
} from "../../support/world";

const asBefore = ["master/1 Fence", "master/2 Shed written", "master/2.1 Write tests"];
const toWeb = (id: string) => id.replace("master/", "web/");

describe("an id that another task takes", () => {
  it("gives two notes, and says so, when nothing dates either", async () => {
    const world = await undatedWorld();
    const [path, text] = [world.pathOf("master/2"), world.note("master/2")];
    world.tracker.set("master/2", undated("Pond", { links: [] }));
    const { warnings } = await world.sync({ depth: "poll" });

    expect(world.vault.files.get(path)).toBe(text);
    // Its subtask has the same number and title, and is another all the same.
    expect(await outline(world)).toEqual(
      [...asBefore, "master/2 Pond", "master/2.1 Write tests"].sort(),
    );
    expect(warnings).toEqual([
      expect.stringMatching(/"Pond", which reads like another task.*Shed/),
    ]);
    expect((await world.sync({ depth: "poll" })).warnings).toEqual([]);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it.each(["2026-03-01T00:00:00.000Z", "2026-03-01T09:30:00.000Z"])(
    "gives two notes when the tracker dates both %s",
    async (createdAt) => {
      const world = new World(Object.assign(new FakeTracker(), { hasRoughTimes: true }));
      for (const title of ["Paint", "Moat"]) {
        world.tracker.set("TASK-1", undated(title, { createdAt }));
        await world.sync();
      }
      expect(await outline(world)).toEqual(["TASK-1 Moat", "TASK-1 Paint"]);
    },
  );

  it("gives two notes when an import has given both one creation time", async () => {
    const world = new World();
    for (const [title, day] of [
      ["Paint", 2],
      ["Moat", 3],
    ] as const) {
      const times = {
        createdAt: "2026-03-01T09:00:00.189Z",
        completedAt: `2026-03-0${day}T10:00:00.000Z`,
      };
      world.tracker.set("bd-1", undated(title, times));
      await world.sync({ depth: "poll" });
    }
    expect(await outline(world)).toEqual(["bd-1 Moat", "bd-1 Paint"]);
  });

  it("keeps the finished description when the new task has the same title", async () => {
    const world = await undatedWorld();
    for (const description of ["For the goats.", "For the goats. And the hens.", "For bicycles."]) {
      world.tracker.set("master/2", undated("Shed", { description }));
      await world.sync();
    }
    const earlier = world.visible("master/2").split("## Earlier description")[1];
    expect(earlier?.match(/^\w.*/gm)?.filter((line) => line[0] !== "_")).toEqual([
      "About: Shed",
      "For the goats. And the hens.",
    ]);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("keeps no earlier description where an exact time proves the task", async () => {
    const world = await syncedWorld();
    world.tracker.set("root", { title: "Returns", description: "Quite another text." });
    await world.sync();
    expect(world.pathsOf("root")).toHaveLength(1);
    expect(world.note("root")).not.toContain("Refund single lines.");
  });

  it.each([
    ["title", { title: "Barn" }],
    ["description", { description: "For the goats." }],
  ])("is still one task when only its %s changes", async (_part, edit) => {
    const world = await undatedWorld();
    world.tracker.set("master/2", undated("Shed", edit));
    expect((await world.sync()).counts).toMatchObject({ created: 0, kept: 0 });
  });

  it.each([
    ["most words of its title", "Build the garden shed of oak", "Floor"],
    ["a subtask", "Somewhere for the goats", "Roof"],
  ])("is still one open task when a rewrite leaves %s", async (_what, title, subtask) => {
    const world = new World();
    world.connection.selection = { all: true };
    world.tracker
      .set("a/1", undated("Build a garden shed of pine", open))
      .set("a/1.1", undated("Roof", { parentId: "a/1" }));
    await world.sync();
    world.tracker.set("a/1", undated(title)).set("a/1.1", undated(subtask));
    await world.sync();
    expect(world.pathsOf("a/1")).toHaveLength(1);
  });

  it("rejoins its own note when the first holder returns from another branch", async () => {
    const world = await undatedWorld();
    const main = [...world.tracker.tasks.values()];
    const [path, text] = [world.pathOf("master/2"), world.note("master/2")];
    world.tracker.replace(main.slice(0, 1));
    await world.sync();
    world.tracker.set("master/2", undated("Pond"));
    await world.sync();
    const pond = await world.annals.find("master/2");
    const branch = world.vault.files.get(pond.path);

    world.tracker.replace(main);
    expect((await world.sync()).counts).toMatchObject({ created: 0, kept: 1 });
    expect([world.vault.files.get(path), world.vault.files.get(pond.path)]).toEqual([text, branch]);
    expect((await world.annals.find("master/2")).path).toBe(path);
    expect((await world.annals.find(pond.path)).facts?.title).toBe("Pond");
  });

  it("is told apart in the notes of two devices that each saw one holder", async () => {
    const [first, second] = ["Shed", "Pond"].map(
      (title) => new World(new FakeTracker().set("a/1", undated(title))),
    );
    for (const device of [first!, second!]) await device.sync();
    for (const [path, text] of first!.vault.files) second!.vault.files.set(path, text);
    expect((await second!.sync()).counts).toMatchObject({ duplicate: 0, created: 0 });
    expect(await outline(second!)).toEqual(["a/1 Pond", "a/1 Shed"]);
    expect(await second!.writesOfFreshSync()).toEqual([]);
  });

  it("does not take finished work for the same chore done again", async () => {
    const world = await undatedWorld();
    world.connection.selection = { all: true };
    world.tracker.prune("master/1");
    world.tracker.set("master/9", undated("Fence", open));
    await world.sync();
    expect(await outline(world)).toEqual([...asBefore, "master/9 Fence"]);
  });
});

describe("a task whose id changes", () => {
  it("keeps its note and narrative when its prefix is renamed, and both ids find it", async () => {
    const createdAt = "2026-03-01T09:00:00.000Z";
    const world = new World();
    world.tracker
      .set("lot-a1", { title: "Gate", createdAt, ...waitsFor("lot-b2", "lot-c3") })
      .set("lot-a1.1", { title: "Latch", createdAt, parentId: "lot-a1" });
    for (const id of ["lot-b2", "lot-c3"]) world.tracker.set(id, { createdAt });
    await world.sync();
    await world.narrate("lot-a1", "It swings.", "Auditor");
    const paths = [...world.vault.files.keys()];

    world.tracker
      .rename((id) => id.replace("lot", "yard"))
      .set("yard-c3", { title: "Retitled too" });
    const report = await world.sync({ depth: "poll" });
    expect(report.counts).toMatchObject({ created: 0, updated: 4, kept: 0 });
    expect(report.warnings).toEqual([expect.stringContaining("lot-a1 is now yard-a1")]);
    expect([...world.vault.files.keys()]).toEqual(paths);
    expect(world.properties("yard-a1")).toMatchObject({
      ...{ annals_former_ids: ["shop/lot-a1"], narrative: "written", narrative_by: "Auditor" },
    });
    for (const id of ["lot-a1", "shop/lot-a1", "yard-a1"])
      expect((await world.annals.find(id)).path).toBe(paths[0]);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it.each<[string, (id: string) => string]>([
    ["its tag is renamed", toWeb],
    ["it moves to another number", (id) => id.replace("/2", "/7")],
    ["it swaps numbers with another", (id) => id.replace(/\/([12])/, (_all, n) => `/${3 - n}`)],
  ])("keeps them when %s, and when that is undone", async (_how, idOf) => {
    const world = await undatedWorld();
    const tasks = [...world.tracker.tasks.values()];
    world.tracker.rename(idOf);
    await world.sync();
    expect(await outline(world)).toEqual(asBefore.map(idOf).sort());
    expect(brokenLinks(world.vault.files)).toEqual([]);
    world.tracker.replace(tasks);
    await world.sync();
    expect(await outline(world)).toEqual(asBefore);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it.each(["bd-1", "bd-7"])(
    "is known by its completion when an import dates it anew, as %s",
    async (id) => {
      const finished = { title: "Paint", completedAt: "2026-03-02T10:00:00.000Z" };
      const world = new World(new FakeTracker().set("bd-1", finished));
      await world.sync();
      world.tracker.prune("bd-1");
      world.tracker.set(id, finished);
      expect((await world.sync({ depth: "poll" })).counts).toMatchObject({
        created: 0,
        updated: 1,
      });
    },
  );

  it("ends the same after a crash at any write of a swap", async () => {
    const start = await undatedWorld();
    start.tracker.rename((id) => id.replace(/\/([12])/, (_all, n) => `/${3 - n}`));
    const files = new Map(start.vault.files);
    await start.sync();
    for (let passed = 0; passed < start.vault.writes.length; passed++) {
      const world = new World(start.tracker, new MemoryVault(files));
      world.vault.beforeWrite = () => {
        if (world.vault.writes.length >= passed) throw new Error("The disk is full.");
      };
      await world.sync();
      world.vault.beforeWrite = undefined;
      await world.restart().sync();
      expect(world.vault.files).toEqual(start.vault.files);
    }
  });

  it("stays stale, and says only what did change", async () => {
    const world = await undatedWorld();
    world.tracker.set("master/2.2", undated("Roof", { parentId: "master/2" }));
    await world.sync();
    world.tracker.rename(toWeb);
    await world.sync();
    expect(world.note("web/2").match(/^> - .*/gm)).toEqual([
      expect.stringMatching(/Roof]] was added/),
    ]);
  });

  it("is found by its old id after release 0.1.0 has dropped that from the facts", async () => {
    const world = await undatedWorld();
    world.tracker.rename(toWeb);
    await world.sync();
    world.edit("web/2", (text) => text.replace(/"formerIds":\[.*?\],/, ""));
    expect((await world.annals.find("master/2")).id).toBe("web/2");
  });

  it("names the note that a release which did not follow it has left behind", async () => {
    const [world, later] = [await undatedWorld(), new World()];
    later.tracker.replace([...world.tracker.rename(toWeb).tasks.values()]);
    await later.sync();
    for (const [path, text] of later.vault.files) world.vault.files.set(path, text);
    expect((await world.sync()).items).toContainEqual({
      ...{ outcome: "kept", id: "shop/master/2", path: world.pathOf("master/2") },
      message: expect.stringContaining(world.pathOf("web/2")),
    });
  });
});

describe("a copied tag", () => {
  const copied = ({ tracker }: World) => {
    const tasks = [...tracker.tasks.values()];
    tracker.replace([...tasks.map((task) => withNewIds(task, toWeb)), ...tasks]);
  };

  it("gives no task a second note, before the first sync or after it", async () => {
    const world = await undatedWorld();
    copied(world);
    expect((await world.sync()).warnings).toEqual([
      expect.stringContaining("web/1 is a copy of master/1"),
    ]);
    expect(world.vault.writes).toEqual([]);
    const late = new World(world.tracker);
    await late.sync();
    expect([...late.vault.files.keys()]).toEqual([...world.vault.files.keys()]);
  });

  it("shows work that goes on in the copy, under the same notes", async () => {
    const world = await undatedWorld();
    world.tracker.set("master/3", undated("Pond", open));
    copied(world);
    world.tracker
      .set("web/3", undated("Pond", done))
      .set("web/2.2", undated("Roof", { parentId: "web/2" }));
    await world.sync();
    world.tracker.set("master/3", undated("Pond", done));
    await world.sync();
    expect(await outline(world)).toEqual([
      ...asBefore.map((line) => line.replace("written", "stale")),
      "web/2.2 Roof",
      "web/3 Pond",
    ]);
  });

  it("leaves apart two tasks that share only a number and a title", async () => {
    const world = new World();
    for (const id of ["master/1", "web/1"])
      world.tracker.set(id, undated("Set up", { description: undefined }));
    expect((await world.sync()).counts.created).toBe(2);
  });
});

describe("a forgotten task", () => {
  async function forgotten() {
    const world = await undatedWorld();
    await world.annals.setForgotten(await world.annals.nameTask("master/2"), true, "Annals");
    for (const id of ["master/2", "master/2.1"]) world.vault.files.delete(world.pathOf(id));
    return world;
  }

  it("does not keep a later holder of its id from getting a note", async () => {
    const world = await forgotten();
    expect([...world.vault.files.values()].join()).not.toContain("About: Shed");
    world.tracker.prune("master/2.1");
    world.tracker.set("master/2", undated("Pond"));
    await world.sync();
    expect(await outline(world)).toEqual(["master/1 Fence", "master/2 Pond"]);
    expect(await world.annals.nameTask("master/2", { forgotten: true })).toEqual({
      source: "shop",
      id: "master/2",
    });
  });

  it("stays forgotten through edits and under a new id", async () => {
    const world = await forgotten();
    for (const edit of [{ title: "Barn" }, { title: "Barn", description: "For goats." }]) {
      world.tracker.set("master/2", undated("Shed", edit));
      await world.sync({ depth: "poll" });
    }
    world.tracker.rename(toWeb);
    expect((await world.sync()).counts).toMatchObject({ forgotten: 2, created: 0 });
  });
});

describe("an open subtask that only another branch has", () => {
  it.each([true, false])(
    "leaves the tree as it was before the detour (narrated: %s)",
    async (isNarrated) => {
      const world = await syncedWorld();
      if (isNarrated) await world.narrate("root", "It shipped.", "Auditor");
      const [main, before] = [[...world.tracker.tasks.values()], new Map(world.vault.files)];
      const { updatedAt } = world.tracker.tasks.get("leaf")!.facts;
      world.tracker
        .set("extra", { parentId: "root", ...open })
        .set("leaf", { updatedAt, ...waitsFor("extra") });
      await world.sync();
      world.tracker.replace(main);
      await world.sync({ depth: "poll" });

      for (const [path, text] of before) expect(world.vault.files.get(path)).toBe(text);
      expect(await world.annals.find("extra")).toMatchObject({
        left: "unfinished",
        facts: { parentId: undefined },
      });
      expect(await world.writesOfFreshSync()).toEqual([]);
    },
  );

  it("makes no narrative stale that was written while it was there", async () => {
    const world = await syncedWorld();
    world.tracker.set("extra", { parentId: "root", ...open }).set("leaf", waitsFor("extra"));
    await world.sync();
    await world.narrate("root", "It shipped.");
    world.tracker.set("leaf", { links: [] }).prune("extra");
    await world.sync();
    expect(world.properties("root").narrative).toBe("written");
  });

  it("keeps its place when it is pruned with its root, or has finished work below it", async () => {
    const world = await syncedWorld();
    world.tracker
      .set("child", open)
      .set("solo")
      .set("solo.1", { parentId: "solo", ...open });
    await world.sync();
    for (const id of ["child", "leaf", "solo", "solo.1"]) world.tracker.prune(id);
    await world.sync();
    expect(world.vault.writes).toEqual(["Annals/_Sources/shop.md"]);
  });
});
