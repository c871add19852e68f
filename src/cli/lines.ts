import { createInterface } from "node:readline";

/**
 * Hands each typed or piped line to `take`, until that answers "quit", the input ends, or Ctrl+C
 * fires the signal. Whole lines work alike for a keyboard, a screen reader and a pipe.
 */
export async function readLines(
  take: (line: string, signal: AbortSignal) => Promise<"quit" | undefined>,
): Promise<void> {
  const { isTTY } = process.stdin;
  const stopped = new AbortController();
  const lines = createInterface({
    input: process.stdin,
    output: isTTY ? process.stderr : undefined,
  });
  lines.on("SIGINT", () => {
    stopped.abort();
    lines.close();
  });
  try {
    if (isTTY) lines.prompt();
    for await (const line of lines) {
      if ((await take(line, stopped.signal)) === "quit" || stopped.signal.aborted) break;
      if (isTTY) lines.prompt();
    }
  } finally {
    lines.close();
  }
}
