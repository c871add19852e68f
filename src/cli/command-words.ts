import type { Command } from "commander";
import { didYouMean } from "../wording/spelling";

/**
 * Checks the words that name a command, and gives the arguments to parse. Commander suggests
 * nothing beside "help" or "--help", and does not look among subcommands.
 */
export function checkCommandWords(program: Command, typed: readonly string[]): string[] {
  const args = [...typed];
  let wantsHelp = false;
  let command = program;
  for (let place = 0; command.commands.length > 0; place++) {
    if (args[place] === "help") wantsHelp = args.splice(place, 1).length > 0;
    const word = args[place];
    if (word === undefined || word.startsWith("-")) break;
    const next = command.commands.find((one) => one.name() === word);
    if (!next) {
      const parent = [program.name(), ...args.slice(0, place)].join(" ");
      throw new Error(
        `"${word}" is not a command of ${parent}.${suggestion(word, command)}\n"${parent} --help" lists them.`,
      );
    }
    command = next;
  }
  return wantsHelp ? [...args, "--help"] : args;
}

function suggestion(word: string, { commands }: Command): string {
  const names = commands.map((one) => one.name());
  const meant = [
    ...names.filter((name) => word.length > 1 && name.startsWith(word)),
    ...commands.flatMap((group) =>
      group.commands.some((one) => one.name() === word) ? [`${group.name()} ${word}`] : [],
    ),
  ];
  return meant.length > 0
    ? ` Did you mean "${meant.join('" or "')}"?`
    : didYouMean(word, [...names, "help"]);
}
