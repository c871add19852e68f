import fc from "fast-check";
import { expect, it } from "vitest";
import { hashOf, quickHashOf, RunningHash } from "../../src/values/hash";

it("gives what stored notes hold", () => {
  expect(["", "a", "Plan · é 🙂"].map(hashOf)).toEqual(["5h2ubn6n5x", "z5ulfusx84", "7e3owqhja6"]);
});

it("hashes a text in parts as it does whole", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.string(), (a, b) => {
      expect(new RunningHash().add(a).add(b).result()).toBe(hashOf(a + b));
    }),
  );
});

it("notices a change anywhere by the quick hash, also where it takes its next piece", () => {
  const text = "é".repeat(16_380) + "a".repeat(30);
  const changed = [0, ...Array.from({ length: 40 }, (_, back) => text.length - 1 - back)].map(
    (at) => `${text.slice(0, at)}b${text.slice(at + 1)}`,
  );
  const texts = [text, `${text}\0`, text.slice(1), "", "\0", ...changed];
  const hashes = texts.map(quickHashOf);
  expect(new Set(hashes).size).toBe(texts.length);
  expect(texts.reverse().map(quickHashOf).reverse()).toEqual(hashes);
});
