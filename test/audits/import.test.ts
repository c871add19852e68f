import { readdirSync, readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { checkAudit } from "../../src/audits/check";
import { importAudit } from "../../src/audits/import/import";
import { readAudit } from "../../src/audits/read/read";
import { hasShared, sharedPath } from "../support/shared";
import { lostWords, sample, wordsIn } from "./sample";

const brief = (input: string, name: string) =>
  importAudit(input, { name }).questions.map((q) =>
    [q.id, q.theme?.title, q.title, q.verdict, q.reason].join("|"),
  );

describe("importing", () => {
  it("keeps a heading within its question, and a comment in its fence", () => {
    const code = "```sh\n# oil it\n```";
    const input = `## 1. Keep it?\n\n${code}\n\n**Size:** 2\n\n### Why so small?\n\n## 2. Paint it?\n`;
    const { text, questions } = importAudit(input, { name: "old.md" });
    expect(questions.map(({ id }) => id)).toEqual(["Q1", "Q2"]);
    expect(text).toContain(code);
    expect(text).toContain("#### Why so small?");
  });

  it("takes a list of which only some items were read", () => {
    const input = "# Questions\n## Gates\n- Keep it?\n- **Latch** - oil it?\n- **Post** is loose\n";
    expect(lostWords(input, importAudit(input, { name: "old.md" }).text)).toEqual([]);
  });

  it("renames labels, says so, and sets the properties", () => {
    const { text } = importAudit(sample, { name: "old.md" });
    expect(text).toContain("- **Why this matters:** Totals drift.");
    expect(text).toContain("audit_mode: import\nimport_source: old.md");
    expect(lostWords(sample, text)).toEqual([]);
  });

  it.each([
    "```dataviewjs\nrun()\n```",
    "> ~~~ tasks not done\n> run\n> ~~~",
    "```\n\n$= run()\n```",
    "`$= run()` and `= this.file` <% run() %>",
    '<iframe src="https://example.com"></iframe> <img src=x onerror=run()>',
    "![proof](https://example.com/x.png) ![[Private note]] ![ref][1]\n\n[1]: https://example.com/y",
    "[open](obsidian://open?vault=x) #tag due:: today",
    "<!-- aside --> <img src=x>",
    "text\n        ```\n        <img src=x> ![a](x.png)\n        ```",
  ])("keeps every word of %j, and lets none of it act", (active) => {
    for (const input of [
      `${active}\n\n### Q1. Why?\n`,
      `### Q1. Why?\n- **Answer:** See:\n\n${active}\n`,
    ]) {
      const { text, properties } = importAudit(input, { name: "old.md" });
      expect(lostWords(input, text)).toEqual([]);
      const body = text.slice(properties.bodyFrom);
      const html = new MarkdownIt({ html: true }).render(body);
      expect(html).not.toMatch(/<img|<iframe|href="obsidian|language-(?!text)|<code[^>]*>\s*\$?=/);
      expect(body).not.toMatch(/<%|!\[\[| #tag|due::/);
    }
  });

  it("leaves harmless Markdown as it was typed", () => {
    const answer =
      "[BUG] See [the top](#top), [a page](https://example.com/a), [[Note]], `vec![1]`.";
    const code = "```ts\nconst a = <img src={b} />;\n```";
    const input = `${code}\n\n### Q1. Why?\n- **Answer:** ${answer}\n\n### Q2. How?\n- **Answer:** <!-- here -->\n`;
    const { text, questions } = importAudit(input, { name: "old.md" });
    expect(text).toContain(input);
    expect(questions.map((q) => q.answered)).toEqual([true, false]);
  });

  it("reads a spreadsheet with a title, semicolons and a cell of several lines", () => {
    const csv =
      'Shop audit\r\nID;Area;Question;Answer;Owner\r\n7;Mail;Twice?;"bug: one\r\n### Q9. two";Kim\r\n;;Why?;;';
    expect(brief(csv, "a.csv")).toEqual([
      "Q7|Mail|Twice?|bug|one\n\n**Q9. two**",
      "Q1|Mail|Why?||",
    ]);
    expect(lostWords(csv, importAudit(csv, { name: "a.csv" }).text)).toEqual(["7"]);
    expect(() => brief("a,b\n1,2", "a.csv")).toThrow('"Question"');
    expect(() => brief('Question\n"Why?', "a.csv")).toThrow("Row 2");
  });

  it.each([
    ["1.0", "12.0", ["Q1", "Q12"]],
    ["1.0", "1.1", ["Q1.0", "Q1.1"]],
  ])("reads the ids %s and %s of a spreadsheet as %j", (first, second, ids) => {
    const csv = `ID,Question\n${first},Why?\n${second},Who?\n`;
    expect(importAudit(csv, { name: "a.csv" }).questions.map(({ id }) => id)).toEqual(ids);
  });

  it("reads a page's headings, paragraphs and tables", () => {
    const page = `<html><head><style>.c1{font-weight:700}</style></head><body><h2><span>Mail</span></h2>
      <h3><span>Q1. Twice &lt;b&gt;?</span></h3><p><span class="c1">Answer:</span><span>&nbsp;[BUG] once</span></p></body></html>`;
    expect(brief(page, "a.html")).toEqual(["Q1|Mail|Twice \\<b>?|bug|once"]);
    const table =
      "<table><tr><td><p>Question</p></td><td>Answer</td></tr><tr><td>Why?</td><td>later</td></tr></table><p>End</p>";
    expect(brief(table, "a.html")).toEqual(["Q1||Why?|deferred|"]);
  });
});

describe.skipIf(!hasShared)("importing real audits", () => {
  it("keeps every word, question and verdict", () => {
    for (const name of readdirSync(sharedPath("corpus", "audits"))) {
      const input = readFileSync(sharedPath("corpus", "audits", name), "utf8");
      const source = readAudit(input).questions;
      const states = (questions: typeof source) =>
        questions.map((q) => [q.answered, q.verdict, q.struck, Boolean(q.unlabelled)].join());
      const result = importAudit(input, { name });
      expect.soft(states(result.questions), name).toEqual(states(source));
      expect
        .soft(
          checkAudit(result).filter((p) => p.severity === "error"),
          name,
        )
        .toEqual([]);

      // A renamed label is named once, and a list's number goes into an id.
      const unnumbered = source[0]?.shape === "item" ? input.replace(/^\d+\. /gm, "") : input;
      const labels = new Set(
        source.flatMap((q) => q.fields.flatMap((f) => (f.name ? wordsIn(f.label) : []))),
      );
      for (const adoptAnswers of [false, true]) {
        const { text, questions } = importAudit(input, { name, adoptAnswers });
        const present = new Set(wordsIn(text));
        const lost = lostWords(unnumbered, text).filter(
          (word) => !(labels.has(word) && present.has(word)),
        );
        expect.soft(lost, name).toEqual([]);
        const expected = source.filter((q) => q.answered || (adoptAnswers && q.unlabelled));
        expect.soft(questions.filter((q) => q.answered).length, name).toBe(expected.length);
      }
    }
  });

  it("keeps every word and question of a page made from one", () => {
    const markdown = new MarkdownIt();
    const shown = (html: string) =>
      markdown.utils.unescapeAll(html.replace(/<[^>]*>/g, " ").replaceAll("\\", " "));
    for (const name of readdirSync(sharedPath("corpus", "audits"))) {
      const input = readFileSync(sharedPath("corpus", "audits", name), "utf8");
      const page = markdown.render(input);
      const { text, questions } = importAudit(page, { name: "page.html" });
      const present = new Set(wordsIn(text));
      expect
        .soft(
          wordsIn(shown(page)).filter((word) => !present.has(word)),
          name,
        )
        .toEqual([]);
      expect.soft(questions.length, name).toBe(readAudit(input).questions.length);
    }
  });
});

it("keeps a caption apart from its table, and the lines of preformatted text", () => {
  const html = `<table><caption>Gates</caption><tr><th>Question</th><th>Answer</th></tr>
    <tr><td>Keep it?</td><td>bug</td></tr></table><pre>if (a &lt; b)\n  open();<br>done</pre>`;
  const { text, questions } = importAudit(html, { name: "a.html" });
  expect(questions).toMatchObject([{ title: "Keep it?", verdict: "bug" }]);
  expect(text).toMatch(/\nGates\n[^]*```text\nif \(a < b\)\n {2}open\(\);\ndone\n```/);
});

it("makes a question of each finding of a review, and keeps the review", () => {
  const review = `# Plan review\n\n## Issues found\n\n| # | Severity | Issue | Fix |\n|-|-|-|-|\n| A1 | HIGH | The column is still read | Move the reader |\n\nWho reads it?\n\n## Verdict\n\nFAIL\n`;
  const { text, questions, unread } = importAudit(review, { name: "review.md" });
  expect(questions).toMatchObject([{ title: "The column is still read", answered: false }]);
  expect(text).toContain("- **Recommendation:** Move the reader");
  expect([lostWords(review, text), unread]).toEqual([[], []]);
});
