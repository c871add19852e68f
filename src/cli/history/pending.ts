import type { Command } from "commander";
import { periodForms } from "../../history/period";
import { rootAsJson } from "../../history/root-json";
import { oneLine } from "../../markdown/escape";
import { describeWaiting, pendingRoots, queueOrders, type QueueFilter } from "../../history/queue";
import { annalsIdOf, shortIdOf } from "../../tasks/identity";
import { dayIn } from "../../tasks/time";
import { VaultModel } from "../../vault/model";
import { clip, count } from "../../wording/phrases";
import { addCommand, choiceOption } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish } from "../terminal";
import { describeUnworked } from "./mark";

interface Options extends VaultOptions, QueueFilter {
  dismiss?: boolean;
}

export function addPendingCommand(program: Command): void {
  addCommand(program, {
    usage: "pending",
    summary: "list the finished work that waits for a narrative",
    details:
      "Each line has a top-level task's id, state, day of completion and title, and why it deserves a story. The state is pending (nothing is written), draft (a model's text, not yet accepted) or stale (the work changed afterwards).",
    examples: [
      "annals pending --vault ~/Notes",
      "annals pending --vault ~/Notes --all --type chore --dismiss",
    ],
  })
    .addOption(vaultOption())
    .option("--all", "also small lone tasks")
    .addOption(
      choiceOption(
        "--order <order>",
        "what comes first: the weightiest, as by default, or the oldest",
        queueOrders,
      ),
    )
    .option("--project <name>", "only this project")
    .option("--type <type>", "only this type")
    .option("--priority <priority>", "only this priority")
    .option("--period <period>", `only work completed in ${periodForms}`)
    .option("--release <tag>", "only work first released in this tag")
    .option("--dismiss", "take the pending ones among those off the list; it needs a filter")
    .action(listPending);
}

async function listPending(options: Options): Promise<void> {
  const { project, type, priority, period, release } = options;
  if (options.dismiss && ![project, type, priority, period, release].some(Boolean))
    throw new Error('"--dismiss" needs a filter, such as "--type chore" or "--period 2025".');
  const { annals } = await openVault(options);
  const listed = pendingRoots(await annals.model(), options);
  const dismissed = options.dismiss ? listed.filter(({ root }) => root.state === "pending") : [];
  for (const note of dismissed) await annals.narrate(note, { kind: "not-needed" });
  const model = await annals.model();
  const roots = pendingRoots(model, options);
  const idWidth = roots.reduce((widest, { id }) => Math.max(widest, shortIdOf(id).length), 0);
  const rows = roots.map(({ id, root, facts, reasons }) => {
    const day = facts.completedAt ? dayIn(annals.zone, facts.completedAt) : "";
    return [
      oneLine(shortIdOf(id)).padEnd(idWidth),
      root.state.padEnd(7),
      day.padEnd(10),
      clip(oneLine(facts.title), 80),
      ...(reasons.length > 0 ? [oneLine(`(${reasons.slice(0, 3).join(", ")})`)] : []),
    ].join("  ");
  });
  const text = [
    ...rows,
    ...(options.dismiss ? [`Taken off the queue: ${count(dismissed.length, "root")}.`] : []),
    ...describeUnworked(model.finished),
    describeQueue(model, options),
    ...(roots.length > 0 ? ['"annals narrate" goes through them, one by one.'] : []),
  ].join("\n");
  const json = {
    roots: roots.map(rootAsJson),
    dismissed: options.dismiss && dismissed.map(({ source, id }) => annalsIdOf(source, id)),
  };
  finish({ text, json }, options);
}

export function describeQueue(model: VaultModel, filter: QueueFilter): string {
  if (model.notes.length === 0) return 'This vault has no task notes yet. Run "annals sync" first.';
  return describeWaiting(model, filter, "--all");
}
