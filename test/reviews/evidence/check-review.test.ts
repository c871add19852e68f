import { describe, expect, it } from "vitest";
import { openRepository } from "../../../src/node/repository";
import { checkEvidence } from "../../../src/reviews/evidence/check-finding";
import { checkReview, passes } from "../../../src/reviews/evidence/check-review";
import { CitedFiles } from "../../../src/reviews/evidence/cited-files";
import { readReview } from "../../../src/reviews/read/read-review";
import {
  issue,
  loginCode,
  reviewedRepository,
  reviewText,
} from "../../support/reviewed-repository";

const check = (text: string, source = {}) => checkReview(readReview(text), source);
const errors = async (text: string) =>
  (await check(text)).problems
    .filter(({ level }) => level === "error")
    .map(({ message }) => message);
const signal = (json: object) => `<!-- jkz:verdict-json\n${JSON.stringify(json)}\n-->\n`;

describe("citations", () => {
  it.each(["now", "at a commit"])(
    "tells true, moved, wrong and outside ones apart %s",
    async (when) => {
      const { root, home, commit } = reviewedRepository();
      const cases = {
        "`src/login.ts:2`: `row.legacy_id`": "holds CRITICAL",
        "`login.ts:2-3`: `const id=row … no id`": "holds CRITICAL",
        "`src/alias.ts:2`: `row.legacy_id`": "holds CRITICAL",
        "`src/app/[id]/my page.tsx:1`: `render(page)`": "holds CRITICAL",
        "`C:\\work\\shop\\src\\login.ts:2`: `row.legacy_id`": "holds CRITICAL",
        "`plan.md:2`: `Drop it`": "holds CRITICAL",
        "`src/login.ts:4`: `row.legacy_id`": "moved CRITICAL",
        "`src/login.ts:40`: `row.legacy_id`": "moved CRITICAL",
        "`src/login.ts:2`": "exists CRITICAL",
        "`src/login.ts:2`: `row.modern_id`": "wrong MEDIUM",
        "`src/login.ts:6`: `row.modern_id`": "no-line MEDIUM",
        "`src/gone.ts:2`: `row.legacy_id`": "no-file MEDIUM",
        "`--output=x.ts:1`: `a` `../private.txt:1`: `private words`": "outside MEDIUM",
        [`\`${home}/private.txt:1\`: \`private words\``]: "outside MEDIUM",
        "`src/leak.txt:1`: `private words`": "outside MEDIUM",
        "`up/private.txt:1`: `private words`": "outside MEDIUM",
        "`.git/config:1`: `core`": "outside MEDIUM",
        "`src/login.ts:2`: `const id = … legacy;`": "holds CRITICAL",
      };
      const text = reviewText(
        "FAIL",
        Object.keys(cases).map((Evidence, at) => issue(`A${at}`, { Evidence })),
      );
      const { findings } = await check(text, {
        repository: await openRepository(root),
        commit: when === "now" ? undefined : commit,
        plan: { name: "plan.md", text: "# Plan\nDrop it.\n" },
      });
      expect(findings.map((one) => `${one.citations[0]?.outcome} ${one.finding.severity}`)).toEqual(
        Object.values(cases),
      );
      expect(findings[6]?.citations[0]?.lines).toEqual([
        { number: 2, text: "  const id = row.legacy_id;" },
      ]);
      expect(JSON.stringify(findings.flatMap((one) => one.citations[0]?.lines))).not.toContain(
        "private",
      );
    },
  );

  it("reads at the commit that the review records, and warns of one that is unknown", async () => {
    const { root, write, commit } = reviewedRepository();
    write("src/login.ts", loginCode.replace("legacy", "modern"));
    const source = { repository: await openRepository(root) };
    const at = (name: string) =>
      check(`---\nreview_commit: "${name}"\n---\n${reviewText("FAIL", [issue("A1")])}`, source);
    expect(await at(commit.slice(0, 9))).toMatchObject({ verdict: "FAIL", commit });
    const unknown = await at("--all");
    expect(unknown.verdict).toBe("PASS");
    expect(unknown.problems.map(({ rule }) => rule)).toContain("commit");
  });

  it("checks a ledger's finding and leaves its severity", async () => {
    const files = new CitedFiles({ repository: await openRepository(reviewedRepository().root) });
    const finding = {
      id: "1",
      severity: "blocker",
      status: "open",
      file: "src/login.ts",
      line: 1,
      evidence: "`session(id)`",
    };
    expect(await checkEvidence(files, finding)).toMatchObject({
      finding,
      level: 2,
      citations: [{ outcome: "moved", foundAt: 4 }],
    });
  });
});

describe("rules", () => {
  it.each([
    ["It must be so.", 3, "PASS"],
    ["I ran the tests and they fail.", 3, "PASS"],
    ["\n```\n$ npm test\n```", 3, "PASS"],
    ["\n```\n$ npm test\n1 failed\n```", 1, "FAIL"],
    ["`src/login.ts:2`: `not looked up without a repository`", 2, "FAIL"],
  ])("rates the evidence %j", async (Evidence, level, verdict) => {
    expect(await check(reviewText("FAIL", [issue("A1", { Evidence })]))).toMatchObject({
      verdict,
      findings: [{ level }],
    });
  });

  it("fails a stated PASS with an open HIGH, but not with a fixed one", async () => {
    expect((await check(reviewText("PASS", [issue("A1", { Severity: "HIGH" })]))).verdict).toBe(
      "FAIL",
    );
    expect((await check(reviewText("PASS", [issue("A1", { Status: "fixed" })]))).verdict).toBe(
      "PASS",
    );
  });

  it.each([undefined, "TBD", "Fix this."])("asks for a specific fix instead of %j", async (fix) => {
    expect(await errors(reviewText("FAIL", [issue("A1", { "Suggested fix": fix })]))).toEqual([
      expect.stringMatching(/^A1 .* no specific fix/),
    ]);
  });

  it("shows all of eleven issues, with a warning that only a strict check fails", async () => {
    const checked = await check(
      reviewText(
        "PASS",
        Array.from({ length: 11 }, (_, at) => issue(`A${at}`, { Severity: "LOW" })),
      ),
    );
    expect(checked.findings).toHaveLength(11);
    expect(checked.problems.map(({ rule }) => rule)).toEqual(["limit"]);
    expect([passes(checked), passes(checked, true)]).toEqual([true, false]);
  });

  it("does not pass a severity that it cannot rank", async () => {
    expect(passes(await check(reviewText("FAIL", [issue("A1", { Severity: "Dire" })])))).toBe(
      false,
    );
  });

  const listed = { id: "A1", severity: "CRITICAL" };
  it.each([
    [{ verdict: "FAIL", issues: [listed], must_fix: ["A1"] }, []],
    [{ verdict: "PASS", issues: [listed] }, [/prose says FAIL/]],
    [{ verdict: "FAIL", issues: [listed], must_fix: [] }, [/counts as PASS/]],
    [
      { verdict: "FAIL", issues: [{ ...listed, severity: "HIGH" }], must_fix: ["A1"] },
      [/HIGH in the signal/],
    ],
    [
      { verdict: "FAIL", issues: [{ ...listed, id: "A9" }], must_fix: ["A9"] },
      [/A9 is in the signal/, /A1 .* missing/],
    ],
  ])("compares the prose with the signal %j", async (json, expected) => {
    const text = reviewText("FAIL", [issue("A1"), issue("A2", { Severity: "LOW" })], signal(json));
    expect(await errors(text)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});
