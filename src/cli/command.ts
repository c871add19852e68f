import { InvalidArgumentError, Option, type Command } from "commander";
import { listOf } from "../wording/phrases";
import { didYouMean } from "../wording/spelling";
import { applyDeviceDefaults } from "./options/device-defaults";

export interface CommandHelp {
  /** The name and arguments, such as `narrate <task>`. */
  usage: string;
  /** For the list of commands, where it should fit on one line. */
  summary: string;
  /** Sentences that follow the summary on the command's own page. */
  details?: string;
  /** What each argument is, by its name. */
  arguments?: Record<string, string>;
  examples: string[];
  /** For a command that acts for someone other than the person at this device. */
  ignoresDevice?: true;
}

export const taskArgument =
  "a task's id, with or without its source, a unique start of it, or its note's path in the vault";

/** Adds a command with what every command has: a summary, examples and `--json`. */
export function addCommand(parent: Command, help: CommandHelp): Command {
  const command = addGroup(parent, help).option("--json", "print the result as one JSON value");
  command.showHelpAfterError(
    `For example: ${help.examples[0] ?? ""}\nAdd "--help" to see how it is used.`,
  );
  for (const argument of command.registeredArguments)
    argument.description = help.arguments?.[argument.name()] ?? "";
  return help.ignoresDevice ? command : command.hook("preAction", applyDeviceDefaults);
}

/** Adds a command that only holds others. */
export function addGroup(parent: Command, help: CommandHelp): Command {
  const { usage, summary, details, examples } = help;
  const sentence = `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`;
  return parent
    .command(usage)
    .helpCommand(false)
    .summary(summary)
    .description(details ? `${sentence} ${details}` : sentence)
    .addHelpText("after", examplesText(examples));
}

export function examplesText(examples: readonly string[]): string {
  return ["\nExamples:", ...examples].join("\n  ");
}

/** A flag that takes one of a few words. */
export function choiceOption(flags: string, about: string, choices: readonly string[]): Option {
  return new Option(flags, about).choices(choices).argParser((typed) => {
    if (choices.includes(typed)) return typed;
    throw new InvalidArgumentError(
      `The choices are ${listOf(choices)}.${didYouMean(typed, choices)}`,
    );
  });
}

/** A parser for a flag that takes a whole number. */
export function atLeast(least: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

/** Makes flags of which only one may be given. */
export function exclusiveAmong(names: readonly string[]): (flags: string, about: string) => Option {
  return (flags, about) => {
    const option = new Option(flags, about);
    return option.conflicts(names.filter((other) => other !== option.attributeName()));
  };
}
