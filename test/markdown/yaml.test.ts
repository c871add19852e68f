import { describe, expect, it } from "vitest";
import { maxYamlAliases, maxYamlDepth, maxYamlParts } from "../../src/markdown/yaml";
import { parseYaml, valueOf } from "../../src/markdown/yaml";

const lines = (length: number, line: (at: number) => string) =>
  Array.from({ length }, (_, at) => `${line(at)}\n`).join("");
const read = (source: string) => {
  const document = parseYaml(source);
  return valueOf(document.contents!, document);
};

describe("YAML", () => {
  it.each([
    ["brackets", (depth: number) => "[".repeat(depth) + "]".repeat(depth)],
    ["braces", (depth: number) => `${"{a: ".repeat(depth)}b${"}".repeat(depth)}`],
    ["dashes", (depth: number) => `${"- ".repeat(depth)}a\n`],
    ["indentation", (depth: number) => lines(depth, (at) => `${" ".repeat(at)}a:`)],
  ])("may be nested by %s up to its limit", (_, nested) => {
    expect(JSON.stringify(read(nested(maxYamlDepth))).match(/[[{]/g)).toHaveLength(maxYamlDepth);
    expect(() => read(nested(maxYamlDepth + 1))).toThrow("nested more than 50 levels");
  });

  it("may use aliases up to their limit", () => {
    const using = (aliases: number) => `- &a [x]\n${"- *a\n".repeat(aliases)}`;
    expect(read(using(maxYamlAliases))).toEqual(Array(maxYamlAliases + 1).fill(["x"]));
    expect(() => read(using(maxYamlAliases + 1))).toThrow("more than 100 aliases");
  });

  it("may have parts up to their limit, however long each is", () => {
    expect(read("- a\n".repeat(maxYamlParts / 2))).toHaveLength(maxYamlParts / 2);
    expect(() => read("- a\n".repeat(maxYamlParts / 2 + 1))).toThrow("more than 50,000");
    expect(read("a".repeat(maxYamlParts * 2))).toHaveLength(maxYamlParts * 2);
  });

  it.each(["x", "[]"])("is refused when a few aliases multiply %s past that limit", (seed) => {
    const doubling = lines(40, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);
    expect(() => read(`a0: &a0 ${seed}\n${doubling}`)).toThrow("with their aliases written out");
  });

  it("is refused when a value holds itself", () => {
    expect(() => read("a: &a 1\nb: &a [*a]\n")).toThrow("stands inside itself");
  });

  it("is refused when a name stands twice at any depth", () => {
    expect(() => read("a:\n  b: 1\n  b: 2\n")).toThrow('the name "b" stands twice');
  });
});
