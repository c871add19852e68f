import { Command } from "commander";
import { version } from "../../manifest.json";
import { addAuditCommands } from "./audit/commands";
import { examplesText } from "./command";
import { addDoctorCommand } from "./doctor/command";
import { addEvidenceCommand } from "./history/evidence";
import { addExportCommand } from "./history/export";
import { addMarkCommand } from "./history/mark";
import { addNarrateCommand } from "./history/narrate";
import { addPendingCommand } from "./history/pending";
import { addReportCommand } from "./history/report";
import { addSearchCommand } from "./history/search";
import { addTraceCommand } from "./history/trace";
import { addWhyCommand } from "./history/why";
import { addMcpCommand } from "./mcp/command";
import { addAdoptCommand } from "./notes/adopt";
import { addForgetCommand } from "./notes/forget";
import { addPagesCommand } from "./notes/pages";
import { addRenameSourceCommand } from "./notes/rename-source";
import { addRepairCommand } from "./notes/repair";
import { addReshapeCommand } from "./notes/reshape";
import { addSyncCommand } from "./notes/sync";
import { addTieCommand } from "./notes/tie";
import { addAlertsCommand } from "./oversight/alerts";
import { addReflectCommand } from "./oversight/reflect";
import { addSweepCommand } from "./oversight/sweep";
import { addTriageCommand } from "./oversight/triage";
import { addWaiveCommand } from "./oversight/waive";
import { addReviewCommands } from "./review/commands";
import { addDemoCommand } from "./set-up/demo";
import { addInstallCommand } from "./set-up/install";
import { warn } from "./terminal";

const groups: Record<string, ((program: Command) => void)[]> = {
  "Set up:": [addDemoCommand, addInstallCommand, addDoctorCommand],
  "Keep the notes:": [
    addSyncCommand,
    addPagesCommand,
    addReshapeCommand,
    addRepairCommand,
    addForgetCommand,
    addTieCommand,
    addRenameSourceCommand,
    addAdoptCommand,
  ],
  "Write and read the history:": [
    addPendingCommand,
    addNarrateCommand,
    addMarkCommand,
    addReportCommand,
    addSearchCommand,
    addEvidenceCommand,
    addTraceCommand,
    addWhyCommand,
    addExportCommand,
  ],
  "Oversee the work:": [
    addAlertsCommand,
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
