import type { Command } from "commander";

export function addReviewCommands(program: Command): Command {
  return program;
}
