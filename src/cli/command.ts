import type { Command } from "commander";

export interface CommandHelp {
  /** The name and arguments, such as `narrate <task>`. */
  usage: string;
  summary: string;
  examples: string[];
}

/** Adds a command with what every command has: a summary, examples and `--json`. */
export function addCommand(parent: Command, help: CommandHelp): Command {
  const examples = help.examples.map((example) => `  ${example}`).join("\n");
  return parent
    .command(help.usage)
    .description(help.summary)
    .option("--json", "print one JSON value")
    .addHelpText("after", `\nExamples:\n${examples}`);
}
