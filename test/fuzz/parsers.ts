import { AuditError } from "../../src/audits/audit";
import { checkAudit } from "../../src/audits/check";
import { importAudit } from "../../src/audits/import/import";
import { checkPlan } from "../../src/audits/plan/check";
import { planAudit } from "../../src/audits/plan/plan";
import { readAudit } from "../../src/audits/read/read";
import { referencesOf } from "../../src/audits/references";
import { planTasks } from "../../src/audits/tasks/drafts";
import { originsIn } from "../../src/audits/tasks/origin";
import { html } from "../../src/history/export/html";
import { markdownToHtml } from "../../src/history/export/markdown";
import { parseQuery } from "../../src/history/query/query";
import { snippetOf } from "../../src/history/search/snippet";
import { queryTerms } from "../../src/history/search/terms";
import { cluesInTaskNote } from "../../src/history/trace/clues";
import { readDocument as readTraced } from "../../src/history/trace/documents";
import { inlineText, plainText } from "../../src/markdown/escape";
import { outsideText } from "../../src/markdown/outside-text";
import { privacyAmong, withholdLinks } from "../../src/markdown/private-links";
import { readProperties, setProperties } from "../../src/markdown/properties";
import { findSection } from "../../src/markdown/sections";
import { wordsOf } from "../../src/markdown/words";
import { convertRobocoNote } from "../../src/notes/adoption/convert";
import { relink } from "../../src/notes/adoption/relink";
import { readRobocoNote } from "../../src/notes/adoption/roboco-note";
import { changeLedger, readLedger } from "../../src/notes/ledger";
import { mergeNote, newNote } from "../../src/notes/merge";
import { renderTask } from "../../src/notes/render";
import { repairNote } from "../../src/notes/repair";
import { readSarif } from "../../src/reviews/exchange/read-sarif";
import { sarifNote } from "../../src/reviews/exchange/sarif-note";
import { findingLinesIn } from "../../src/reviews/read/finding-lines";
import { recognizeReview } from "../../src/reviews/read/read-review";
import { joinFiles } from "../../src/sources/backlog/board";
import { readTaskFile } from "../../src/sources/backlog/task-file";
import { parseExport } from "../../src/sources/beads/export";
import { readCsv } from "../../src/sources/csv/tasks";
import { parseJsonFile } from "../../src/sources/files/json-text";
import { readBoxes } from "../../src/sources/checkboxes/note";
import { readTaskNote } from "../../src/sources/tasknotes/note";
import { taskNotesSettingsSchema } from "../../src/sources/tasknotes/settings";
import { scopeOf } from "../../src/sources/jira/address";
import { markdownFromWiki, withMentions } from "../../src/sources/jira/markup";
import { readDocument } from "../../src/sources/json/document";
import { SourceError } from "../../src/sources/source";
import { readTags } from "../../src/sources/taskmaster/tags";
import { toTask as todoistTask } from "../../src/sources/todoist/convert";
import { itemSchema } from "../../src/sources/todoist/wire";
import { Forest } from "../../src/tasks/forest";
import type { Task } from "../../src/tasks/task";

export interface Parser {
  name: string;
  /** A good input, with a `§` wherever more text may go. */
  sample: string;
  /** Whether that text goes into a JSON string. */
  isJson?: true;
  run(text: string): unknown;
  /** The errors that it may throw: those that name a cause and a remedy. */
  refusal?: (error: Error) => boolean;
}

/** The sample with text in some of its places, by their number. */
export function filled({ sample, isJson }: Parser, texts: Record<number, string>) {
  let at = 0;
  return sample.replaceAll("§", () => {
    const text = texts[at++] ?? "";
    return isJson ? JSON.stringify(text).slice(1, -1) : text;
  });
}

export function placesIn({ sample }: Parser) {
  return sample.split("§").length - 1;
}

const task = (title: string): Task => ({
  facts: { id: "0a1b2c3d", title, status: "done", state: "completed" },
  text: { description: "Refund single lines." },
});
const rendered = (one: Task) =>
  renderTask(one, "a.md", { source: "shop", forest: new Forest([one]), pathOf: () => "a.md" });
const changed = rendered(task("Refunds by line"));
const note = newNote(rendered(task("Refunds")))
  .replace("---\n", "---\n§\nown: §\n")
  .replace("## Narrative\n", "## Narrative\n\n§\n")
  .replace("single lines.", "single lines. §\n")
  .replace("<!-- annals:facts", "§\n\n<!-- annals:facts");

const audit = `# Audit
§
## 1. Money§

### Q1§. Why is it rounded§?
- **Where:** \`src/pay.ts:3\` §
- **Answer:** §bug. Twice§

### Q2. Who pays?
- **Answer:** deferred
`;
const planOptions = { source: "questions.md", name: "shop", today: "2026-03-01" };
const planned = planAudit(readAudit(audit.replaceAll("§", "")), planOptions);
const plan = (planned.kind === "planned" ? planned.text : "")
  .replace("## Summary", "§\n## Summary")
  .replace("### WP01: ", "### WP01: §")
  .replace("**Source**:", "**Source**: §");
