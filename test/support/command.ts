import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const builtCommand = resolve(import.meta.dirname, "../../dist/annals.cjs");

/** An empty folder that goes away with the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "annals-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  /** Leaves standard input open, for the test to write to. */
  typing?: boolean;
}

/** Starts the built command, which keeps its device state in a scratch folder. */
export function startAnnals(args: string[], options: RunOptions = {}) {
  // Node would parse these certificates at every start, and no test's server has one.
  const inherited = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(process.execPath, [builtCommand, ...args], {
    cwd: options.cwd,
    env: { ...inherited, XDG_STATE_HOME: scratchFolder(), ...options.env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  if (!options.typing) child.stdin.end(options.input);
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding("utf8").on("data", (chunk) => (output.stderr += chunk));
  const ended = new Promise<number | null>((done) => child.on("close", done));
  return { child, output, ended };
}

export async function annals(args: string[], options: RunOptions = {}) {
  const { output, ended } = startAnnals(args, options);
  const code = await ended;
  return { code, ...output, json: () => JSON.parse(output.stdout) };
}
