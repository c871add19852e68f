import { inertJson, oneLine, withoutControls } from "../markdown/escape";

export const exitCodes = {
  done: 0,
  /** A check failed, or some items failed. */
  failed: 1,
  /** Wrong usage, or input that cannot be read. */
  unusable: 2,
} as const;

export type ExitCode = (typeof exitCodes)[keyof typeof exitCodes];

/** What a command ends with, for people and for programs. */
export interface Result {
  text: string;
  json: unknown;
  exitCode?: ExitCode;
}

/** Prints one JSON value with `--json`, and the text otherwise. */
export function finish(result: Result, options: { json?: boolean }): void {
  if (options.json) process.stdout.write(`${inertJson(JSON.stringify(result.json))}\n`);
  else if (result.text) say(result.text);
  process.exitCode = result.exitCode ?? exitCodes.done;
}

/** Text from a tracker, a file or a model cannot steer the terminal. */
export function say(text: string): void {
  clearProgress();
  process.stdout.write(`${withoutControls(text)}\n`);
}

/** For standard error, which stays free of results. */
export function warn(text: string): void {
  clearProgress();
  process.stderr.write(`${withoutControls(text)}\n`);
}

let progressShownAt: number | undefined;

/** One line that the next output replaces. It shows on a terminal only. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || Date.now() - (progressShownAt ?? 0) < 80) return;
  progressShownAt = Date.now();
  process.stderr.write(`\r\x1b[K${oneLine(text).slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function clearProgress(): void {
  if (progressShownAt !== undefined) process.stderr.write("\r\x1b[K");
  progressShownAt = undefined;
}

/** Fires on the first Ctrl+C or termination, so that work can end cleanly. A second one kills. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    controller.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return controller.signal;
}
