import { resolve } from "node:path";
import type { Command } from "commander";
import { report, reportAsJson, type ReportRequest } from "../../app/report";
import { periodForms } from "../../history/period";
import { tallyOf } from "../../history/report/contents";
import { reportAsHtml, reportAsMarkdown } from "../../history/report/files";
import { scopeFrom, unreleased, type ReportScope } from "../../history/report/scope";
import { oneLine } from "../../markdown/escape";
import { addCommand, exclusiveAmong } from "../command";
import { addRepoOption } from "../options/connections";
import { addModelOptions, requiredModel, type ModelOptions } from "../options/model";
import { openVault, vaultOption, type OpenVault, type VaultOptions } from "../options/open-vault";
import { finish, warn } from "../terminal";
import { describeUnworked } from "./mark";
import { saveOutput } from "./save-output";

interface Options
  extends VaultOptions, ModelOptions, Partial<Record<ReportScope["kind"] | "project", string>> {
  out?: string;
  force?: boolean;
  summary?: string;
  draft?: boolean;
  accept?: boolean;
  stillAccurate?: boolean;
  by?: string;
}

export function addReportCommand(program: Command): void {
  const way = exclusiveAmong(["summary", "draft", "accept", "stillAccurate"]);
  const command = addCommand(program, {
    usage: "report",
    summary: "write one page on what shipped in a period, a release or a milestone",
    details:
      "The page is a note that later syncs keep current. Give one of --period, --range and --milestone.",
    examples: [
      "annals report --period 2026-03 --vault ~/Notes",
      "annals report --period 2026-03 --vault ~/Notes --out march.md",
    ],
  })
    .addOption(vaultOption())
    .option("--period <period>", `the work completed in ${periodForms} (in the vault's time zone)`)
    .option(
      "--range <from..to>",
      `the work released after one tag and up to another, or up to ${unreleased}`,
    )
    .option("--milestone <name>", "the finished work of a milestone")
    .option("--project <name>", "only work with a task in this project")
    .option(
      "--out <file>",
      "write a .md or .html file for readers without the vault, and start no note",
    )
    .option("--force", "replace that file if it exists")
    .addOption(way("--summary <text>", "the report's summary"))
    .addOption(
      way(
        "--draft",
        "have a model draft the summary, which sends the report's lines to the endpoint",
      ),
    )
    .addOption(way("--accept", "accept the model's draft as the summary"))
    .addOption(way("--still-accurate", "keep a stale summary, and mark it as current"))
    .option("--by <name>", "who wrote or accepted the summary (default: your name in the plugin)");
  addModelOptions(addRepoOption(command)).action(writeReport);
}

async function writeReport(options: Options): Promise<void> {
  const { out } = options;
  const scope = scopeFrom(options);
  if (out !== undefined && !/\.(?:md|html?)$/i.test(out))
    throw new Error(
      `"${out}" is not the name of a Markdown or HTML file. End it in ".md" or ".html".`,
    );
  const vault = await openVault(options);
  const reported = await report(vault.annals, {
    scope,
    onlyRead: out !== undefined,
    summary: summaryFrom(options, vault),
  });
  const { contents, path, summary, warnings } = reported;
  const file = out && resolve(out);
  if (file)
    await saveOutput(
      file,
      /md$/i.test(file) ? reportAsMarkdown(reported) : reportAsHtml(reported, vault.annals.zone),
      options.force,
    );
  warnings.forEach(warn);
  const lines = [
    ...(options.draft && summary
      ? [
          summary.text,
          ...(summary.draft?.remarks ?? []),
          'Read it, then edit it or run this with "--accept".',
        ]
      : []),
    tallyOf(contents),
    ...contents.remarks,
    ...describeUnworked(contents.notShipped),
    summary?.state === "stale" &&
      'Its summary is stale. Edit it, or confirm it with "--still-accurate".',
    (file ?? path) && `Report: ${file ?? path}`,
  ];
  finish(
    {
      text: lines.flatMap((line) => (line ? oneLine(line) : [])).join("\n"),
      json: { ...reportAsJson(reported), file: file ?? null },
    },
    options,
  );
}

function summaryFrom(options: Options, { ports }: OpenVault): ReportRequest["summary"] {
  const { summary: text, by } = options;
  if (options.draft) return { kind: "ask", model: requiredModel(options, ports.vault) };
  if (options.accept) return { kind: "accept", by };
  if (options.stillAccurate) return { kind: "still-accurate" };
  return text === undefined ? undefined : { kind: "write", origin: "outside", text, by };
}
