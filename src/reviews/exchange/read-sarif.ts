import { codeBlock, oneLine } from "../../markdown/escape";
import { decodeAddress } from "../../markdown/links";
import { severityRank, type Finding } from "../../tasks/finding";
import { groupBy } from "../../values/groups";
import { hashOf } from "../../values/hash";
import { jsonExcess } from "../../values/json-limits";
import { checked } from "../../values/schemas";
import { clip, messageOf } from "../../wording/phrases";
import { isAbsolute } from "../evidence/repository";
import { sarifLog, toolName, type SarifResult, type SarifRule, type SarifRun } from "./sarif-log";

export const maxSarifLength = 50_000_000;
export const sarifTooLong = "It is longer than the 50 MB that a SARIF log may have. Split it.";

const runOnLess = "Run the tool on fewer files or rules.";
const tooMuchText = `Its findings come to more than 50 MB of text. ${runOnLess}`;

export interface ToolFindings {
  tools: string[];
  findings: Finding[];
  /** Results that report no failure, such as passed checks. */
  skipped: number;
  /** Why a run did not finish. */
  fault?: string;
  commit?: string;
}

/** Throws, with the cause, for anything but a SARIF 2.1.0 log. */
export function readSarif(text: string): ToolFindings {
  if (text.length > maxSarifLength) throw new Error(sarifTooLong);
  const excess = jsonExcess(text);
  if (excess) throw new Error(`It has ${excess}, the most that can be read. ${runOnLess}`);
  const again = "Export it from its tool again, as SARIF 2.1.0.";
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (cause) {
    throw new Error(`It is not valid JSON (${oneLine(messageOf(cause))}). ${again}`, { cause });
  }
  const { data, error } = checked(sarifLog, json);
  if (!data) {
    throw new Error(
      `Its "${error.issues[0]?.path.join(".") || "version"}" is missing or wrong. ${again}`,
    );
  }
  const seen = new Map<string, number>();
  // A result names its rule, message and file by reference, so a small log can stand for a vast text.
  let room = maxSarifLength;
  const counted = (finding: Finding): Finding => {
    room -= JSON.stringify(finding).length;
    if (room < 0) throw new Error(tooMuchText);
    return finding;
  };
  const findings = data.runs
    .flatMap((run) =>
      run.results.filter(isFailure).map((result) => counted(findingOf(run, result))),
    )
    .map((finding) => {
      const times = (seen.get(finding.id) ?? 0) + 1;
      seen.set(finding.id, times);
      return times === 1 ? finding : { ...finding, id: `${finding.id}-${times}` };
    });
  const commits = new Set(data.runs.map((run) => run.versionControlProvenance?.[0]?.revisionId));
  return {
    tools: [...new Set(data.runs.map((run) => run.tool.driver.name))],
    findings,
    fault: data.runs.flatMap(faultsOf).join(" ") || undefined,
    skipped: data.runs.reduce((sum, run) => sum + run.results.length, 0) - findings.length,
    commit: (commits.size === 1 ? [...commits][0] : undefined) ?? undefined,
  };
}

function faultsOf({ invocations, tool }: SarifRun): string[] {
  return (invocations ?? []).flatMap(
    ({ executionSuccessful, toolExecutionNotifications, toolConfigurationNotifications }) => {
      const errors = [
        ...(toolExecutionNotifications ?? []),
        ...(toolConfigurationNotifications ?? []),
      ].filter(({ level }) => level === "error");
      if (executionSuccessful !== false && errors.length === 0) return [];
      return clip(
        oneLine(errors[0]?.message?.text ?? `${tool.driver.name} says that its run failed.`),
        300,
      );
    },
  );
}

/** Our own logs keep a finding's word. GitHub's `security-severity` is a CVSS score, which only ever raises it. */
function severityOf(run: SarifRun, result: SarifResult, rule: SarifRule | undefined): string {
  const own = run.tool.driver.name === toolName && result.properties?.severity;
  if (own) return String(own);
  const severity = result.level ?? rule?.defaultConfiguration?.level ?? "warning";
  const score = Number(
    result.properties?.["security-severity"] ?? rule?.properties?.["security-severity"],
  );
  const scored = score >= 9 ? "critical" : score >= 7 ? "high" : severity;
  return severityRank({ severity: scored }) < severityRank({ severity }) ? scored : severity;
}

