import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { readProperties, setProperties } from "../../src/markdown/properties";
import { hostileText } from "../support/arbitraries";

describe("properties", () => {
  it("changes one value and keeps every other byte", () => {
    const note =
      "\uFEFF---\r\n# mine\r\ncode: 012\r\nstatus: open # why\r\ntags:   [a,b]\r\n---\r\nBody";
    expect(
      setProperties(note, [
        ["status", "done"],
        ["count", 2],
      ]),
    ).toBe(
      "\uFEFF---\r\n# mine\r\ncode: 012\r\nstatus: done # why\r\ntags:   [a,b]\r\ncount: 2\r\n---\r\nBody",
    );
  });

  it("replaces an empty value, a list and a block of text", () => {
    const note = "---\na:\nb:\n  - x\n  - y\nc: |\n  text\nd: 1\n---\n";
    expect(
      setProperties(note, [
        ["a", 1],
        ["b", 2],
        ["c", 3],
      ]),
    ).toBe("---\na: 1\nb: 2\nc: 3\nd: 1\n---\n");
  });

  it("removes a property but not the comment behind it", () => {
    expect(
      setProperties("---\na: 1\nb: 2 # mine\nc: 3\n---\n", [
        ["a", undefined],
        ["b", undefined],
      ]),
    ).toBe("---\n# mine\nc: 3\n---\n");
  });

  it("writes text that YAML 1.1 and 1.2 both read back the same", () => {
    const lookalikes = fc.constantFrom(
      "a: b",
      "null",
      "no",
      "1234e567",
      "2026-01-01",
      "012",
      "12:30",
      "~",
      "",
    );
    fc.assert(
      fc.property(fc.oneof(lookalikes, hostileText, fc.string({ unit: "grapheme" })), (value) => {
        const yaml = setProperties("", [["title", value]]).slice(4, -4);
        expect([parse(yaml).title, parse(yaml, { version: "1.1" }).title]).toEqual([value, value]);
      }),
    );
  });

  it("never runs front matter that is marked as JavaScript", () => {
    expect(readProperties("---js\n{ a: (globalThis.ran = true) }\n---\n").kind).toBe("none");
    expect(globalThis).not.toHaveProperty("ran");
  });

  it.each([
    ["---\na: 1\nBody", /closing/],
    ["---\na: 1\n----x\nb: 2\n---\n", /begins with/],
    ["---\na: 1\na: 2\n---\n", /"a" stands twice/],
    ["---\n- a\n---\n", /name: value/],
    ["---\na: *none\n---\n", /alias/],
  ])("says why %j is broken, each time it is read", (note, reason) => {
    const broken = { kind: "broken", reason: expect.stringMatching(reason) };
    expect([readProperties(note), readProperties(note)]).toMatchObject([broken, broken]);
  });
});

it("names a no-break space after a colon as what breaks the properties", () => {
  expect(readProperties("---\nmodel: small\nrequest:\u00A0Fix it\n---\n")).toMatchObject({
    kind: "broken",
    reason: 'a no-break space follows "request:"',
  });
});
