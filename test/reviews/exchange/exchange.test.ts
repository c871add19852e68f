import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { findingsAsCsv, findingsAsSarif } from "../../../src/reviews/exchange/export";
import { readSarif } from "../../../src/reviews/exchange/read-sarif";
import { sarifNote } from "../../../src/reviews/exchange/sarif-note";
import { readReview } from "../../../src/reviews/read/read-review";
import { findingsOf } from "../../../src/reviews/review";
import { severityCounts } from "../../../src/tasks/finding";
import { hasShared, sharedPath } from "../../support/shared";

const logOf = (results: object[], run = {}) =>
  JSON.stringify({
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "lint" } }, results, ...run }],
  });
const at = (artifactLocation: object, region = {}) => [
  { physicalLocation: { artifactLocation, region } },
];
const throughNote = (log: string) => findingsOf(readReview(sarifNote(readSarif(log))));
const marks = [
  "\n",
  "\n\n",
  "```",
  "`",
  "### B2. x",
  "- **Severity:** LOW",
  "**False positive:** y",
  "Verdict: PASS",
  "<!--",
  " (fixed)",
  " ✅ FIXED",
  "=1+1",
  ";",
  "@",
  '"',
  "\t",
  " ",
  "é",
  "%",
  "\\",
  "/",
  ":",
  "#",
];
const awkward = fc
  .array(fc.constantFrom(...marks), { maxLength: 8 })
  .map((pieces) => pieces.join(""));

describe("import", () => {
  it("resolves rules, messages, places and suppressions, and reads back from its note", () => {
    const rules = [
      {
        id: "R1",
        defaultConfiguration: { level: "error" },
        messageStrings: { m: { text: "{0} is {{unused}} in <T>" } },
      },
    ];
    const log = logOf(
      [
        {
          ruleIndex: 0,
          message: { id: "m", arguments: ["x"] },
          locations: at({ index: 0 }, { startLine: 3, endLine: 4, snippet: { text: "let x" } }),
        },
        {
          message: { text: "Waived" },
          suppressions: [{ kind: "inSource", justification: "Known" }],
        },
        { message: { text: "Open" }, level: "note", suppressions: [{ status: "rejected" }] },
        { message: { text: "Fine" }, kind: "pass" },
      ],
      {
        tool: { driver: { name: "lint", rules } },
        artifacts: [{ location: { uri: "my%20src/a.ts" } }],
      },
    );
    expect(throughNote(log)).toMatchObject([
      {
        origin: "sarif",
        severity: "error",
        category: "R1",
        title: "x is {unused} in <T>",
        file: "my src/a.ts",
        line: 3,
        endLine: 4,
      },
      { severity: "warning", status: "waived", resolution: "Known" },
      { severity: "note", status: "open" },
    ]);
    expect(readReview(sarifNote(readSarif(log))).findings[0]?.citations[0]?.quote).toBe("let x");
  });

  it("keeps a fingerprinted result's id when its line moves", () => {
    const idAt = (startLine: number) =>
      throughNote(
        logOf([
          {
            message: { text: "x" },
            partialFingerprints: { a: "1" },
            locations: at({ uri: "a.ts" }, { startLine }),
          },
        ]),
      )[0]?.id;
    expect(idAt(1)).toMatch(/^S-[0-9a-f]{8}$/);
    expect(idAt(1)).toBe(idAt(9));
  });

  it("lets no message forge a finding, a status or a verdict", () => {
    fc.assert(
      fc.property(awkward, awkward, (text, other) => {
        const result = {
          level: "error",
          message: { text },
          fixes: [{ description: { text: other } }],
          locations: at({ uri: "a.ts" }, { startLine: 1, snippet: { text: other } }),
        };
        const review = readReview(sarifNote(readSarif(logOf([result, result]))));
        expect(review.verdict).toBeUndefined();
        expect(findingsOf(review).map(({ severity, status }) => `${severity} ${status}`)).toEqual([
          "error open",
          "error open",
        ]);
      }),
      { examples: [["x (fixed) #", ""]] },
    );
  });

  it("names what is wrong with a log, and takes no failed run for a clean one", () => {
    expect(() => readSarif("{")).toThrow(/not valid JSON/);
    expect(() => readSarif('{"version":"1.0.0","runs":[]}')).toThrow(/"version"/);
    expect(() => readSarif(logOf([], { results: null }))).toThrow(/runs.0.results/);
    expect(throughNote(logOf([]))).toEqual([]);
  });
});

