import type { Command } from "commander";
import { version } from "../../../manifest.json";
import { oneLine } from "../../markdown/escape";
import { count } from "../../wording/phrases";
import { addCommand } from "../command";
import { sourceOptions, sourcesFromFlags } from "../options/connections";
import { findVault } from "../options/find-vault";
import { addModelOptions } from "../options/model";
import { openVault, vaultOption, type VaultOptions } from "../options/open-vault";
import { exitCodes, finish, showProgress } from "../terminal";
import type { Check } from "./check";
import { checkNotes } from "./notes";
import { checkModel, checkRepository, checkSources, type ReachOptions } from "./reach";
import { checkNode, checkPlugin, checkSettings, checkVault } from "./set-up";

const filesShown = 10;
const indent = " ".repeat(9);

export function addDoctorCommand(program: Command): void {
  const command = addCommand(program, {
    usage: "doctor",
    summary: "say what is wrong with a set-up, and how to mend it",
    details:
      "It looks at Node, the vault, the plugin, the settings, each source, the model, the repository and the notes, and changes nothing. A model is sent one fixed sentence. The exit code is 1 for a problem, and 0 for warnings alone.",
    examples: ["annals doctor --vault ~/Notes", "annals doctor --source beads:~/code/shop"],
  });
  for (const option of [vaultOption(), ...sourceOptions()]) command.addOption(option);
  addModelOptions(command)
    .option("--repo <dir>", "the code that findings cite (default: the plugin's setting)")
    .option("--offline", "send nothing over the network")
    .action(examine);
}

async function examine(options: VaultOptions & ReachOptions): Promise<void> {
  // A wrong flag is wrong usage, and no fault of the set-up.
  sourcesFromFlags(options);
  const root = findVault(options.vault);
  showProgress("Checking…");
  const settings = await checkSettings(root);
  const checks: Check[] = [
    checkNode(process.versions.node),
    { topic: "vault", ...checkVault(root) },
    ...(await checkPlugin(root)),
    { topic: "settings", ...settings },
    ...(settings.status === "problem"
      ? [{ topic: "source", status: "skipped", message: "the settings come first" } as const]
      : await checkSources(options, await openVault({ vault: root }))),
    { topic: "model", ...(await checkModel(options)) },
    { topic: "repository", ...(await checkRepository(options)) },
    ...(await checkNotes(root)),
  ];
  const [problems = 0, warnings = 0] = ["problem", "warning"].map(
    (wanted) => checks.filter(({ status }) => status === wanted).length,
  );
  const tally =
    problems + warnings === 0
      ? "Nothing is wrong."
      : `${count(problems, "problem")}, ${count(warnings, "warning")}.`;
  finish(
    {
      text: [...checks.map(describeCheck), "", tally].join("\n"),
      json: { version, vault: root, problems, warnings, checks },
      exitCode: problems > 0 ? exitCodes.failed : exitCodes.done,
    },
    options,
  );
}

function describeCheck({ topic, name, status, message, remedy, files = [] }: Check): string {
  const subject = name && topic !== "notes" ? `${topic} (${oneLine(name)})` : topic;
  const hidden = files.length - filesShown;
  return [
    `${status.padEnd(indent.length)}${subject}: ${message}`,
    ...files
      .slice(0, filesShown)
      .map(({ path, detail }) => `  ${oneLine(detail ? `${path}: ${detail}` : path)}`),
    ...(hidden > 0 ? [`  and ${hidden} more; "--json" lists them all`] : []),
    ...(remedy ? [remedy] : []),
  ]
    .join("\n")
    .replaceAll("\n", `\n${indent}`);
}
