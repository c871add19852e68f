import type { Command } from "commander";

/** A command and all below it, each with the words that name it after `annals`. */
export function commandsIn(command: Command, words: string[] = []) {
  const found = [{ command, words }];
  for (const one of command.commands) found.push(...commandsIn(one, [...words, one.name()]));
  return found;
}

/** A help page as it is printed, examples included. */
export function helpOf(command: Command) {
  let text = "";
  command.configureOutput({ writeOut: (part) => void (text += part), getOutHelpWidth: () => 80 });
  command.outputHelp();
  return text;
}

/** The arguments of a line such as `annals search "two words" > file`. */
export function argumentsOf(line: string) {
  const words = [...line.matchAll(/"([^"]*)"|(\S+)/g)];
  const end = words.findIndex(([word]) => word === ">" || word === "|");
  return words.slice(1, end < 0 ? undefined : end).map(([word, quoted]) => quoted ?? word);
}
