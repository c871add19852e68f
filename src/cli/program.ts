import { Command } from "commander";
import { version } from "../../manifest.json";
import { addAdoptCommand } from "./adopt";
import { addAuditCommands } from "./audit/commands";
import { examplesText } from "./command";
import { addDemoCommand } from "./demo";
import { addDoctorCommand } from "./doctor/command";
import { addExportCommand } from "./export";
import { addForgetCommand } from "./forget";
import { addInstallCommand } from "./install";
import { addMcpCommand } from "./mcp/command";
import { addNarrateCommand } from "./narrate";
import { addPagesCommand } from "./pages";
import { addPendingCommand } from "./pending";
import { addReflectCommand } from "./reflect";
import { addRepairCommand } from "./repair";
import { addReviewCommands } from "./review/commands";
import { addSearchCommand } from "./search";
import { addSweepCommand } from "./sweep";
import { addSyncCommand } from "./sync";
import { warn } from "./terminal";
import { addTriageCommand } from "./triage";
import { addWaiveCommand } from "./waive";

const groups: Record<string, ((program: Command) => void)[]> = {
  "Set up:": [addDemoCommand, addInstallCommand, addDoctorCommand],
  "Keep the notes:": [
    addSyncCommand,
    addPagesCommand,
    addRepairCommand,
    addForgetCommand,
    addAdoptCommand,
  ],
  "Write and read the history:": [
    addPendingCommand,
    addNarrateCommand,
    addSearchCommand,
    addExportCommand,
  ],
  "Oversee the work:": [
    addTriageCommand,
    addSweepCommand,
    addWaiveCommand,
    addReflectCommand,
    addMcpCommand,
  ],
  "Audit code and review plans:": [addAuditCommands, addReviewCommands],
};

const examples = [
  "annals demo",
  "annals install --vault ~/Notes",
  "annals sync --vault ~/Notes --source beads:~/code/shop",
];

const ending = `
A root is a top-level task, and its tree is the root with all its subtasks.
Inside a vault, a command takes the plugin's settings and needs no --vault.
"annals COMMAND --help" explains a command. Each takes --json.
Exit codes: 0 done, 1 a check or some items failed, 2 wrong usage or input.`;

/** Every command with its flags and help. Nothing runs until it parses, and it never exits. */
export function createProgram(): Command {
  const program = new Command("annals")
    .description("Turns finished work into a history that people can read and trust.")
    .version(version, "-V, --version", "print the version")
    .helpOption("-h, --help", "show this help")
    .helpCommand(false)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .showHelpAfterError('Add "--help" to see how it is used.')
    .addHelpText("after", `${ending}\n${examplesText(examples)}`)
    .configureOutput({ outputError: (message) => warn(message.trimEnd()) })
    .exitOverride();
  for (const [heading, commands] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  return program;
}
