import type { Command } from "commander";
import { traceFrom, type TracedStep } from "../../app/trace";
import { stageNames } from "../../history/trace/steps";
import { oneLine } from "../../markdown/escape";
import { clip } from "../../wording/phrases";
import { addCommand } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish, showProgress, warn } from "../terminal";

export function addTraceCommand(program: Command): void {
  addCommand(program, {
    usage: "trace <id>",
    summary: "show what led to a piece of work, and what came of it",
    details:
      "It follows links and ids from an audit's question through work packages, tasks and findings to a narrative.",
    arguments: {
      id: "a task's or a finding's id, one such as Q7 or WP02, or a note's path with #Q7",
    },
    examples: [
      "annals trace shop-42 --vault ~/Notes",
      'annals trace "audits/questions.md#Q7" --vault ~/Notes',
    ],
  })
    .addOption(vaultOption())
    .action(showTrace);
}

async function showTrace(reference: string, options: VaultOptions): Promise<void> {
  const traced = await traceFrom((await openVault(options)).annals, reference, {
    onProgress: (done, total) => showProgress(`Reading ${done} of ${total}`),
  });
  const part = (title: string, steps: TracedStep[]): string =>
    [
      title,
      ...(steps.length > 0 ? steps.flatMap(linesOfStep) : ["Nothing that the notes show."]),
    ].join("\n  ");
  const text = [
    linesOfStep(traced.step).join("\n"),
    part("What led to it:", traced.before),
    part("What came of it:", traced.after),
    ...traced.doubts.map(({ mention, candidates }) =>
      part(`Which ${mention} does it mean?`, candidates),
    ),
  ].join("\n\n");
  traced.warnings.forEach(warn);
  finish({ text, json: traced }, options);
}

function linesOfStep({ stage, id, title, detail, why }: TracedStep): string[] {
  const about = [stage === "narrative" ? "" : id, clip(detail, 100), why]
    .filter(Boolean)
    .join(" · ");
  return [oneLine(`${stageNames[stage]}: ${clip(title, 100)}`), `  ${oneLine(about)}`];
}
