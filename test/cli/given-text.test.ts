import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { givenText } from "../../src/cli/options/given-text";
import { scratchFolder } from "../support/command";

function fromFile(content: string | Buffer) {
  const file = join(scratchFolder(), "text.md");
  writeFileSync(file, content);
  return givenText({ file });
}

it("reads a text of the longest length whole, whatever its script", async () => {
  const longest = "語".repeat(100_000);
  expect((await fromFile(`\uFEFF${longest}`)) === longest).toBe(true);
});

it("refuses a file that is far too long, or not UTF-8", async () => {
  await expect(fromFile("a".repeat(1_000_000))).rejects.toThrow("longer than 100,000 characters");
  await expect(fromFile(Buffer.from("café", "latin1"))).rejects.toThrow("Save it as UTF-8");
});
