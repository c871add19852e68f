import { realpathSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { NodeVault } from "../../src/node/vault";
import { scratchFolder } from "../support/command";
import { filesIn } from "../support/disk";
import { FakeTracker, World } from "../support/world";

const disk = vi.hoisted(() => ({ fault: undefined as string | undefined }));

// Every write gets half way and then fails, as on a disk that fills up.
vi.mock("node:fs", async (original) => {
  const real = await original<typeof import("node:fs")>();
  const writeFileSync = (file: string | number, text: string, options?: object) => {
    const code = text.length > 0 && disk.fault;
    real.writeFileSync(file, code ? text.slice(0, text.length / 2) : text, options);
    if (code) throw Object.assign(new Error(code), { code });
  };
  // Node hides why a recursive mkdir failed on a read-only disk.
  const mkdirSync = (path: string, options?: object) => {
    if (disk.fault !== "EROFS" || real.existsSync(path)) return real.mkdirSync(path, options);
    throw Object.assign(new Error("ENOENT"), { code: "ENOENT", syscall: "mkdir", path });
  };
  const accessSync = (path: string, mode?: number) => {
    real.accessSync(path, mode);
    if (disk.fault === "EROFS") throw Object.assign(new Error("EROFS"), { code: "EROFS" });
  };
  return { ...real, writeFileSync, mkdirSync, accessSync };
});

it.each([
  ["ENOSPC", "The disk is full. Free some space"],
  ["EROFS", "The disk is read-only. Make it writable"],
])("names the cause of %s, tears no note, and heals on the next run", async (code, advice) => {
  const root = realpathSync(scratchFolder());
  const world = new World(new FakeTracker().set("old"), undefined, { vault: new NodeVault(root) });
  await world.sync();
  const before = filesIn(root);

  world.tracker.set("old", { description: "Changed." }).set("new");
  disk.fault = code;
  const { items } = await world.sync();
  disk.fault = undefined;
  expect(items).toMatchObject(
    Array(2).fill({ outcome: "failed", message: expect.stringContaining(advice) }),
  );
  expect(filesIn(root)).toEqual(before);
  expect((await world.sync({ depth: "poll" })).counts).toMatchObject({
    created: 1,
    updated: 1,
    failed: 0,
  });
});

it("names a read-only disk when a note's folder cannot be made", async () => {
  const vault = new NodeVault(realpathSync(scratchFolder()));
  disk.fault = "EROFS";
  await expect(vault.create("Annals/_Sweeps/Sweep.md", "Text")).rejects.toThrow(
    "disk is read-only",
  );
  disk.fault = undefined;
});
