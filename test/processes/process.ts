import { fork } from "node:child_process";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../support/command";

/** One user's home, with the other folders that a process writes to inside it. */
export function deviceEnv(home = scratchFolder()) {
  return { HOME: home, USERPROFILE: home, XDG_STATE_HOME: join(home, "state"), TMPDIR: home };
}

/** Bundles a script of this folder, with the host in place of the app's package. */
export async function bundled(script: string) {
  const outfile = join(scratchFolder(), "script.cjs");
  await build({
    entryPoints: [join(import.meta.dirname, script)],
    outfile,
    bundle: true,
    platform: "node",
    logLevel: "error",
    alias: { obsidian: resolve(import.meta.dirname, "../host/app/headless.ts") },
  });
  return outfile;
}

export function start(file: string, args: string[], env: object) {
  const child = fork(file, args, { env: { ...process.env, ...env }, execArgv: [] });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}
