import { expect, it } from "vitest";
import type { Vault } from "../../src/vault/ports";

/** What every implementation of the vault port must do. `open` gives an empty vault. */
export function vaultContract(open: () => Vault | Promise<Vault>) {
  const stampOf = async (vault: Vault, path: string) =>
    (await vault.list()).find((file) => file.path === path)?.stamp;

  it("creates a note in new folders, then lists and reads it", async () => {
    const vault = await open();
    await Promise.all([vault.create("a/b/One.md", "één\r\n"), vault.create("a/b/Two.md", "2")]);
    expect((await vault.list()).map(({ path }) => path).sort()).toEqual([
      "a/b/One.md",
      "a/b/Two.md",
    ]);
    expect(await vault.read("a/b/One.md")).toBe("één\r\n");
  });

  it("never creates over a file", async () => {
    const vault = await open();
    await vault.create("One.md", "mine");
    await expect(vault.create("One.md", "theirs")).rejects.toThrow();
    expect(await vault.read("One.md")).toBe("mine");
  });

  it("changes the stamp when the text changes, and only then", async () => {
    const vault = await open();
    await vault.create("One.md", "a");
    const stamp = await stampOf(vault, "One.md");
    await vault.update("One.md", (text) => text);
    expect(await stampOf(vault, "One.md")).toBe(stamp);
    await vault.update("One.md", (text) => `${text}b`);
    expect(await stampOf(vault, "One.md")).not.toBe(stamp);
  });

  it("loses neither of two updates made at once", async () => {
    const vault = await open();
    await vault.create("One.md", "");
    await Promise.all(["a", "b"].map((letter) => vault.update("One.md", (text) => text + letter)));
    expect([...(await vault.read("One.md"))].sort()).toEqual(["a", "b"]);
  });

  it("passes on an error of the change, and keeps the text", async () => {
    const vault = await open();
    await vault.create("One.md", "mine");
    const refuse = () => {
      throw new Error("Refused.");
    };
    await expect(vault.update("One.md", refuse)).rejects.toThrow("Refused.");
    expect(await vault.read("One.md")).toBe("mine");
  });

  it("rejects reading or updating a missing file", async () => {
    const vault = await open();
    await expect(vault.read("None.md")).rejects.toThrow();
    await expect(vault.update("None.md", () => "new")).rejects.toThrow();
  });
}
