import {
  chmodSync,
  mkdirSync,
  realpathSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { maxNoteBytes } from "../../src/sync/note-size";
import type { Vault } from "../../src/vault/ports";
import { scratchFolder } from "./command";
import { filesIn } from "./disk";

/** What a vault port over a real folder must do. `open` is called once the files are there. */
export function diskVaultContract(open: (root: string) => Vault | Promise<Vault>) {
  function folders() {
    const around = realpathSync(scratchFolder());
    const [root, outside] = [join(around, "vault"), join(around, "vault 2")];
    for (const folder of [join(root, ".git"), outside]) mkdirSync(folder, { recursive: true });
    return { root, outside };
  }

  it("writes nothing outside it or in a hidden folder, through a path or a link", async () => {
    const { root, outside } = folders();
    writeFileSync(join(outside, "Old.md"), "theirs");
    symlinkSync(outside, join(root, "Out"));
    symlinkSync(join(root, ".git"), join(root, "Git"));
    symlinkSync(join(outside, "Old.md"), join(root, "Link.md"));
    symlinkSync(join(outside, "New.md"), join(root, "Dangling.md"));
    const vault = await open(root);
    const refusal = /outside the vault|a link|has that name/;
    for (const path of [
      "../vault 2",
      "a/../../vault 2",
      "..\\vault 2",
      outside,
      "Out",
      "Out/Deep",
      ".git",
      "Git",
    ]) {
      await expect(vault.create(`${path}/New.md`, "ours"), path).rejects.toThrow(refusal);
      await expect(
        vault.update(`${path}/Old.md`, () => "ours"),
        path,
      ).rejects.toThrow(refusal);
    }
    await expect(vault.update("Link.md", () => "ours")).rejects.toThrow(refusal);
    await expect(vault.create("Dangling.md", "ours")).rejects.toThrow(refusal);
    expect([...filesIn(outside), ...filesIn(join(root, ".git"))]).toEqual([["Old.md", "theirs"]]);
  });

  it.each([0o600, 0o666, 0o755])("keeps the mode %d", async (mode) => {
    const { root } = folders();
    writeFileSync(join(root, "One.md"), "a");
    chmodSync(join(root, "One.md"), mode);
    await (await open(root)).update("One.md", () => "b");
    expect(statSync(join(root, "One.md")).mode & 0o777).toBe(mode);
  });

  it("reads no file past the limit, and writes no note that it could not read", async () => {
    const { root } = folders();
    for (const name of ["Huge.md", "One.md"]) writeFileSync(join(root, name), "a");
    truncateSync(join(root, "Huge.md"), 3e9);
    const [vault, long] = [await open(root), "é".repeat(maxNoteBytes / 2 + 1)];
    await expect(vault.read("Huge.md")).rejects.toThrow("limit of 16 MB");
    await expect(vault.update("Huge.md", () => "")).rejects.toThrow("limit of 16 MB");
    await expect(vault.create("New.md", long)).rejects.toThrow("limit of 16 MB");
    await expect(vault.update("One.md", () => long)).rejects.toThrow("limit of 16 MB");
    expect(await vault.read("One.md")).toBe("a");
  });
}
