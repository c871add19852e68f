import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applyChanges, trackerChanges } from "../support/arbitraries";
import { scratchFolder } from "../support/command";
import { MemoryVault } from "../support/memory-vault";
import { type, typing } from "../support/typing";
import { syncedWorld, World } from "../support/world";

/** Two devices with the same notes, and a way to merge the second into the first with real git. */
async function twoDevices(style: string[], expectConflict = true) {
  const here = await syncedWorld();
  const base = new Map(here.vault.files);
  const there = new World(here.tracker, new MemoryVault(base));
  const merge = () => {
    const folder = scratchFolder();
    for (const [path, theirs] of there.vault.files) {
      const versions = {
        ours: here.vault.files.get(path) ?? "",
        base: base.get(path) ?? "",
        theirs,
      };
      for (const [name, text] of Object.entries(versions)) writeFileSync(join(folder, name), text);
      const merged = spawnSync("git", ["merge-file", "-p", ...style, ...Object.keys(versions)], {
        cwd: folder,
        encoding: "utf8",
      });
      here.vault.files.set(path, merged.stdout);
    }
    if (expectConflict) expect([...here.vault.files.values()].join("\n")).toContain("<<<<<<<");
  };
  return { here, there, merge, tracker: here.tracker };
}

describe.each([[[]], [["--diff3"]]])("after a git merge %j", (style) => {
  it("heals conflicts between two syncs, to the bytes of a clean vault", async () => {
    const { here, there, merge, tracker } = await twoDevices(style);
    tracker
      .set("root", { description: "Second.", priority: "P2", team: "web" })
      .set("leaf", { status: "verified" })
      .set("new", { parentId: "root" });
    await here.sync();
    tracker
      .set("root", { description: "Third.", priority: "P3" })
      .set("new", { status: "done" })
      .set("child", { bounces: 2 });
    await there.sync();
    merge();
    await here.sync();
    expect(here.vault.files).toEqual(there.vault.files);
  });

  it("keeps a narrative from one device in place when the other rewrote the digest", async () => {
    const { here, there, merge, tracker } = await twoDevices(style);
    await here.narrate("root", "It shipped.");
    tracker.set("root", { authors: ["Web team"] });
    await there.sync();
    merge();
    await here.sync();
    expect((await here.annals.find("root")).root).toMatchObject({
      state: "written",
      text: "It shipped.",
    });
    expect(here.note("root")).not.toMatch(/<<<<<<<|Rescued|Digest/);
  });

  it("rescues the other narrative when both devices wrote one", async () => {
    const { here, there, merge } = await twoDevices(style);
    await here.narrate("root", "It shipped.");
    await there.narrate("root", "It was late.");
    merge();
    await here.sync();
    expect(here.visible("root")).toContain("It shipped.");
    expect(here.visible("root")).toContain("It was late.");
    expect(await here.writesOfFreshSync()).toEqual([]);
  });

  it("rescues words typed in a region or a property on the side that loses", async () => {
    const { here, there, merge, tracker } = await twoDevices(style);
    here.edit("root", (text) =>
      text
        .replace("single lines.", "single lines. Mine!")
        .replace("title: Refunds", "$&\nowner: me"),
    );
    tracker.set("root", { description: "Second.", title: "Returns" });
    await there.sync();
    merge();
    await here.sync();
    expect(here.visible("root")).toMatch(/owner: me[^]*Second\.[^]*Rescued text[^]*Mine!/);
    expect(here.note("root")).not.toContain("<<<<<<<");
  });

  it("leaves a conflict in a person's own section to them, and syncs around it", async () => {
    const { here, there, merge, tracker } = await twoDevices(style);
    here.edit("root", (text) => `${text}\n## Mine\n\nYes\n`);
    there.edit("root", (text) => `${text}\n## Mine\n\nNo\n`);
    merge();
    const conflict = here.note("root").slice(here.note("root").indexOf("<<<<<<<"));
    tracker.set("root", { description: "Second." });
    await here.sync();
    expect(here.note("root")).toContain("Second.");
    expect(here.note("root")).toContain(conflict);
  });

  it("takes both sides of a conflict in the ledger", async () => {
    const { here, there, merge } = await twoDevices(style);
    await here.annals.setForgotten({ source: "shop", id: "leaf" }, true, "Annals");
    await there.annals.setForgotten({ source: "shop", id: "other" }, true, "Annals");
    merge();
    expect((await here.sync()).counts.forgotten).toBe(2);
    expect(here.vault.files.get("Annals/_Sources/shop.md")).toMatch(
      /\n\n- `leaf` is forgotten\n.*\n- `other` is forgotten\n.*\n$/,
    );
  });
});

describe("two devices that synced at different moments", () => {
  const ofTheTree = trackerChanges().map((changes) =>
    changes.map(([id, sketch]) => {
      const [name = "", parentId] = { t0: ["child", "root"], t1: ["leaf", "child"] }[id] ?? [
        "root",
      ];
      return [name, { ...sketch, parentId }] as [string, typeof sketch];
    }),
  );
  const runs = { numRuns: fc.readConfigureGlobal().numRuns! / 4 };

  it("end with the same bytes when nobody typed", async () => {
    await fc.assert(
      fc.asyncProperty(ofTheTree, ofTheTree, async (first, second) => {
        const { here, there, merge, tracker } = await twoDevices([], false);
        applyChanges(tracker, first);
        await here.doze().sync();
        applyChanges(tracker, second);
        await there.sync();
        merge();
        await here.doze().sync();
        expect(here.vault.files).toEqual(there.vault.files);
      }),
      runs,
    );
  });

  it("lose no word that was typed on either", async () => {
    const edits = fc.array(typing, { maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(ofTheTree, edits, ofTheTree, edits, async (first, ours, second, theirs) => {
        const { here, there, merge, tracker } = await twoDevices([], false);
        const typed: string[] = [];
        for (const [device, changes, typings] of [
          [here, first, ours],
          [there, second, theirs],
        ] as const) {
          applyChanges(tracker, changes);
          await device.sync();
          for (const edit of typings)
            if (type(device, edit, `mine${typed.length}z`)) typed.push(`mine${typed.length}z`);
        }
        merge();
        for (const { outcome, path } of (await here.sync()).items)
          if (outcome === "needs-repair") await here.annals.repair(path!);
        expect((await here.sync()).counts).toMatchObject({
          "needs-repair": 0,
          created: 0,
          failed: 0,
        });
        const visible = [...here.vault.files.values()]
          .join("\n")
          .replace(/^<!-- annals:.*?-->/gm, "");
        expect(typed.filter((word) => !visible.includes(word))).toEqual([]);
      }),
      runs,
    );
  });
});

it("settles a conflict in which a deletion has put two markers on one line", async () => {
  const world = await syncedWorld();
  const before = world.note("root");
  world.edit("root", (text) =>
    text.replace(
      /(<!-- annals:end subtasks -->)\n\n(<!-- annals:begin .*)/,
      "<<<<<<< ours\n$1\n\n$2\n=======\n$1$2\n>>>>>>> theirs",
    ),
  );
  await world.sync();
  expect(world.note("root").replace(/\n+/g, "\n")).toBe(before.replace(/\n+/g, "\n"));
});
