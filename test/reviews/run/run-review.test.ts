import { expect, it } from "vitest";
import { openRepository } from "../../../src/node/repository";
import { checkReview } from "../../../src/reviews/evidence/check-review";
import { markFalsePositive } from "../../../src/reviews/false-positive";
import { readReview } from "../../../src/reviews/read/read-review";
import { findingsOf } from "../../../src/reviews/review";
import { runReview } from "../../../src/reviews/run/run-review";
import { issue, reviewedRepository, reviewText } from "../../support/reviewed-repository";

const stillRead = issue("A1", { title: "The column is still read" });
const failing = reviewText(
  "FAIL",
  [stillRead],
  "## Accumulated Patterns\n- Migrations forget readers.\n",
);

async function setUp(plan = "# Plan\n1. Drop the column that `src/login.ts:2` reads.\n") {
  const notes = new Map([["Plans/plan.md", plan]]);
  const files = {
    names: async (folder: string) => [...notes.keys()].map((path) => path.slice(folder.length)),
    read: async (path: string) => notes.get(path),
    create: async (path: string, text: string) => void notes.set(path, text),
    update: async (path: string, change: any) => void notes.set(path, change(notes.get(path))),
  };
  const repository = await openRepository(reviewedRepository().root);
  const asked: string[] = [];
  const run = (replies: string | string[], options = {}): Promise<any> => {
    const queue = [replies].flat();
    const ask = async (messages: any) => {
      asked.push(messages.map((message: any) => message.content).join("\n"));
      return queue.length > 1 ? queue.shift()! : queue[0]!;
    };
    const model = { name: "acme/critic-2", endpoint: "", ask };
    return runReview({ files, repository, model }, { planPath: "Plans/plan.md", ...options });
  };
  return {
    notes,
    asked,
    run,
    repository,
    note: (round: number) => notes.get(`Plans/plan.review-${round}.md`)!,
  };
}

it("gives the model the plan, the request and the cited code, but no ignored or outside file", async () => {
  const { run, asked } = await setUp("See `src/login.ts`, `config/local.env` and `src/leak.txt`.");
  await run(failing, { request: "Remove the old id" });
  expect(asked[0]).toMatch(/Remove the old id[^]*1\| See[^]*2\| {3}const id = row.legacy_id/);
  expect(asked[0]).not.toMatch(/ignored-secret|private words/);
});

it("writes a review that passes through its own check unchanged", async () => {
  const { run, note, repository } = await setUp();
  const invented = issue("A2", {
    title: "Ends --> <% early %>",
    Evidence: "`src/login.ts:2`: `invented`",
  });
  const block = issue("A3", {
    title: "A --> b",
    Evidence: "`src/login.ts:3`:\n```ts\nif (!id) throw\n```\nSo it throws.",
  });
  await run(reviewText("FAIL", [stillRead, invented, block]));
  const review = readReview(note(1));
  const checked = await checkReview(review, { repository });
  expect(
    checked.findings.map(({ finding, downgrade }) => [finding.id, finding.severity, downgrade]),
  ).toEqual([
    ["A1", "CRITICAL", undefined],
    ["A3", "CRITICAL", undefined],
    ["A2", "MEDIUM", undefined],
  ]);
  expect(checked.problems.map(({ rule }) => rule)).toEqual(["citation"]);
  expect(review).toMatchObject({
    round: 1,
    plan: "plan.md",
    signal: { verdict: "FAIL", mustFix: ["A1", "A3"] },
  });
  expect(note(1)).toContain("From CRITICAL, because src/login.ts:2 does not contain “invented”.");
  expect(note(1)).not.toContain("<%");
});

it("verifies the plan's references itself, apart from files that it creates", async () => {
  const { run, note } = await setUp(
    "Edit `src/gone.ts` and `src/login.ts:90`.\nCreate `src/fresh.ts`.\nUse `src/fresh.ts` for `row.id`.\n",
  );
  await run(reviewText("PASS", []));
  expect(findingsOf(readReview(note(1))).map(({ title, line }) => [line, title])).toEqual([
    [1, expect.stringContaining("`src/gone.ts` names a file that does not exist")],
    [1, expect.stringContaining("`src/login.ts:90` is no line")],
  ]);
});

