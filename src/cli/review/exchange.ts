import { withoutPrivateLinks } from "../../markdown/private-links";
import { findingsAsCsv, findingsAsSarif, sarifLevelOf } from "../../reviews/exchange/export";
import { maxSarifLength, readSarif, sarifTooLong } from "../../reviews/exchange/read-sarif";
import { importedName, sarifNote } from "../../reviews/exchange/sarif-note";
import { countsText } from "../../reviews/phrases";
import { findingsOf } from "../../reviews/review";
import { count } from "../../wording/phrases";
import { vaultNear } from "../options/nearby-vault";
import type { VaultOptions } from "../options/open-vault";
import type { Result } from "../terminal";
import { diskFiles, loadReview, readUpTo, withFile } from "./files";
import { findingJson } from "./report";
import { vaultFindings } from "./vault-findings";

export async function importLog(file: string, options: { out?: string }): Promise<Result> {
  const out = options.out ?? importedName(file);
  const { log, note } = await withFile(file, async () => {
    const log = readSarif(await readUpTo(file, maxSarifLength, sarifTooLong));
    return { log, note: sarifNote(log) };
  });
  await diskFiles.create(out, note);
  return {
    text: `Wrote ${out}. ${countsText(log.findings)}.${log.fault ? ` The scan did not finish: ${log.fault}` : ""}`,
    json: {
      file: out,
      tools: log.tools,
      skipped: log.skipped,
      scanFault: log.fault ?? null,
      // Programs expect one of SARIF's levels here.
      findings: log.findings.map((one) => ({
        ...findingJson(one),
        severity: one.severity === "none" ? "none" : sarifLevelOf(one),
        word: one.severity,
      })),
    },
  };
}

export interface ExportOptions extends VaultOptions {
  filter?: string[];
  format?: "sarif" | "csv";
  out?: string;
}

export async function exportFindings(
  file: string | undefined,
  { out, ...options }: ExportOptions,
): Promise<Result> {
  const format = options.format ?? (/\.csv$/i.test(out ?? "") ? "csv" : "sarif");
  if (file !== undefined && (options.vault ?? options.filter) !== undefined) {
    throw new Error(
      "Name a review, or use --vault and --filter for a vault's findings, but not both.",
    );
  }
  const findings =
    file === undefined
      ? await vaultFindings(options)
      : await withoutPrivateLinks(findingsOf(await loadReview(file)), vaultNear(file));
  const content = format === "csv" ? findingsAsCsv(findings) : findingsAsSarif(findings);
  if (out === undefined) {
    return {
      text: content.trimEnd(),
      json: format === "csv" ? { csv: content } : JSON.parse(content),
    };
  }
  await diskFiles.create(out, content);
  return {
    text: `Wrote ${count(findings.length, "finding")} to ${out}.`,
    json: { file: out, format, count: findings.length },
  };
}
