import type { Command } from "commander";
import { openGitReads } from "../../node/git-reads";
import { addCommand } from "../command";
import { addRepoOption, sourceOptions, type SourceOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { warn } from "../terminal";

interface Options extends VaultOptions, SourceOptions {
  repo?: string;
  by?: string;
  withReflections?: boolean;
}

export function addMcpCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "mcp",
    summary: "serve the vault to an AI agent, over the Model Context Protocol",
    details:
      "Name this command in your MCP client, which starts it and talks to it on standard input and output. The agent can search, triage, write narratives and waive findings.",
    ignoresDevice: true,
    examples: [
      "annals mcp --vault ~/Notes",
      "annals mcp --vault ~/Notes --source roboco:http://127.0.0.1:8000 --repo ~/code/shop",
    ],
  });
  for (const option of [vaultOption(), ...sourceOptions()]) command.addOption(option);
  addRepoOption(command, "a git repository that the agent may read")
    .option("--by <name>", "the author of what the agent writes (default: the client's name)")
    .option("--with-reflections", "let the agent's searches find private reflections")
    .action(async (options: Options) => {
      const { annals } = await openVault(options);
      // A source that cannot be opened is for the user to hear of, not the agent.
      for (const { open } of annals.setup.sources()) open();
      const git = options.repo === undefined ? undefined : await openGitReads(options.repo);
      // The SDK takes long to load, and no other command needs it.
      const { serveOnStdio } = await import("./server");
      await serveOnStdio({
        annals,
        git,
        by: options.by,
        withReflections: options.withReflections,
      });
      if (process.stdin.isTTY)
        warn("Waiting for an MCP client on standard input. Ctrl+C stops it.");
    });
}
