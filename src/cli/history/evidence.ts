import type { Command } from "commander";
import { diffOf } from "../../app/commits";
import { evidenceFor } from "../../app/desk";
import { oneLine } from "../../markdown/escape";
import { bodyOf, filePathsOf, type Evidence } from "../../oversight/evidence/evidence";
import { timeIn } from "../../tasks/time";
import { count, listOf } from "../../wording/phrases";
import { addCommand, taskArgument } from "../command";
import { evidenceReply } from "../mcp/evidence-reply";
import { addOpenWorkOptions, addRepoOption } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";
import { part, treeInBrief } from "./queue-text";

export function addEvidenceCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "evidence <task>",
    summary: "show what happened in a task and its subtasks",
    details:
      "It gives the tree, rework, findings, a timeline and commits, and with --json the tasks' texts too. A task that has no note is looked for at the sources.",
    arguments: { task: taskArgument },
    examples: ["annals evidence shop-42 --vault ~/Notes"],
  }).addOption(vaultOption());
  addRepoOption(addOpenWorkOptions(command))
    .option("--diff <commit>", "show the diff of one of its commits instead")
    .action(async (reference: string, options: VaultOptions & { diff?: string }) => {
      const { annals } = await openVault(options);
      const evidence = await evidenceFor(annals, reference);
      const diff = options.diff === undefined ? undefined : await diffOf(annals, options.diff);
      const json = { ...evidenceReply(evidence), diff };
      finish({ text: diff ?? describeEvidence(evidence), json }, options);
    });
}

function describeEvidence(evidence: Evidence): string {
  const { id, top, narrative, rework, timeline, commits, incomplete, zone } = evidence;
  const events = timeline.filter(({ kind }) => kind !== "committed");
  return [
    oneLine(`${top.title} (${id})`),
    oneLine(top.path) || "It has no note yet.",
    ...treeInBrief(evidence, Infinity),
    ...part("Sent back", rework, ({ task, bounces }) => [
      `${count(bounces, "time")}: ${task.title}`,
    ]),
    ...part(`Timeline (${zone})`, events, ({ at, text, task }) => [
      `${timeIn(zone, at)} ${text}: ${task.title}`,
    ]),
    ...part("Commits", commits, (one) =>
      [
        `${one.commit.hash.slice(0, 8)} ${one.commit.subject}`,
        bodyOf(one),
        listOf(filePathsOf(one), 12),
      ].filter(Boolean),
    ),
    ...part("Notes that are gone or cannot be read", incomplete, (task) => [task]),
    ...(narrative?.text ? ["", `Narrative (${narrative.state}):`, narrative.text] : []),
  ].join("\n");
}
