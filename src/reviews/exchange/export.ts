import { unparse } from "papaparse";
import { inertJson, withoutControls } from "../../markdown/escape";
import {
  isSettled,
  isSevere,
  locationOf,
  severityRank,
  summaryOf,
  type Finding,
} from "../../tasks/finding";
import { toolName } from "./sarif-log";

/** From a vault, it comes with its task's `annals_id` and its note's path. */
export type ExportedFinding = Finding & { task?: string; note?: string };

/** A SARIF 2.1.0 log. Each finding's own severity word stands in its `properties`. */
export function findingsAsSarif(findings: readonly ExportedFinding[]): string {
  const run = { tool: { driver: { name: toolName } }, results: findings.map(resultOf) };
  return `${inertJson(JSON.stringify({ version: "2.1.0", runs: [run] }, undefined, 2))}\n`;
}

function resultOf(finding: ExportedFinding): object {
  const { id, severity, status, origin, round, category, file, fix, evidence, title } = finding;
  const text = [summaryOf(finding), title && finding.description, fix && `Fix: ${fix}`];
  return {
    ruleId: (origin === "sarif" && category) || id || undefined,
    level: sarifLevelOf(finding),
    message: { text: text.filter(Boolean).join("\n") || severity },
    locations: file
      ? [
          {
            physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: regionOf(finding) },
          },
        ]
      : undefined,
    baselineState: status === "addressed" ? "absent" : undefined,
    suppressions: isSettled(finding)
      ? [{ kind: "external", justification: resolutionOf(finding) ?? status }]
      : [],
    properties: {
      id,
      severity,
      status,
      origin,
      round,
      category,
      location: locationOf(finding),
      evidence,
      task: finding.task,
      note: finding.note,
      waiver: finding.waiver,
    },
  };
}

function resolutionOf({ status, waiver, resolution }: Finding): string | undefined {
  return status === "waived" && waiver ? waiver.note : resolution;
}

function regionOf({ line = 0, endLine = 0 }: Finding): object | undefined {
  if (!Number.isSafeInteger(line) || line < 1) return undefined;
  return {
    startLine: line,
    endLine: Number.isSafeInteger(endLine) && endLine >= line ? endLine : undefined,
  };
}

function uriOf(file: string): string {
  const path = file.replaceAll("\\", "/").replace(/\p{Cs}/gu, "\uFFFD");
  const [start = "", root, drive = ""] = /^(file:\/*|\/+)?([a-z]:\/)?/i.exec(path) ?? [];
  const rest = path.slice(start.length);
  const encoded = rest.split("/").map(encodeURIComponent).join("/");
  return root || drive ? `file:///${drive}${encoded}` : encoded;
}

const columns: Record<string, (finding: ExportedFinding) => string | number | undefined> = {
  id: ({ id }) => id,
  severity: ({ severity }) => severity,
  status: ({ status }) => status,
  origin: ({ origin }) => origin,
  round: ({ round }) => round,
  category: ({ category }) => category,
  location: locationOf,
  file: ({ file }) => file,
  line: ({ line }) => line,
  summary: summaryOf,
  description: ({ description }) => description,
  criterion: ({ criterion }) => criterion,
  expected: ({ expected }) => expected,
  actual: ({ actual }) => actual,
  evidence: ({ evidence }) => evidence,
  fix: ({ fix }) => fix,
  resolution: resolutionOf,
  task: ({ task }) => task,
  note: ({ note }) => note,
};

/** UTF-8 with a byte-order mark, which Excel needs. */
export function findingsAsCsv(findings: readonly ExportedFinding[]): string {
  const rows = findings.map((finding) =>
    Object.values(columns).map((valueOf) => withoutFormulas(String(valueOf(finding) ?? ""))),
  );
  return `\uFEFF${unparse([Object.keys(columns), ...rows], { quotes: true })}\r\n`;
}

/** Where lists are split at semicolons or tabs, a cell may also begin after one, or after a break. */
function withoutFormulas(cell: string): string {
  // A control character could hide a formula's start until something else takes it out.
  return withoutControls(cell)
    .replace(/(^|[;\t\r\n])((?:[^\S\t\r\n]|")*[=+\-@＝＋－＠])/g, "$1'$2")
    .replace(/^[\t\r]/, "'$&");
}

export function sarifLevelOf(finding: Finding): string {
  return isSevere(finding) ? "error" : severityRank(finding) === 3 ? "note" : "warning";
}