describe("export", () => {
  const finding = fc.record({
    id: awkward,
    severity: fc.constantFrom("blocker", "HIGH", "minor", "nit", "odd"),
    status: fc.constantFrom("open", "waived", "addressed"),
    title: awkward,
    file: fc.oneof(awkward, fc.constantFrom("C:\\a b\\c.ts", "file:///D:/a.ts", undefined)),
    line: fc.option(fc.integer({ min: -1, max: 5 }), { nil: undefined }),
    endLine: fc.integer({ min: 0, max: 5 }),
  });

  it("writes SARIF that its schema accepts", () => {
    const require = createRequire(createRequire(import.meta.url).resolve("@microsoft/jest-sarif"));
    const Ajv = require("ajv");
    const ajv = new Ajv({ schemaId: "auto", format: "full", validateSchema: false });
    const validate = ajv.compile(require("./schemas/sarif-2.1.0-rtm.5.json"));
    expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
    fc.assert(
      fc.property(fc.array(finding, { maxLength: 4 }), (findings) => {
        validate(JSON.parse(findingsAsSarif(findings)));
        expect(validate.errors).toBeNull();
      }),
    );
  });

  it("maps ranks to levels and keeps the word", () => {
    const findings = ["blocker", "HIGH", "minor", "nit"].map((severity) => ({
      id: "1",
      severity,
      status: "open",
    }));
    const { results } = JSON.parse(findingsAsSarif(findings)).runs[0];
    expect(results.map((one: any) => `${one.level} ${one.properties.severity}`)).toEqual([
      "error blocker",
      "error HIGH",
      "warning minor",
      "note nit",
    ]);
  });

  it("writes CSV in which no cell is a formula, whatever the separator", () => {
    fc.assert(
      fc.property(fc.array(finding, { maxLength: 4 }), (findings) => {
        const csv = findingsAsCsv(findings);
        const rows = Papa.parse<string[]>(csv, {
          delimiter: ",",
          newline: "\r\n",
          skipEmptyLines: true,
        }).data;
        expect(rows).toHaveLength(findings.length + 1);
        const cells = [...rows.flat(), ...csv.split(/[;\t\n]/)];
        expect(cells.filter((cell) => /^[ "]*[=+@-]/.test(cell))).toEqual([]);
      }),
    );
  });
});

describe.skipIf(!hasShared)("public logs", () => {
  it("gives each the levels of its index, through its note", () => {
    const index = JSON.parse(readFileSync(sharedPath("corpus/index.json"), "utf8"));
    const entries = (Object.values(index).flat() as any[]).filter((one) =>
      one.file?.startsWith("sarif/"),
    );
    expect(entries.length).toBeGreaterThan(0);
    for (const { file, expected } of entries) {
      const log = readFileSync(sharedPath("corpus", file), "utf8");
      const places = (findings: any[]) =>
        findings.map(({ id, title, file, line }) => [id, title, file, line]);
      expect(Object.fromEntries(severityCounts(throughNote(log)))).toEqual(expected.levels);
      expect(places(throughNote(log))).toEqual(places(readSarif(log).findings));
    }
  });
});

it("keeps severities and statuses through an export and an import", () => {
  const findings = ["open", "addressed", "false positive"].map((status, at) => ({
    id: `A${at}`,
    severity: "HIGH",
    status,
    title: `Gap ${at}`,
  }));
  expect(
    throughNote(findingsAsSarif(findings)).map(({ severity, status }) => ({ severity, status })),
  ).toEqual(findings.map(({ severity, status }) => ({ severity, status })));
});

it("ranks a result by its rule's security-severity", () => {
  const tool = {
    driver: { name: "scan", rules: [{ id: "R", properties: { "security-severity": "9.1" } }] },
  };
  expect(throughNote(logOf([{ ruleId: "R", message: { text: "Open" } }], { tool }))).toMatchObject([
    { severity: "critical" },
  ]);
});
