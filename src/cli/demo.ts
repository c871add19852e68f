import type { Command } from "commander";

export function addDemoCommand(program: Command): Command {
  return program;
}
