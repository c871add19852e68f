import type { Command } from "commander";
import { existsSync, realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { describeWhy, detailsOf, speakerOf, why, type Why } from "../../app/why";
import { oneLine } from "../../markdown/escape";
import { repositoryAround } from "../../node/git";
import { gitAt } from "../../node/open-history";
import { addCommand } from "../command";
import { addRepoOption, type SourceOptions } from "../options/connections";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { finish, warn } from "../terminal";

export function addWhyCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "why <place>",
    summary: "show which work made a file or a line, and why",
    details:
      "A file or a folder is followed through renames, and needs only the notes. A line goes through git's blame.",
    arguments: { place: "a path in the repository, or PATH:LINE" },
    examples: [
      "annals why src/cart.ts --vault ~/Notes",
      "annals why src/cart.ts:42 --vault ~/Notes --repo ~/code/shop",
    ],
  }).addOption(vaultOption());
  addRepoOption(
    command,
    "the git repository (default: the one that you are in, the plugin's setting or the tracker's)",
  ).action(showWhy);
}

async function showWhy(place: string, options: VaultOptions & SourceOptions): Promise<void> {
  const { chosen, otherwise } = options.repository ?? {};
  if (chosen !== undefined) await gitAt(chosen);
  const [, file = "", line = ""] = /^(.*?)((?::\d+){0,2})$/s.exec(place) ?? [];
  const here = chosen === undefined && existsSync(file) && (await repositoryAround("."));
  const repository = { chosen, otherwise: here ? "." : otherwise };
  const { annals } = await openVault({ ...options, repository });
  const isOnDisk = isAbsolute(file) && existsSync(file);
  const answer = await why(annals, isOnDisk ? realpathSync(file) + line : place);
  answer.warnings.forEach(warn);
  finish({ text: whyText(answer, annals.zone), json: answer }, options);
}

export function whyText(answer: Why, zone: string): string {
  const tasks = answer.tasks.map((task) =>
    [task.title, detailsOf(task, zone).join(" · "), task.why && `${speakerOf(task)}: ${task.why}`]
      .flatMap((part) => (part ? oneLine(part) : []))
      .join("\n  "),
  );
  return [describeWhy(answer), ...tasks].join("\n\n");
}
