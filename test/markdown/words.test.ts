import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { targetNames } from "../../src/markdown/links";
import { wordsOf } from "../../src/markdown/words";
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

  it("are the same whether or not a letter outside ASCII is near", () => {
    const unit = fc.constantFrom(..."aZz09@[`{ \n\0.)-·—–→…‘’“”\u2060");
    fc.assert(
      fc.property(fc.string({ unit, size: "medium" }), (text) => {
        expect(`${wordsOf(`${text}\n`)}é`).toBe(wordsOf(`${text}\né`));
      }),
    );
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
