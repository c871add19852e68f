import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readFrontMatter } from "../../src/markdown/front-matter";
import { readRobocoNote } from "../../src/notes/adoption/roboco-note";
import { readTaskFile } from "../../src/sources/backlog/task-file";

describe("the properties of another tool's file", () => {
  it.each([
    ["---\nid: 4.10\nparent: null\n---\nBody", { id: "4.10", parent: null }, "Body"],
    ["\uFEFF--- \r\nid: 1\r\n---\r\nBody", { id: "1" }, "Body"],
    ["---\nid: 1\n---## Glued", { id: "1" }, "## Glued"],
    ["---\n# Nothing\n---\nOne\n---\nTwo", null, "One\n---\nTwo"],
    ["---\nexcerpt_separator: [a]\n---\n", { excerpt_separator: ["a"] }, ""],
  ])("are split from the body of %j", (text, properties, body) => {
    expect(readFrontMatter(text)).toEqual({ kind: "read", properties, body });
  });

  it.each(["Body", "---\nid: 1\n", "---js\n{ id: 1 + 1 }\n---\n"])("are none in %j", (text) => {
    expect(readFrontMatter(text)).toEqual({ kind: "none" });
  });

  it("say why they cannot be read", () => {
    expect(readFrontMatter("---\na: 1\na: 2\n---\n")).toEqual({
      kind: "broken",
      reason: 'the name "a" stands twice',
    });
  });

  it("give Backlog.md and RoboCo an id that looks like a number as typed", () => {
    const text = "---\nid: 1234e567\naliases: [1234e567]\ntitle: a\nstatus: Done\nteam: a\n---\n";
    expect(readRobocoNote(text)?.shortId).toBe("1234e567");
    expect(JSON.stringify(readTaskFile(text, "a.md"))).toMatch(/"id":"1234e567"/i);
  });
});

it.each(["main.js", "dist/annals.cjs"])("%s has gray-matter, but not its engines", (file) => {
  const bundle = readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
  const has = (pattern: RegExp) => pattern.test(bundle);
  expect([/excerpt_separator/, /\beval\s*[()]/, /YAMLException/].map(has)).toEqual([
    true,
    false,
    false,
  ]);
});
