import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { targetNames } from "../../src/markdown/links";
import { wordHashesOf, wordsHashOf } from "../../src/markdown/word-hashes";
import { hasWords, wordsOf } from "../../src/markdown/words";
import { hashOf } from "../../src/values/hash";

describe("the words of some Markdown", () => {
  it.each([
    ["1. One\n2. Two", "1) one\r\n\r\n1) TWO"],
    ["* _é_ straße", "- *e\u0301* STRASSE"],
    ["[[Annals/Shop/Plan (1)|Plan]]", "[Plan](../Plan%20(1).md)"],
  ])("are the same in %j and %j", (a, b) => expect(wordsOf(a)).toBe(wordsOf(b)));

  it.each([
    ["Plan", "Plan 2"],
    ["Plan", "Plan 👍"],
    ["Plan", "[[My note|Plan]]"],
    ["[Plan](https://a.example)", "[Plan](https://b.example)"],
    ["कि", "की"],
  ])("differ in %j and %j", (a, b) => expect(wordsOf(a)).not.toBe(wordsOf(b)));

  it("hash the same by the quick way as when they are spelled out", () => {
    const ascii = [..."aZz09@[`{ \n\r\0.)->", "[[a|B]]", "[x](y.md)", "\n1. "];
    const others = [..."·—→…’\u2060◆\u2028©", "\u0338", "é", "Σ", "🙂", "\uD83D"];
    const unit = fc.oneof(
      { arbitrary: fc.constantFrom(...ascii), weight: 12 },
      fc.constantFrom(...others),
    );
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
        const words = wordsOf(text);
        const lines = text.split("\n").map(wordsOf).filter(Boolean).map(hashOf);
        expect(wordHashesOf(text)).toEqual({ whole: hashOf(words), lines });
        expect(wordsHashOf(text, "Title ")).toBe(hashOf(`Title ${words}`));
        expect(hasWords(text)).toBe(words !== "");
      }),
      { numRuns: 3000 },
    );
  });

  it.each([16_382, 16_383, 16_384, 16_385])("hash the same at %i letters", (length) => {
    const hash = hashOf("a".repeat(length));
    expect(wordHashesOf("A".repeat(length))).toEqual({ whole: hash, lines: [hash] });
    expect(wordsHashOf("A".repeat(length))).toBe(hash);
  });

  it("hash as stored notes expect", () => {
    expect(hashOf(wordsOf("## Plan\n\n1. Ship [[a|it]] 🙂"))).toMatchInlineSnapshot(`"vagvurqj4q"`);
  });
});

describe("a link target", () => {
  it.each(["A/B/Plan", "plan", "B/Plan.md", "../B/Plan", "/A/B/Plan", "Plan#Heading"])(
    "%s names its note",
    (target) => expect(targetNames(target, "A/B/Plan.md", "A/C/From.md")).toBe(true),
  );

  it.each(["C/Plan", "lan", "./Plan", ""])("%j does not", (target) =>
    expect(targetNames(target, "A/B/Plan.md", "A/C/From.md")).toBe(false),
  );
});
