import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedVault } from "../../src/node/shared-vault";
import { scratchFolder } from "../support/command";

test("an allowed folder opens neither its hidden folders, its neighbours nor its own links", () => {
  const [root, outside] = [scratchFolder(), realpathSync.native(scratchFolder())];
  const [specs, neighbour] = [join(outside, "specs"), join(outside, "specs-old")];
  for (const folder of [join(specs, ".git"), neighbour]) mkdirSync(folder, { recursive: true });
  symlinkSync(specs, join(root, "Specs"), "junction");
  symlinkSync(neighbour, join(root, "Old"), "junction");
  symlinkSync(neighbour, join(specs, "Further"), "junction");
  symlinkSync(join(specs, ".git"), join(specs, "Hooks"), "junction");
  const allowed: string[] = [];
  const vault = sharedVault(root, () => allowed);

  expect(vault.unallowedFolderOf("Notes/a.md")).toBeUndefined();
  expect(vault.unallowedFolderOf("Specs/New/a.md")).toBe(specs);
  expect(() => vault.assertInside("Specs/New/a.md")).toThrow("leads outside");
  allowed.push(specs);
  expect(vault.unallowedFolderOf("Specs/New/a.md")).toBeUndefined();
  expect(() => vault.assertInside("Specs/New/a.md")).not.toThrow();
  expect(vault.unallowedFolderOf("Old/a.md")).toBe(neighbour);
  for (const path of ["Old/a.md", "Specs/Further/a.md", "Specs/Hooks/a.md", "Specs/.git/a.md"])
    expect(() => vault.assertInside(path), path).toThrow("outside");
  expect(vault.unallowedFolderOf("Specs/Further/a.md")).toBeUndefined();
});
