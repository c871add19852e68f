import type { Command } from "commander";
import { sweepNow } from "../../app/sweep";
import { oneLine } from "../../markdown/escape";
import { describeSweep, idleChecks } from "../../oversight/sweep/report";
import { type Observation, type SourceSweep } from "../../oversight/sweep/sweep";
import { clip, count } from "../../wording/phrases";
import { addCommand } from "../command";
import { addOpenWorkOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish, warn } from "../terminal";

const tasksShown = 3;

export function addSweepCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "sweep",
    summary: "look for patterns in recent work, and write a dated report",
    details:
      "It finds such things as findings that recur and work that is held up. It reads the notes and each source's open work, and needs no model.",
    examples: ["annals sweep --vault ~/Notes", "annals sweep --vault ~/Notes --dry-run --json"],
  })
    .addOption(vaultOption())
    .option("--dry-run", "show the observations, and write no report");
  addOpenWorkOptions(command).action(runSweep);
}

async function runSweep(options: VaultOptions & { dryRun?: boolean }): Promise<void> {
  const { annals } = await openVault(options);
  const { sources, report, warnings } = await sweepNow(annals, options);
  warnings.forEach(warn);
  const saved = { created: "written", updated: "updated", unchanged: "already up to date" };
  const ending = report ? `Report ${saved[report.outcome]}: ${report.path}` : "No report written.";
  const text =
    sources.length === 0
      ? 'This vault has no task notes yet. Run "annals sync" first.'
      : [...sources.flatMap((source) => describeSource(source, annals.zone)), ending].join("\n\n");
  finish({ text, json: { report: report ?? null, sources, warnings } }, options);
}

function describeSource(swept: SourceSweep, zone: string): string[] {
  return [
    `${oneLine(swept.source)}: ${describeSweep(swept, zone)}`,
    ...swept.observations.map(describeObservation),
    ...idleChecks(swept),
  ];
}

function describeObservation({ topic, text, sample, tasks }: Observation): string {
  const shown = tasks.length > tasksShown + 1 ? tasks.slice(0, tasksShown) : tasks;
  return [
    `${topic}: ${oneLine(text)} Sample: ${count(sample, "task")}.`,
    ...shown.map(({ id, title }) => `${oneLine(id)}  ${clip(oneLine(title), 70)}`),
    ...(shown.length < tasks.length ? [`and ${tasks.length - shown.length} more`] : []),
  ].join("\n  ");
}