it("drops the lowest severities past ten, and counts them", async () => {
  const { run, note } = await setUp();
  const low = Array.from({ length: 11 }, (_, at) => issue(`B${at}`, { Severity: "LOW" }));
  await run(reviewText("PASS", [...low, stillRead]));
  const review = readReview(note(1));
  expect([
    review.verdict?.value,
    review.findings.length,
    review.findings[0]?.finding.severity,
  ]).toEqual(["FAIL", 10, "CRITICAL"]);
  expect(note(1)).toContain("2 issues (2 low)");
});

it.each([
  ["chatter", "Looks good to me!"],
  ["a FAIL without issues", reviewText("FAIL", [])],
  ["an issue without a severity", reviewText("PASS", ["### A1. Data is lost\nBadly."])],
  [
    "a blocking issue without a fix",
    reviewText("FAIL", [issue("A1", { "Suggested fix": undefined })]),
  ],
  ["a broken signal", reviewText("PASS", [], "<!-- jkz:verdict-json\n{")],
])("takes %s for an error and writes nothing", async (_name, reply) => {
  const { run, notes } = await setUp();
  await expect(run(reply)).rejects.toThrow(/No review was written/);
  expect(notes.size).toBe(1);
});

it("accepts a repaired reply in a fence", async () => {
  const { run } = await setUp();
  expect((await run(["Hm.", `\`\`\`markdown\n${failing}\n\`\`\``])).review.verdict).toBe("FAIL");
});

it("refuses the plan's author as its reviewer, unless allowed", async () => {
  const { run, asked } = await setUp("---\nauthor_model: Critic 2\n---\nDo it.");
  expect([await run(failing), asked]).toEqual([{ kind: "same-model", author: "Critic 2" }, []]);
  expect((await run(failing, { allowSameModel: true })).kind).toBe("written");
});

it("links rounds, hands on patterns once, and escalates after the third FAIL", async () => {
  const { run, note, notes, asked } = await setUp();
  await run(reviewText("FAIL", [issue("A0", { title: "No backup" }), stillRead]));
  await run(
    failing.replace("## Verdict", `${issue("A2", { title: "Locks the table" })}\n## Verdict`),
  );
  expect(note(2)).toContain("[round 1](./plan.review-1.md)");
  expect(note(2)).toContain(
    "- New: Locks the table\n- Still there: The column is still read\n- Fixed: No backup",
  );
  expect(note(2)).not.toContain("A person decides");
  await run(failing);
  expect(asked[2]).toContain("Migrations forget readers.");
  expect(notes.get("Plans/Review patterns.md")?.match(/Migrations/g)).toHaveLength(1);
  expect(note(3)).toContain("A person decides now");
  expect([(await run(failing)).kind, asked.length]).toEqual(["escalated", 3]);
  expect((await run(failing, { anotherRound: true })).review.round).toBe(4);
});

it("tells the model of a false positive, and does not fail on it again", async () => {
  const { run, note, notes, asked } = await setUp();
  await run(failing);
  notes.set("Plans/plan.review-1.md", markFalsePositive(note(1), "A1", "That reader is dead code"));
  expect((await run(failing)).review.verdict).toBe("PASS");
  expect(asked[1]).toContain("That reader is dead code");
  expect(findingsOf(readReview(note(2)))).toMatchObject([
    { status: "false positive", resolution: "That reader is dead code" },
  ]);
});

it("goes on with a plan's rounds after a renaming, and not with another plan's", async () => {
  const { run, notes } = await setUp();
  await run(failing);
  const plan = notes.get("Plans/plan.md")!;
  notes.delete("Plans/plan.md");
  notes.set("Plans/other.md", "# Paint\nPaint the fence a darker green.\n");
  notes.set("Plans/login.md", plan);
  await run(failing, { planPath: "Plans/other.md" });
  await run(failing, { planPath: "Plans/login.md" });
  expect([...notes.keys()].filter((path) => path.includes(".review-"))).toEqual([
    "Plans/plan.review-1.md",
    "Plans/other.review-1.md",
    "Plans/login.review-2.md",
  ]);
});
