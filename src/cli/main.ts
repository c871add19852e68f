import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { messageOf } from "../wording/phrases";
import { checkCommandWords } from "./command-words";
import { createProgram } from "./program";
import { exitCodes, finish, warn } from "./terminal";

// Left alone, V8 lets the heap grow to four times what is in use: 380 MB for 10,000 notes.
// Holding it tight costs a tenth of a sync's time, which only a large heap repays.
const largeHeapBytes = 200e6;
setFlagsFromString("--heap-growing-percent=100");
const heapWatch = setInterval(() => {
  if (getHeapStatistics().used_heap_size < largeHeapBytes) return;
  setFlagsFromString("--heap-growing-percent=20");
  clearInterval(heapWatch);
}, 500).unref();

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());

async function run(args: string[]): Promise<void> {
  const program = createProgram();
  await program.parseAsync(checkCommandWords(program, args), { from: "user" });
}

/** A command throws for wrong usage or unreadable input, with a message that names the remedy. */
run(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  if (!(error instanceof CommanderError)) warn(messageOf(error));
  finish(
    { text: "", json: { error: messageOf(error) }, exitCode: exitCodes.unusable },
    { json: process.argv.includes("--json") },
  );
});