const otherAudit = readAudit("### Q1. Why is it late?\n**Answer:** bug\n");
const readWhole = (text: string) => {
  const read = readAudit(text);
  return [checkAudit(read), read.questions.map((question) => referencesOf(read, question))];
};

const review = `# Review
§
Verdict: §FAIL

## Issues Found

§
### 1. Charged twice§
- **Severity:** §high
- **Location:** \`src/pay.ts:3\` §
- **Evidence:** §

| ID | Severity | Description§ |
| --- | --- | --- |
| D2 | low | Slow§ |
§
## Recommendations

- Fix D2: §
`;

const isAuditError = (error: Error) => error instanceof AuditError;
const isSourceError = (error: Error) => error instanceof SourceError;
const asJson = (value: unknown) => ({ sample: JSON.stringify(value), isJson: true }) as const;

/** Every parser of ours that reads what people or other programs wrote. */
export const parsers: Parser[] = [
  {
    name: "properties",
    sample: "---\n§\na: §\nb: [§]\nc: |\n  §\n---\n",
    run: (text) => readProperties(text).kind === "broken" || setProperties(text, [["z", 1]]),
  },
  {
    name: "sections and words",
    sample: "§\n## Narrative§\n§a",
    run: (text) => [findSection(text, "Narrative"), wordsOf(text)],
  },
  {
    name: "private links",
    sample: '§[[a§|b§]] [c§](d§ "e") <a href="f§">g</a> `h§.md`\n[i]: §',
    run: (text) => withholdLinks(text, privacyAmong([], ["a.md"])),
  },
  {
    name: "outside text",
    sample: "§a\n\n|-|\n`§a`\n# a§b\n",
    run: (text) => [outsideText(text), inlineText(text), plainText(text)],
  },
  { name: "note: merge", sample: note, run: (text) => mergeNote(text, changed) },
  { name: "note: repair", sample: note.replace("annals:end", "annals:"), run: repairNote },
  { name: "note: clues", sample: `${note}See Q1.\n`, run: cluesInTaskNote },
  {
    name: "ledger",
    sample: "---\nannals_source: shop\n---\n§\n- `a§` waits for `b`§\n",
    run: (text) => [
      readLedger(text),
      changeLedger(text, { add: [{ kind: "vanished", id: "c" }], remove: [] }),
    ],
  },
  {
    name: "RoboCo's note",
    sample:
      "---\naliases: [0a1b2c3d§]\nstatus: done\nteam: a\n---\n# Refunds\n§\n## Narrative\n§\n",
    run: (text) =>
      readRobocoNote(text) && [
        relink(text, () => "a.md"),
        convertRobocoNote(text, {
          source: "shop",
          task: task("Refunds"),
          titlesOf: () => ["a"],
          isLastRecord: () => true,
        }),
      ],
    refusal: (error) => /properties cannot be read/.test(String(error)),
  },
  { name: "audit", sample: audit, run: readWhole },
  {
    name: "audit: loose",
    sample: "§\n## Money§\n1. Why is it rounded? §a\n§\n\n**Q:** Who§?\n**Q1 a§?**a§\n",
    run: readWhole,
  },
  {
    name: "audit: wrapped",
    sample:
      "# Questions§\n> [!question] Why§?§\n\n<summary>Who§?</summary>\n\n- **A.** §How? §A: §a\n- [x] §\n",
    run: readWhole,
  },
  {
    name: "plan: tasks",
    sample: plan.replace("Twice", "Twice§").replace("[Q1]", "[Q1§]"),
    run: (text) => planTasks(text, "shop").drafts.map(({ description }) => originsIn(description)),
    refusal: isAuditError,
  },
  {
    name: "audit: table",
    sample: "| # | Question | Answer§ |\n|-|-|-|\n| 1§ | Why§? | §bug |\n§\n\n§\n",
    run: readWhole,
  },
  {
    name: "import: Markdown",
    sample: audit,
    run: (text) => importAudit(text, { name: "a.md" }),
    refusal: isAuditError,
  },
  {
    name: "import: CSV",
    sample: '§\nID,Question,Answer§\n1§,Why§?,"bug §a"\n§\n',
    run: (text) => importAudit(text, { name: "a.csv" }),
    refusal: isAuditError,
  },
  {
    name: "import: HTML",
    sample: "<html>§<h3>Q1. Why§?</h3><pre>§</pre><table><tr><td>a§a</td></tr>§</table>",
    run: (text) => importAudit(text, { name: "a.html" }),
    refusal: isAuditError,
  },
  {
    name: "plan: write",
    sample: audit,
    run: (text) => planAudit(readAudit(text), { ...planOptions, existing: plan }),
    refusal: isAuditError,
  },
  {
    name: "plan: merge",
    sample: plan,
    run: (existing) => [checkPlan(existing), planAudit(otherAudit, { ...planOptions, existing })],
    refusal: isAuditError,
  },
  { name: "review", sample: review, run: recognizeReview },
  { name: "finding lines", sample: "§\n- [F-0a1b2c3d] a§ — b§ → c\n", run: findingLinesIn },
  {
    name: "SARIF",
    ...asJson({
      version: "2.1.0",
      runs: [
        {
          tool: { driver: { name: "lint§" } },
          results: [
            {
              ruleId: "a§",
              message: { text: "Unused§ {0}", arguments: ["a"] },
              locations: [{ physicalLocation: { artifactLocation: { uri: "a§.ts" } } }],
            },
          ],
        },
      ],
    }),
    run: (text) => sarifNote(readSarif(text)),
    refusal: ({ message }) => /Export it from its tool again|Run the tool on fewer/.test(message),
  },
  {
    name: "Beads",
    ...asJson({
      id: "a-1§.1",
      title: "Refunds",
      status: "closed",
      description: "§a",
      close_reason: "done§a",
      closed_at: "2026-03-01§",
    }),
    run: (text) => parseExport(text, "issues.jsonl"),
  },
  {
    name: "Backlog.md",
    sample:
      "---\nid: task-1§\ntitle: a§\nlabels: [§@a]\n§\n---\n§\n## Description§\n§a\n## Comments\n§a\n",
    run: (text) =>
      joinFiles(
        {
          path: "",
          config: { statuses: [] },
          taskPaths: ["a.md"],
          milestonePaths: [],
          skippedPaths: [],
        },
        () => readTaskFile(text, "task-1.md"),
        {},
      ),
  },
  {
    name: "Task Master",
    ...asJson({ master: { tasks: [{ id: "1§", title: "a", status: "done§", details: "§a" }] } }),
    run: (text) => readTags(parseJsonFile(text, "tasks.json"), "tasks.json"),
    refusal: isSourceError,
  },
  {
    name: "JSON source",
    ...asJson({
      version: 1,
      tasks: [{ id: "1§", title: "a", state: "open", createdAt: "2026-03-01§", "other§": 1 }],
    }),
    run: (text) => readDocument(parseJsonFile(text, "tasks.json"), "tasks.json"),
    refusal: isSourceError,
  },
  {
    name: "check boxes",
    sample:
      "---\nkanban-plugin: §\n---\n## §Lane (§5)\n§\n- [x] §a #§b 🔁 §c [id:: §d] ✅ §2026-03-01 ^§e\n§\t- [ ] §f\n\t§g\n***\n## Archive\n- [x] §h",
    run: (text) => readBoxes(text, { path: "a.md" }, { globalFilter: "" }),
    refusal: (error) => /levels deep/.test(String(error)),
  },
  {
    name: "TaskNotes task",
    sample:
      '---\ntags: [task§]\nstatus: §done\nprojects: ["[[§a]]"]\ncomplete_instances: [§2026-03-01]\n§\n---\n§',
    run: (text) => readTaskNote(text, { path: "a.md" }, taskNotesSettingsSchema.parse({})),
  },
  {
    name: "CSV: any table",
    sample:
      '§\nID,Title§,Status,Parent,Created,Blocked by,Notes\n1§,a§,done§,§,2026-03-01§,§,"§a"\n§\n',
    run: (text) => readCsv(text, "tasks.csv"),
    refusal: isSourceError,
  },
  {
    name: "CSV: Jira",
    sample:
      'Summary,Issue key,Status,Resolution,Assignee Id§,Fix versions,Description,Comment\na,A-1,Done,§,§,1§,"§a","01/Mar/26 9:00 AM§;§;§a"\n',
    run: (text) => readCsv(text, "Jira.csv"),
    refusal: isSourceError,
  },
  {
    name: "Jira's markup",
    sample: "§\nh1. *a§*\n* {{b§}} [c§|http://d§] !e§.png!\n||f§||\n|g§|\n§\n{code}§{code}{quote}§",
    run: (text) => withMentions(markdownFromWiki(text), new Map()),
  },
  {
    name: "Jira's address",
    sample: "https://jira.example.com/§/browse/A?jql=a§",
    run: scopeOf,
    refusal: isSourceError,
  },
  {
    name: "Todoist's title",
    sample: "§[a§](http://b§) **c§**",
    run: (content) =>
      todoistTask(itemSchema.parse({ id: "a", content, checked: true }), [], new Map()),
  },
  {
    name: "query block",
    sample: "§\nstatus§: open§\nproject: §a\nsince: §7 days ago\n",
    run: (text) => parseQuery(text, 0, "UTC"),
  },
  { name: "trace: audit", sample: audit, run: (text) => readTraced("questions.md", text) },
  { name: "trace: plan", sample: plan, run: (text) => readTraced("plan.md", text) },
  { name: "trace: review", sample: review, run: (text) => readTraced("review.md", text) },
  {
    name: "trace: links",
    sample: "---\nannals_trace: true\n---\n§\n- [[a]] §Q1 → [[b§]]\n",
    run: (text) => readTraced("links.md", text),
  },
  {
    name: "export",
    sample: "§a\n\n[a§\n\n> a §\n\n| a | b§ |\n|-|-|\n| c§ | d |\n§\n\n```\n§\n```\n",
    run: (text) => html`${markdownToHtml(text, (_target, label) => label)}`,
  },
  {
    name: "search terms",
    sample: "§ refunds §a",
    run: (text) => snippetOf(text, new Set(queryTerms(text)), 160),
  },
];
