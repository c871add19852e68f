import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { connect } from "../../src/sync/connection";
import type { SyncOptions } from "../../src/sync/source-sync";
import { beadsProject, closedIssue } from "../support/beads";
import { annals, scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { MemoryVault } from "../support/memory-vault";
import { watchedPorts } from "../support/source-ports";
import { stages } from "../support/trackers";
import { open, syncedWorld, World } from "../support/world";

/** As a new process of the command. Only a sync that plans goes through the notes. */
async function runAgain(world: World, options: SyncOptions = {}) {
  let hasPlanned = false;
  const onProgress: SyncOptions["onProgress"] = ({ phase }) => (hasPlanned ||= phase === "writing");
  const report = await world.restart().sync({ build: "one", onProgress, ...options });
  return { report, hasPlanned };
}

async function restingWorld() {
  const world = await syncedWorld();
  world.tracker.set("late", { title: "Open work", ...open });
  await runAgain(world);
  expect((await runAgain(world)).hasPlanned).toBe(false);
  return world;
}

/** The same vault and tracker, on a device that remembers nothing. */
function twinOf({ tracker, vault, connection }: World) {
  return Object.assign(new World(tracker, new MemoryVault(vault.files)), { connection });
}

const changes: Record<string, (world: World) => unknown> = {
  "a note is edited": (world) => world.edit("leaf", (text) => text.replace("labels", "lapels")),
  "a note is moved": (world) => world.move("child", "Elsewhere/Child.md"),
  "a note is deleted": (world) => world.vault.files.delete(world.pathOf("leaf")),
  "a note is emptied": (world) => world.vault.files.set(world.pathOf("leaf"), ""),
  "a note is copied": (world) => world.vault.files.set("Copy.md", world.note("leaf")),
  "a task is forgotten": (world) =>
    world.annals.setForgotten({ source: "shop", id: "leaf" }, true, "Annals"),
  "a task changes": (world) => world.tracker.set("leaf", { title: "Form hints" }),
  "only a task's text changes": ({ tracker }) =>
    Object.assign(tracker.tasks.get("root")!.text!, { criteria: "- It rounds" }),
  "a task leaves the tracker": (world) => world.tracker.prune("leaf"),
  "a narrative goes stale": async (world) => {
    await world.narrate("root", "It went well.");
    world.tracker.set("more", { parentId: "root" });
  },
  "the source has a warning": ({ tracker }) => (tracker.extras = { warnings: ["It is old."] }),
  "the selection widens": ({ connection }) => (connection.selection = { all: true }),
  "the kept report is garbled": ({ ports: { memory } }) =>
    memory.set("rest:shop", memory.get("rest:shop")!.replace('"unchanged":4', '"unchanged":5')),
};

describe("a sync that follows another process's", () => {
  it.each(Object.keys(changes))("does as one with no memory when %s", async (change) => {
    const world = await restingWorld();
    await changes[change]!(world);
    const twin = twinOf(world);
    expect(await runAgain(world)).toEqual({ report: await twin.sync(), hasPlanned: true });
    for (let run = 0; run < 2; run++) {
      expect((await runAgain(world)).report).toEqual(await twin.restart().sync());
      expect(world.vault.files).toEqual(twin.vault.files);
    }
  });

  it("rests though a person's own note is new", async () => {
    const world = await restingWorld();
    world.vault.files.set("Diary.md", "Rain.");
    expect((await runAgain(world)).hasPlanned).toBe(false);
  });

  it.each([{ build: "two" }, { build: undefined }, { force: "root" }, { dryRun: true }])(
    "plans with %o",
    async (options) => {
      expect((await runAgain(await restingWorld(), options)).hasPlanned).toBe(true);
    },
  );

  it("tries again what has failed", async () => {
    const world = await restingWorld();
    world.tracker.set("leaf", { title: "Form hints" });
    world.vault.beforeWrite = () => {
      throw new Error("The disk is full.");
    };
    await runAgain(world);
    world.vault.beforeWrite = undefined;
    expect((await runAgain(world)).report.counts.updated).toBeGreaterThan(0);
  });

  it.each(Object.keys(stages))("rests on the source %s until it changes", async (name) => {
    const { where, retitle } = await stages[name]!();
    const [world, { ports }] = [new World(), watchedPorts()];
    const run = () => {
      const kind = name.split(" ")[0]!;
      world.connection = connect(
        { name: "shop", kind, where, folder: "Annals", all: true, lone: true },
        ports,
      );
      return runAgain(world);
    };
    await run();
    expect(await run()).toEqual({ report: await twinOf(world).sync(), hasPlanned: false });
    if (!retitle) return;
    retitle("Refunds by the line");
    expect((await run()).report.counts.updated).toBeGreaterThan(0);
  });

  it("heeds an export's growing age, and a new meaning of a status", async () => {
    const { project } = beadsProject([closedIssue("x"), closedIssue("y", { status: "shipped" })]);
    const [world, { ports, seen }] = [new World(), watchedPorts()];
    const run = async (statuses: Record<string, "completed">) => {
      const settings = { name: "shop", kind: "beads", where: project, folder: "Annals", statuses };
      world.connection = connect(settings, ports);
      return (await runAgain(world)).report;
    };
    await run({});
    expect((await run({ shipped: "completed" })).counts.created).toBe(1);
    seen.now += 5 * 24 * 60 * 60_000;
    expect((await run({ shipped: "completed" })).warnings.join()).toContain("5 days old");
  });

  it("sees edits on disk that keep a file's size and time", async () => {
    const { vault, file, sync } = beadsProject([closedIssue("x")]);
    const env = { XDG_STATE_HOME: scratchFolder() };
    const counts = async () =>
      (await annals([...sync, "--json"], { env })).json().sources[0].counts;
    const editQuietly = (path: string, from: string, to: string) => {
      const { mtimeMs } = statSync(path);
      writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
      utimesSync(path, mtimeMs / 1000, mtimeMs / 1000);
    };
    utimesSync(file, 2e9, 2e9);
    await counts();
    const [note] = [...filesIn(vault)].find(([, text]) => text.includes("annals_id"))!;
    editQuietly(`${vault}/${note}`, "title: Task x", "title: Task y");
    expect(await counts()).toMatchObject({ unchanged: 0 });
    expect(await counts()).toMatchObject({ unchanged: 1 });
    editQuietly(file, "Task x", "Task z");
    expect(await counts()).toMatchObject({ updated: 1 });
  });
});
