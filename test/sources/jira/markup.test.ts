import { expect, it } from "vitest";
import { markdownFromWiki, withMentions } from "../../../src/sources/jira/markup";

it.each([
  [
    "*bold*, _slanted_, -struck-, +underlined+ and *_both_*",
    "**bold**, *slanted*, ~~struck~~, underlined and ***both***",
  ],
  ["snake_case_name, a - b - c, 2*3*4, x-ray-gun, --force, C++ and C++", undefined],
  ["in{*}word{*}s", "in**word**s"],
  ["{{a_b *c*}} and {{GET /users/{id}}}", "`a_b *c*` and `GET /users/{id}`"],
  ["{color:#bf2600}*FAIL*{color} (/) (x)", "**FAIL** ✅ ❌"],
  [
    "h2. Steps\n# One\n#* Inner\n# Two\n\n# Anew",
    "## Steps\n\n1. One\n\t- Inner\n2. Two\n\n1. Anew",
  ],
  ["*** Deep\n- Dash", "- Deep\n- Dash"],
  ["[The *plan*|https://a.example/x_(1)]", "[The **plan**](https://a.example/x_%281%29)"],
  [
    "[https://a.example/_x_|https://a.example/_x_|smart-link] [https://b.example]",
    "https://a.example/_x_ https://b.example",
  ],
  ["[me@a.example|mailto:me@a.example] [draft] items[0]", "me@a.example [draft] items[0]"],
  [
    "!shot 1.png|width=10! [^log.txt] Wow! Good!",
    "(attached: `shot 1.png`) (attached: `log.txt`) Wow! Good!",
  ],
  ["a{code:java}\nx = *1*;\n{code}b", "a\n\n```java\nx = *1*;\n```\n\nb"],
  ["{noformat}\n{code}h1. x", "```text\n{code}h1. x\n```"],
  ["{quote}Said\nso{quote}\nbq. Short", "> Said\n> so\n\n> Short"],
  ["{panel:title=Risk|bgColor=#fff}\nLow\n{panel}", "**Risk**\n\nLow"],
  [
    "Before\n||A||B||\n|[x|https://a.example]|two\nlines|{{a|b}}|",
    "Before\n\n| A | B |  |\n| --- | --- | --- |\n| [x](https://a.example) | two lines | `a\\|b` |",
  ],
  ["One\\\\two\r\n----\r\n    \\*plain\\*", "One\ntwo\n\n***\n\n\\*plain\\*"],
])("turns %j into Markdown", (wiki, markdown) => {
  expect(markdownFromWiki(wiki)).toBe(markdown ?? wiki);
});

it("names the people who are mentioned, and never shows an account's id", () => {
  const markdown = markdownFromWiki("[~accountid:1:a-b-c] [~accountid:2] [~j_doe_]");
  expect(withMentions(markdown, new Map([["1:a-b-c", "Ada"]]))).toBe("@Ada @someone @j_doe_");
});
