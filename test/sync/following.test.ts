import { describe, expect, it } from "vitest";
import { UnfamiliarSourceError } from "../../src/sync/identity/recognize";
import { brokenLinks } from "../support/links";
import { done, FakeTracker, open, syncedWorld, waitsFor, World } from "../support/world";

const ids = async (world: World) => (await world.annals.notes()).map(({ id }) => id).sort();

describe("which tasks get a note", () => {
  const tracker = () =>
    new FakeTracker()
      .set("old", { project: "Ledger API", completedAt: "2026-01-31T23:59:00.000Z" })
      .set("new", { project: "Web", completedAt: "2026-02-01T00:00:00.000Z" })
      .set("new.1", { parentId: "new", ...open })
      .set("busy", open)
      .set("busy.1", { parentId: "busy" })
      .set("dropped", { status: "cancelled", state: "cancelled" });

  it.each([
    [{}, ["new", "new.1", "old"]],
    [{ all: true }, ["busy", "busy.1", "dropped", "new", "new.1", "old"]],
    [{ since: "2026-02-01" }, ["new", "new.1"]],
    [{ project: "ledger-api" }, ["old"]],
  ])("with %j: %j", async (selection, expected) => {
    const world = new World(tracker());
    world.connection.selection = selection;
    await world.sync();
    expect(await ids(world)).toEqual(expected);
  });

  it("names the projects when the filter fits none", async () => {
    const world = new World(tracker());
    world.connection.selection = { project: "Wbe" };
    expect((await world.sync()).warnings).toEqual([
      expect.stringContaining("Ledger API, Web and shop"),
    ]);
  });

  it("says in a dry run what a sync then does, and writes nothing", async () => {
    const world = await syncedWorld();
    world.tracker.set("new", { parentId: "root" }).prune("leaf");
    const preview = await world.sync({ dryRun: true });
    expect(world.vault.writes).toEqual([]);
    expect(await world.sync()).toEqual({ ...preview, dryRun: false });
  });

  it("syncs one tree alone on request", async () => {
    const world = new World(tracker());
    await world.sync({ tree: "busy.1" });
    expect(await ids(world)).toEqual(["busy", "busy.1"]);
  });
});

describe("later changes", () => {
  it("follows a root that is reopened and then cancelled", async () => {
    const world = await syncedWorld();
    for (const change of [open, { status: "cancelled", state: "cancelled" } as const]) {
      world.tracker.set("root", change);
      await world.sync({ depth: "poll" });
      expect(world.properties("root").status).toBe(change.status);
    }
  });

  it("reads and writes only the notes that a change touches", async () => {
    const world = await syncedWorld();
    world.tracker.set("apart");
    await world.sync();
    await world.sync({ depth: "poll" });
    world.vault.reads.length = 0;
    world.tracker.set("leaf", { title: "Form hints" });
    await world.sync({ depth: "poll" });
    expect(world.vault.writes.sort()).toEqual(
      ["leaf", "child", "root"].map((id) => world.pathOf(id)).sort(),
    );
    expect(world.vault.reads).toEqual([]);
  });

  it("brings a deleted note back, even on a poll that finds nothing new", async () => {
    const world = await syncedWorld();
    const before = new Map(world.vault.files);
    world.vault.files.delete(world.pathOf("child"));
    await world.sync({ depth: "poll" });
    expect(world.vault.files).toEqual(before);
  });

  it("keeps a forgotten task and its subtasks out, with no broken link, until that is undone", async () => {
    const world = await syncedWorld();
    const task = await world.annals.nameTask("child");
    await world.annals.setForgotten(task, true, "Annals");
    for (const id of ["child", "leaf"]) world.vault.files.delete(world.pathOf(id));
    expect((await world.restart().sync()).counts.forgotten).toBe(2);
    expect(await ids(world)).toEqual(["other", "root"]);
    expect(brokenLinks(world.vault.files)).toEqual([]);

    await world.annals.setForgotten(await world.annals.nameTask("child"), false, "Annals");
    expect((await world.sync({ depth: "poll" })).counts.created).toBe(2);
  });

  it("reports two notes with one id, and touches neither", async () => {
    const world = await syncedWorld();
    const copy = world.pathOf("root").replace(".md", " (conflicted copy).md");
    world.vault.files.set(copy, world.note("root"));
    world.tracker.set("root", { description: "Other." });
    const { items } = await world.sync({ depth: "poll" });
    expect(items).toEqual([
      expect.objectContaining({ outcome: "duplicate", message: expect.stringContaining(copy) }),
    ]);
    expect(world.vault.writes).toEqual([]);
  });

  it("lets older facts win only for the note that is re-materialized", async () => {
    const world = await syncedWorld();
    const restored = new World(world.tracker.copy(), world.vault);
    world.tracker.set("root", { title: "Later" }).set("leaf", { title: "Later" });
    await world.sync();
    expect((await restored.sync({ force: "root" })).counts.newer).toBe(1);
    expect([world.properties("root").title, world.properties("leaf").title]).toEqual([
      "Refunds",
      "Later",
    ]);
  });
});

