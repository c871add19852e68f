import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** For each row of the page, the file under src/ and the constant that enforce it. */
const constants = {
  "Tracker file: Beads, Task Master, JSON": "sources/files/watched-file maxTrackerFileMegabytes",
  "Records in a tracker file": "sources/fields maxRecords",
  "Links between the tasks of a tracker file": "sources/fields maxRecords",
  "Values in JSON: a file, a reply or a comment": "values/json-limits maxJsonValues",
  "Items in one JSON list": "values/json-limits maxJsonItems",
  "Names in one JSON object": "values/json-limits maxJsonNames",
  "JSON nesting": "values/json-limits maxJsonDepth",
  "Backlog.md task or settings file": "sources/backlog/folder maxBacklogFileMegabytes",
  "Tracker's reply": "sources/http/http maxReplyBytes",
  "Levels of a tree": "tasks/limits maxTreeLevels",
  "Tasks in a tree, at any width": "tasks/limits maxTreeTasks",
  "Note, or any other Markdown file in the vault": "sync/note-size maxNoteBytes",
  "YAML nesting": "markdown/yaml maxYamlDepth",
  "YAML aliases": "markdown/yaml maxYamlAliases",
  "YAML names, values and marks, with aliases written out": "markdown/yaml maxYamlParts",
  Narrative: "notes/narrate narrativeLimit",
  Reflection: "oversight/reflections longestText",
  "Waiver's note": "sync/waive noteLimit",
  "Audit, its plan, or a file to import": "audits/limits maxAuditSize",
  "Lines and table cells in one of those": "audits/limits maxAuditLines",
  "Elements in an HTML import": "audits/import/html-limits maxHtmlElements",
  "Nesting in an HTML import": "audits/import/html-limits maxHtmlDepth",
  "Files in a folder to audit": "node/codebase maxEntries",
  "Source file in a folder to audit": "audits/review/codebase maxFileSize",
  Review: "reviews/read/read-review maxReviewLength",
  "Lines and table cells in a review": "reviews/read/read-review maxReviewLines",
  "SARIF log, and its findings written out": "reviews/exchange/read-sarif maxSarifLength",
  "Plan that a model reviews": "reviews/run/run-review maxPlanLength",
  "Code sent with that plan": "reviews/run/prompt codeBudget",
  "File that a review cites": "node/repository maxFileBytes",
  "`annals` block": "history/query/query maxFilterLength",
  Search: "history/search/terms longestQuery",
  "Tasks in an export": "history/export/export mostTasks",
  "Alerts kept for a source": "app/alerts mostPerSource",
  "Model's reply": "llm/client maxModelReplyBytes",
  "Reply of an MCP tool": "cli/mcp/bounded replyLimit",
  "Redirects that the command follows": "node/http maxRedirects",
  "Wait for RoboCo's reply": "sources/roboco/client timeoutMs",
  "Wait for another tracker's reply": "sources/http/json-api timeoutMs",
  "Wait for a model's reply, by default": "llm/client defaultTimeoutMs",
};

const units: Record<string, number> = { KB: 1e3, MB: 1e6, seconds: 1e3 };
const stated = new Map(
  [...read("docs/reference/limits.md").matchAll(/^\| ([^|]+?) +\| ([\d,]+) ?(\w*)/gm)].map(
    ([, what, amount, unit]) => [
      what,
      { amount: Number(amount!.replaceAll(",", "")), unit: unit! },
    ],
  ),
);

describe("the page of limits", () => {
  it("has a constant behind each row", () => {
    expect([...stated.keys()]).toEqual(Object.keys(constants));
  });

  it.each(Object.entries(constants))("agrees with the code on: %s", (what, place) => {
    const [file, name] = place.split(" ");
    const definition = new RegExp(`const ${name} = ([\\d_]+)( \\* 2 \\*\\* 20)?;`);
    const [, written, inMegabytes] = definition.exec(read(`src/${file}.ts`)) ?? [];
    const { amount, unit } = stated.get(what)!;
    const scale =
      unit === "MB" && (inMegabytes || name!.endsWith("Megabytes")) ? 1 : (units[unit] ?? 1);
    expect(Number(written?.replaceAll("_", ""))).toBe(amount * scale);
  });
});
