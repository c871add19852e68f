import { expect, it, vi } from "vitest";
import { Catalog } from "../../../src/vault/catalog";
import { VaultReader } from "../../../src/vault/reader";
import { Reviews } from "../../../src/vault/reviews";
import { MemoryVault } from "../../support/memory-vault";
import { issue, reviewText } from "../../support/reviewed-repository";

const review = reviewText("FAIL", [issue("A1")]);
const clock = { now: () => 0, sleep: async () => {} };

it("finds reviews but no audits, names a broken one, and reads only what has changed", async () => {
  const vault = new MemoryVault();
  await vault.create("Any name.md", review);
  await vault.create("Audit/QUESTIONS.md", review);
  await vault.create("Audit/Old.md", `---\naudit_mode: review\n---\n${review}`);
  await vault.create("Reflection.md", `---\nannals_reflection: shop/a\n---\n${review}`);
  await vault.create("Broken.md", `${review}\n<!-- jkz:verdict-json { -->`);
  const stored = new Map();
  const index = {
    load: async () => new Map(stored),
    save: async (changes: Map<string, unknown>) =>
      changes.forEach((one, path) => stored.set(path, one)),
  };
  const start = () =>
    new Reviews(new Catalog(new VaultReader({ vault, clock, index: () => index })));
  const first = await start().read();
  expect([...first.findings.keys()]).toEqual(["Any name.md"]);
  expect(first.faults.get("Broken.md")).toContain("not valid JSON");

  stored.set("Any name.md", "garbled");
  const read = vi.spyOn(vault, "read");
  const restarted = start();
  const second = await restarted.read();
  expect(second).toEqual(first);
  expect(read.mock.calls).toEqual([["Any name.md"]]);
  await vault.create("Diary.md", "Rain.");
  expect(await restarted.read()).toBe(second);
});
