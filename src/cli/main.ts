import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { version } from "../../manifest.json";
import { messageOf } from "../tasks/phrases";
import { addAdoptCommand } from "./adopt";
import { addAuditCommands } from "./audit/commands";
import { addDemoCommand } from "./demo";
import { addExportCommand } from "./export";
import { addMcpCommand } from "./mcp/command";
import { addNarrativeCommands } from "./narratives";
import { addPagesCommand } from "./pages";
import { addReflectCommand } from "./reflect";
import { addReviewCommands } from "./review/commands";
import { addSearchCommand } from "./search";
import { addSweepCommand } from "./sweep";
import { addSyncCommand } from "./sync";
import { exitCodes, finish, warn } from "./terminal";
import { addTriageCommand } from "./triage";
import { addUpkeepCommands } from "./upkeep";
import { addWaiveCommand } from "./waive";

// Left alone, V8 lets the heap grow to four times what is in use: 380 MB for 10,000 notes.
setFlagsFromString("--heap-growing-percent=30");

const program = new Command("annals")
  .description("Turns finished work into a history that people can read and trust.")
  .version(version)
  .showHelpAfterError('Add "--help" to see how it is used.')
  .exitOverride();

addSyncCommand(program);
addNarrativeCommands(program);
addUpkeepCommands(program);
addWaiveCommand(program);
addAdoptCommand(program);
addTriageCommand(program);
addReflectCommand(program);
addSweepCommand(program);
addSearchCommand(program);
addPagesCommand(program);
addExportCommand(program);
addAuditCommands(program);
addReviewCommands(program);
addMcpCommand(program);
addDemoCommand(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

/** A command throws for wrong usage or unreadable input, with a message that names the remedy. */
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (!(error instanceof CommanderError)) warn(messageOf(error));
  finish(
    { text: "", json: { error: messageOf(error) }, exitCode: exitCodes.unusable },
    { json: process.argv.includes("--json") },
  );
});
