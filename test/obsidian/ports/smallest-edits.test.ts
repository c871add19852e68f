import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../../src/markdown/edits";
import { smallestEdits } from "../../../src/obsidian/ports/smallest-edits";

test("the edits turn any text into any other", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀", "😁"), maxLength: 40 });
  fc.assert(
    fc.property(text, text, (before, after) => {
      expect(applyEdits(before, smallestEdits(before, after))).toBe(after);
    }),
  );
});

test("text between two changes is not touched", () => {
  expect(smallestEdits("a 1\nmine\nb 1\n", "a 2\nmine\nb 2\n")).toEqual([
    { from: 2, to: 3, insert: "2" },
    { from: 11, to: 12, insert: "2" },
  ]);
});