function statusOf(run: SarifRun, result: SarifResult, isWaived: boolean): string {
  const own = run.tool.driver.name === toolName && result.properties?.status;
  if (own && own !== "open") return String(own);
  if (isWaived) return "waived";
  return result.baselineState === "absent" ? "addressed" : "open";
}

function isFailure({ kind }: SarifResult): boolean {
  return (kind ?? "fail") === "fail";
}

function findingOf(run: SarifRun, result: SarifResult): Finding {
  const rule = ruleOf(run, result);
  const category = result.ruleId ?? result.rule?.id ?? rule?.id ?? undefined;
  const message = messageText(run, result.message, rule)?.trim() || category || "No message";
  const region = result.locations?.[0]?.physicalLocation?.region;
  const file = fileOf(run, result);
  const waiver = result.suppressions?.find(({ status }) => (status ?? "accepted") === "accepted");

  const prints = Object.entries(result.partialFingerprints ?? {}).sort();
  const identity = [
    category,
    file,
    prints.length > 0 ? prints : [region?.startLine, oneLine(message)],
  ];
  const hash = parseInt(hashOf(JSON.stringify(identity).normalize("NFC")), 36) % 2 ** 32;
  const [title = "", ...more] = message.trim().split(/\r?\n/);
  const related = (result.relatedLocations ?? []).map((place) => place.message?.text);
  return {
    id: `S-${hash.toString(16).padStart(8, "0")}`,
    severity: severityOf(run, result, rule),
    status: statusOf(run, result, waiver !== undefined),
    origin: "sarif",
    title,
    description: oneLine([...more, ...related].join(" ")) || undefined,
    category,
    file,
    line: region?.startLine ?? undefined,
    endLine: region?.endLine ?? undefined,
    evidence: region?.snippet?.text?.trim() ? codeBlock(region.snippet.text.trimEnd()) : undefined,
    fix: result.fixes?.[0]?.description?.text ?? undefined,
    resolution: waiver?.justification ?? undefined,
  };
}

const rulesById = new WeakMap<SarifRule[], Map<string, SarifRule[]>>();

function ruleOf({ tool }: SarifRun, result: SarifResult): SarifRule | undefined {
  const { rules } = tool.extensions?.[result.rule?.toolComponent?.index ?? -1] ?? tool.driver;
  const id = result.ruleId ?? result.rule?.id;
  if (!rules) return undefined;
  const byId = rulesById.get(rules) ?? groupBy(rules, (rule) => rule.id ?? "");
  rulesById.set(rules, byId);
  return rules[result.ruleIndex ?? result.rule?.index ?? -1] ?? byId.get(id ?? "")?.[0];
}

function messageText(
  run: SarifRun,
  message: SarifResult["message"],
  rule?: SarifRule,
): string | undefined {
  const id = message.id ?? "";
  const stored = rule?.messageStrings?.[id] ?? run.tool.driver.globalMessageStrings?.[id];
  const template = message.text ?? stored?.text ?? message.markdown ?? rule?.shortDescription?.text;
  if (!message.arguments && !stored) return template ?? undefined;
  let room = maxSarifLength;
  return template?.replace(/\{\{|\}\}|\{(\d+)\}/g, (found, at?: string) => {
    const part = at === undefined ? found.slice(1) : (message.arguments?.[Number(at)] ?? found);
    room -= part.length;
    if (room < 0) throw new Error(tooMuchText);
    return part;
  });
}

/** A base that is absolute is the tool's own checkout, so the path stays relative to it. */
function fileOf(run: SarifRun, result: SarifResult): string | undefined {
  const given = result.locations?.[0]?.physicalLocation?.artifactLocation;
  const place = given?.uri ? given : run.artifacts?.[given?.index ?? -1]?.location;
  if (!place?.uri) return undefined;
  let uri = place.uri;
  let base = run.originalUriBaseIds?.[place.uriBaseId ?? ""];
  for (
    let depth = 0;
    base?.uri && !isAbsolute(base.uri) && !isAbsolute(uri) && depth < 8;
    depth++
  ) {
    uri = base.uri.replace(/\/?$/, "/") + uri;
    base = run.originalUriBaseIds?.[base.uriBaseId ?? ""];
  }
  return decodeAddress(uri);
}
