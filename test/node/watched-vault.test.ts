import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { WatchedVault } from "../../src/node/watched-vault";

async function watched() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "annals-")));
  const at = (path: string) => join(root, path);
  mkdirSync(at("a/b"), { recursive: true });
  for (const path of ["a/b/one.md", "two.md", "three.md"]) writeFileSync(at(path), "Text");
  const vault = new WatchedVault(root);
  onTestFinished(() => {
    vault.close();
    rmSync(root, { recursive: true, force: true });
  });
  expect(await vault.changes()).toBeUndefined();
  return { vault, at };
}

describe.runIf(process.platform === "linux")("a watched vault", () => {
  it("names each note that was saved, moved or deleted, as a listing would", async () => {
    const { vault, at } = await watched();
    await vault.update("a/b/one.md", () => "Changed");
    renameSync(at("two.md"), at("a/moved.md"));
    rmSync(at("three.md"));
    writeFileSync(at(".hidden.md"), "Text");

    const changes = await vault.changes();
    expect(new Set(changes?.changed)).toEqual(new Set(await vault.list()));
    expect(changes?.gone).toEqual(["two.md", "three.md"]);
    expect(await vault.changes()).toEqual({ changed: [], gone: [] });
  });

  it("asks for a listing when a folder moves, and then watches it in its new place", async () => {
    const { vault, at } = await watched();
    renameSync(at("a"), at("c"));
    expect(await vault.changes()).toBeUndefined();

    writeFileSync(at("c/b/one.md"), "Changed");
    expect((await vault.changes())?.changed).toMatchObject([{ path: "c/b/one.md" }]);
  });
});
