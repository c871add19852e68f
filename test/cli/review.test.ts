import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { annals, scratchFolder } from "../support/command";
import { startModelEndpoint } from "../support/model-endpoint";
import { issue, reviewedRepository, reviewText } from "../support/reviewed-repository";

it("runs a review, gates on it, and passes once its finding is a false positive", async () => {
  const { root: cwd, write } = reviewedRepository();
  write("docs/plan.md", "Drop the column of `src/login.ts`.\n");
  const { env } = await startModelEndpoint([reviewText("FAIL", [issue("A1")])]);
  const ran = await annals(["review", "run", "docs/plan.md", "--json"], { cwd, env });
  const { file } = ran.json();
  expect([ran.code, file]).toEqual([1, "docs/plan.review-1.md"]);

  const before = readFileSync(join(cwd, file), "utf8");
  const failed = await annals(["review", "check", file], { cwd });
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringContaining("2 |   const id") });
  expect(readFileSync(join(cwd, file), "utf8")).toBe(before);

  await annals(["review", "false-positive", file, "A1", "--reason", "Dead code"], { cwd });
  const passed = await annals(["review", "check", file, "--json"], { cwd });
  expect([passed.code, passed.json()]).toMatchObject([0, { verdict: "PASS", stated: "FAIL" }]);
});

it("ends with 2 and writes nothing when the endpoint is missing or refuses", async () => {
  const { root: cwd, write } = reviewedRepository();
  write("docs/plan.md", "Do it.\n");
  const { env } = await startModelEndpoint([{ status: 401, body: {} }]);
  for (const given of [env, { ANNALS_LLM_ENDPOINT: "", ANNALS_LLM_MODEL: "" }]) {
    expect((await annals(["review", "run", "docs/plan.md"], { cwd, env: given })).code).toBe(2);
  }
  expect(readdirSync(join(cwd, "docs"))).toEqual(["plan.md"]);
});

it("exports and imports findings, and overwrites no file", async () => {
  const { root: cwd, write } = reviewedRepository();
  write("review.md", reviewText("FAIL", [issue("A1")]));
  await annals(["review", "export", "review.md", "--out", "out.sarif"], { cwd });
  await annals(["review", "import", "out.sarif"], { cwd });
  const shown = await annals(["review", "show", "out.review.md", "--json"], { cwd });
  expect(shown.json()).toMatchObject({
    verdict: null,
    findings: [{ severity: "CRITICAL", location: "src/login.ts:2" }],
  });
  expect(
    (await annals(["review", "import", "out.sarif", "--out", "review.md"], { cwd })).code,
  ).toBe(2);
});

it("exports a vault's findings by filter, from ledgers and reviews alike", async () => {
  const cwd = scratchFolder();
  await annals(["sync", "--vault", ".", "--source", "sample:story"], { cwd });
  writeFileSync(join(cwd, "Review.md"), reviewText("FAIL", [issue("A1")]));
  const exported = (...filters: string[]) =>
    annals(["review", "export", "--vault", ".", ...filters.flatMap((one) => ["--filter", one])], {
      cwd,
    });
  const { results } = JSON.parse((await exported("status: open", "severity: not major")).stdout)
    .runs[0];
  expect(results.map(({ properties }: any) => properties)).toMatchObject([
    { severity: "CRITICAL", note: "Review.md" },
    { severity: "minor", task: expect.stringMatching(/^sample\//) },
  ]);
  expect(await exported("severty: major")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "severity"?'),
  });
});

it("does not pass a scan that failed", async () => {
  const cwd = scratchFolder();
  const run = {
    tool: { driver: { name: "scan" } },
    results: [],
    invocations: [{ executionSuccessful: false }],
  };
  writeFileSync(join(cwd, "scan.sarif"), JSON.stringify({ version: "2.1.0", runs: [run] }));
  await annals(["review", "import", "scan.sarif", "--out", "r.md"], { cwd });
  const checked = await annals(["review", "check", "r.md", "--json"], { cwd });
  expect([checked.code, checked.json()]).toMatchObject([
    1,
    { verdict: "UNDECIDED", reasons: [expect.stringContaining("scan says that its run failed")] },
  ]);
});

it("lists an unread line, and passes once a person has said what it is", async () => {
  const { root: cwd, write } = reviewedRepository();
  write("r.md", reviewText("PASS", [issue("A1", { Severity: "LOW" }), "### A2. Thanks"]));
  expect(await annals(["review", "check", "r.md"], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/10.*A2. Thanks/),
  });
  await annals(["review", "label", "r.md", "10", "--as", "no finding"], { cwd });
  expect((await annals(["review", "check", "r.md"], { cwd })).code).toBe(0);
});
