import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pieces, runOf } from "./hostile";
import { filled, parsers, placesIn, type Parser } from "./parsers";

const noise = fc
  .array(
    fc.oneof(
      fc.constantFrom(...pieces).map((piece) => runOf(piece, 1)),
      fc.tuple(fc.constantFrom(...pieces), fc.nat(200)).map(([piece, size]) => runOf(piece, size)),
      fc.string({ unit: "binary", maxLength: 4 }),
    ),
    { maxLength: 6 },
  )
  .map((parts) => parts.join(""));

/** The sample with noise in its places, and then a few stretches cut out, repeated or overwritten. */
function mutantsOf(parser: Parser) {
  const place = fc.nat(placesIn(parser) - 1);
  const mutation = fc.tuple(fc.nat(), fc.nat(40), fc.oneof(fc.nat(3), noise));
  return fc
    .tuple(fc.array(fc.tuple(place, noise), { maxLength: 3 }), fc.array(mutation, { maxLength: 2 }))
    .map(([fills, mutations]) =>
      mutations.reduce(
        (text, [offset, length, change]) => {
          const from = offset % (text.length + 1);
          const insert =
            typeof change === "string" ? change : text.slice(from, from + length).repeat(change);
          return text.slice(0, from) + insert + text.slice(from + length);
        },
        filled(parser, Object.fromEntries(fills)),
      ),
    );
}

it.each([
  ["review", 6],
  ["search terms", 0],
])("the parser of %s reads a word of millions of letters", (name, place) => {
  const parser = parsers.find((one) => one.name === name)!;
  expect(() => parser.run(filled(parser, { [place]: `漢 ${"a".repeat(7e6)}` }))).not.toThrow();
});

describe.each(parsers)("the parser of $name", (parser) => {
  it("reads its sample", () => {
    expect(parser.run(filled(parser, {}))).toBeTruthy();
  });

  it("reads any damaged sample, or refuses it with a named error", () => {
    fc.assert(
      fc.property(mutantsOf(parser), (text) => {
        try {
          parser.run(text);
        } catch (error) {
          if (!parser.refusal?.(error as Error)) throw error;
        }
      }),
    );
  });
});
