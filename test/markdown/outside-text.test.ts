import { GFM, parser } from "@lezer/markdown";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { codeBlock, codeSpan, inlineText, plainText, webLink } from "../../src/markdown/escape";
import { outsideText } from "../../src/markdown/outside-text";
import { hostileText } from "../support/arbitraries";
import { withoutCode } from "../support/links";

const html = new MarkdownIt({ html: true });

/** Judged by two parsers that the escaping does not use. */
function expectInert(markdown: string) {
  const note = `${markdown}\n\n## Next\n`;
  const tokens = html.parse(note, {}).flatMap((token) => [token, ...(token.children ?? [])]);
  const types = tokens.map(({ type }) => type);
  expect(types.filter((type) => /heading_open|html|image/.test(type))).toEqual(["heading_open"]);
  expect(tokens.findLast(({ type }) => type === "inline")?.content).toBe("Next");
  for (const token of tokens) {
    if (token.type === "link_open") expect(token.attrGet("href")).toMatch(/^https?:/);
    if (token.type === "fence") expect(token.info).not.toMatch(/dataview/);
    if (/code|fence/.test(token.type)) expect(token.content.trim()).not.toMatch(/^\$?=/);
    if (token.type !== "inline") expect(token.content).not.toContain("<%");
  }
  const nodes: string[] = [];
  parser
    .configure(GFM)
    .parse(markdown)
    .iterate({ enter: ({ name }) => void nodes.push(name) });
  expect(
    nodes.filter((name) => /Heading|HTML|Comment|Image|Task|LinkReference/.test(name)),
  ).toEqual([]);

  const prose = withoutCode(markdown)
    .replace(/<https?:[^>]*>|\]\(https?:[^)]*\)/g, "x")
    .replace(/\\[^]/g, "x");
  expect(prose).not.toMatch(/\[\[|%%|\$|:: |(?:^|\s)#[a-z]|\[\^|\^\[/);
  expect(markdown).not.toMatch(/<%|<!--\s*annals:|^(?:<{7}|={7}|>{7})/m);
}

const letters = (text: string) => text.replace(/[^\p{L}\p{Extended_Pictographic}]/gu, "");

describe("outside text stays text", () => {
  const ways = { outsideText, inlineText, plainText, codeSpan, codeBlock };
  it.each(Object.entries(ways))("through %s", (_name, escape) => {
    fc.assert(
      fc.property(hostileText, (text) => expectInert(escape(text))),
      { numRuns: 20 * fc.readConfigureGlobal().numRuns! },
    );
  });

  it("keeps every letter but a fence's language", () => {
    const unfenced = hostileText.filter((text) => !/```|~~~/.test(text));
    fc.assert(
      fc.property(
        unfenced,
        (text) =>
          void expect(letters(outsideText(text).replaceAll("```text", ""))).toBe(
            letters(text.replaceAll("\u001b[31m", "")),
          ),
      ),
    );
  });

  it("links only to the web", () => {
    expect(webLink("#7", "https://git.example/pull/7")).toBe("[\\#7](https://git.example/pull/7)");
    expect(webLink("run", "javascript:alert(1)")).toBe("run");
  });
});

describe("ordinary Markdown still reads well", () => {
  it.each([
    "Some *emphasis*, **weight** and `code <T>`.",
    "- one\n  - two\n\n1. first\n2. second",
    "See [the guide](https://docs.example/guide), C# and PR #219.",
    "```ts\nconst list = [[1], [2]]; // #tag <b>\n```",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "> quoted",
    "Call std::thread::spawn.",
  ])("leaves %j as it is", (text) => expect(outsideText(text)).toBe(text));

  it.each([
    ["## Plan\nText", "**Plan**\n\nText"],
    ["\u001b[1;31mFailed\u001b[0m", "Failed"],
    ["One\vtwo\fthree", "One\ntwo\nthree"],
    ["Title\n---\nText", "Title\n\n***\n\nText"],
    ["- [ ] open\n- [x] met", "- ☐ open\n- ☑ met"],
    ["```dataviewjs\ndv.run()", "```text\ndv.run()\n```"],
    [
      "1. Run:\n   ```sh\n   make\n   ```\n   Then rest.",
      "1. Run:\n\n```sh\nmake\n```\n\nThen rest.",
    ],
    ["Run:\n\n    make all\n\nDone.", "Run:\n\n```text\nmake all\n```\n\nDone."],
    ["\\```<b>``", "\\`\u2060``<b>``"],
    ["At https://a.example/x.", "At <https://a.example/x>."],
  ])("turns %j into %j", (text, shown) => expect(outsideText(text)).toBe(shown));

  it("keeps wikilinks on request, but never an embed", () => {
    expect(outsideText("[[Plan]] ![[Secret]]", { keepVaultLinks: true })).toBe(
      "[[Plan]] !\u2060[[Secret]]",
    );
  });
});
