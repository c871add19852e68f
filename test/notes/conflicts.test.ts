import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/command";
import { MemoryVault } from "../support/memory-vault";
import { syncedWorld, World } from "../support/world";

/** Two devices with the same notes, and a way to merge the second into the first with real git. */
async function twoDevices(style: string[]) {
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
    expect([...here.vault.files.values()].join("\n")).toContain("<<<<<<<");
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
      /\n\n- `leaf` is forgotten\n- `other` is forgotten\n$/,
    );
  });
});