describe("a task that the tracker prunes", () => {
  it("keeps its note, its place and its links, byte for byte", async () => {
    const world = await syncedWorld();
    const before = new Map(world.vault.files);
    for (const id of ["child", "other"]) world.tracker.prune(id);
    world.tracker.set("leaf", {
      parentId: undefined,
      updatedAt: world.tracker.tasks.get("leaf")!.facts.updatedAt,
    });
    world.tracker.set("root", {
      links: [],
      updatedAt: world.tracker.tasks.get("root")!.facts.updatedAt,
    });
    expect((await world.sync()).counts).toMatchObject({ kept: 2, unchanged: 2 });
    for (const [path, text] of before) expect(world.vault.files.get(path)).toBe(text);
  });

  it("is the same task when it returns under its title", async () => {
    const world = await syncedWorld();
    const whole = world.tracker.copy();
    world.tracker.prune("leaf");
    await world.sync();
    const later = new World(whole, world.vault);
    await later.sync();
    whole.set("leaf", { title: "Retitled later" });
    await later.sync();
    expect(world.pathsOf("leaf")).toHaveLength(1);
  });

  it.each([
    ["another creation time", { createdAt: "2027-01-01T00:00:00.000Z", title: "Refunds" }],
    ["another title", { createdAt: undefined, title: "Something else" }],
  ])("leaves its note and subtasks alone when its id returns with %s", async (_how, reuse) => {
    const world = await syncedWorld();
    for (const id of ["root", "child", "leaf"]) world.tracker.prune(id);
    await world.sync();
    const [path, text] = [world.pathOf("root"), world.note("root")];
    world.tracker.set("root", reuse).set("part", { parentId: "root" });
    expect((await world.sync()).counts).toMatchObject({ created: 2, duplicate: 0 });
    expect(world.vault.files.get(path)).toBe(text);
    expect((await world.annals.find("root")).root?.treeIds).toEqual(["part", "root@@2"]);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("is not presumed gone when the reading is incomplete or it is unreadable", async () => {
    const world = await syncedWorld();
    world.tracker.prune("leaf");
    for (const extras of [
      { incomplete: "A list was cut." },
      { unreadable: [{ id: "leaf", message: "Bad." }] },
    ]) {
      world.tracker.extras = extras;
      await world.sync();
      expect(world.vault.writes).toEqual([]);
    }
  });
});

describe("a tracker that forgets dependencies", () => {
  async function watched() {
    const world = new World(Object.assign(new FakeTracker(), { forgetsDependencies: true }));
    world.tracker.set("first", open).set("second", { ...open, ...waitsFor("first") });
    await world.sync();
    return world.restart();
  }

  it("loses none that was seen while the work was open, even when the target reopens", async () => {
    const world = await watched();
    world.tracker.set("first", done).set("second", { links: [] });
    await world.sync();
    world.tracker.set("first", open).set("second", done);
    await world.restart().sync();
    expect(world.note("second")).toMatch(/Depends on \[\[.*Task first/);
    expect(world.note("first")).toMatch(/Needed by \[\[.*Task second/);
    expect(world.note("second")).not.toContain("may be missing");
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it("remembers them in the note too, should the ledger be lost", async () => {
    const world = await watched();
    world.tracker.set("first", done).set("second", { ...done, links: [] });
    await world.sync();
    world.vault.files.delete("Annals/_Sources/shop.md");
    expect(await world.writesOfFreshSync()).toEqual([]);
    expect(world.note("second")).toContain("Depends on");
  });

  it("drops one that was removed while its target was still open", async () => {
    const world = await watched();
    world.tracker.set("second", { links: [] });
    await world.sync();
    world.tracker.set("first", done).set("second", done);
    await world.sync();
    expect(world.note("second")).not.toContain("Depends on");
  });

  it("says that some may be missing from work that it did not see from the start", async () => {
    const world = await watched();
    world.tracker.set("unseen");
    await world.sync();
    expect(world.note("unseen")).toContain("Earlier dependencies may be missing");
  });

  it("keeps a person's lines and remarks in the ledger", async () => {
    const world = await watched();
    const path = "Annals/_Sources/shop.md";
    world.vault.files.set(
      path,
      `${world.vault.files.get(path)!.replace("waits for `first`", "$& (ask why)")}My line.\n`,
    );
    world.tracker.set("first", done).set("second", { links: [] });
    await world.sync();
    expect(world.vault.files.get(path)).toMatch(/waited for `first`[^]*My line\.[^]*\(ask why\)/);
  });
});

describe("a tracker with a broken structure", () => {
  it("reports cycles and missing parents, names a missing dependency, and writes the rest", async () => {
    const tracker = new FakeTracker()
      .set("a", { parentId: "b" })
      .set("b", { parentId: "a" })
      .set("c", { parentId: "gone", ...waitsFor("d", "lost") })
      .set("d", waitsFor("c"));
    const world = new World(tracker);
    const { warnings, counts } = await world.sync();
    expect(counts.created).toBe(4);
    expect(warnings).toEqual([
      expect.stringContaining("The parents of a and b form a cycle"),
      expect.stringContaining("The dependencies of c and d form a cycle"),
      expect.stringContaining("c names the parent gone"),
    ]);
    expect(world.note("c")).toContain("Depends on `lost` · missing");
  });
});

describe("sources", () => {
  it("keeps the same id in two sources apart", async () => {
    const world = await syncedWorld();
    await world.annals.sync({
      ...world.connection,
      name: "lab",
      source: new FakeTracker().set("root"),
    });
    await expect(world.annals.find("root")).rejects.toThrow("fits lab/root and shop/root");
    expect((await world.annals.find("lab/ro")).path).toBe("Annals/lab/Task root (root).md");
  });

  it("asks for a name when a new address shares no task with the notes", async () => {
    const world = await syncedWorld();
    await world.annals.sync({ ...world.connection, addressKey: "moved" });
    const stranger = {
      ...world.connection,
      addressKey: "there",
      source: new FakeTracker().set("x"),
    };
    await expect(world.annals.sync(stranger)).rejects.toThrow(UnfamiliarSourceError);
    expect((await world.annals.sync(stranger, { sameSource: true })).counts.created).toBe(1);
  });

  it("does not ask when a known address has pruned everything", async () => {
    const world = await syncedWorld();
    world.tracker.tasks.clear();
    world.tracker.set("x");
    expect((await world.restart().sync()).counts).toMatchObject({ created: 1, kept: 4 });
  });

  it("runs one sync at a time", async () => {
    const world = new World(new FakeTracker().set("a").set("b"));
    const reports = await Promise.all([world.sync(), world.sync()]);
    expect(reports.map(({ counts }) => [counts.created, counts.unchanged])).toEqual([
      [2, 0],
      [0, 2],
    ]);
  });

  it("goes on from where a cancelled sync stopped", async () => {
    const world = new World();
    for (let n = 0; n < 100; n++) world.tracker.set(`t${n}`);
    const stop = new AbortController();
    const first = await world.sync({ signal: stop.signal, onProgress: () => stop.abort() });
    expect(first.cancelled).toBe(true);
    expect((await world.sync({ depth: "poll" })).counts.created).toBe(100 - first.counts.created);
  });
});
