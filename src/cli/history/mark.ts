import { Option, type Command } from "commander";
import { describeMarked, mark, withGroups } from "../../app/outcomes";
import { oneLine } from "../../markdown/escape";
import { annalsIdOf } from "../../tasks/identity";
import { rulings, type Ruling } from "../../tasks/outcome";
import type { TaskNote } from "../../vault/catalog";
import { unworkedGroups, type Finished } from "../../vault/finished";
import { clip, count } from "../../wording/phrases";
import { addCommand, choiceOption, taskArgument } from "../command";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish, warn } from "../terminal";

interface Options extends VaultOptions {
  outcome?: Ruling["outcome"];
  note?: string;
  by?: string;
  group?: boolean;
  clear?: boolean;
}

export function addMarkCommand(program: Command): void {
  addCommand(program, {
    usage: "mark <task...>",
    summary: "say whether finished work shipped, was dropped or was a duplicate",
    details:
      "The vault keeps your word. History, trends, pages, exports and reports follow it, whatever the tracker says.",
    arguments: { task: taskArgument },
    examples: [
      'annals mark shop-42 --vault ~/Notes --outcome dropped --note "The customer withdrew it."',
      "annals mark shop-42 --vault ~/Notes --clear",
    ],
  })
    .addOption(vaultOption())
    .addOption(choiceOption("--outcome <outcome>", "what came of it", rulings))
    .option("--note <text>", "why")
    .option("--by <name>", "who says so (default: your name in the plugin)")
    .option("--group", "also each root that was closed along with it, with no sign of work")
    .addOption(new Option("--clear", "take your word back").conflicts(["outcome", "note"]))
    .action(async (references: string[], options: Options) => {
      const { outcome, note, by, group, clear } = options;
      if (!outcome && !clear) throw new Error('Say what came of it, as in "--outcome dropped".');
      const { annals } = await openVault(options);
      const named: TaskNote[] = [];
      for (const reference of references) named.push(await annals.find(reference));
      const marked = await mark(
        annals,
        group ? await withGroups(annals, named) : named,
        outcome && { outcome, note, by },
      );
      marked.warnings.forEach(warn);
      finish({ text: describeMarked(marked), json: marked }, options);
    });
}

/** A line for each of the largest groups, with the command that settles it. */
export function describeUnworked(roots: readonly Finished[]): string[] {
  const groups = unworkedGroups(roots);
  const lines = groups.slice(0, 3).flatMap(([first, ...others]) => {
    if (!first) return [];
    const { source, id, facts } = first.note;
    const who = `"${clip(oneLine(facts.title), 50)}"${others.length > 0 ? ` and ${count(others.length, "other root")} were` : " was"}`;
    const name = oneLine(annalsIdOf(source, id));
    return `${who} closed with no sign of work, which a sync with "--repo" may yet find. To settle that, as shipped or as dropped: annals mark ${/^[\w./-]+$/.test(name) ? name : "TASK"} --group --outcome dropped`;
  });
  return groups.length > 3
    ? [...lines, `${count(groups.length - 3, "smaller group follows", "smaller groups follow")}.`]
    : lines;
}
