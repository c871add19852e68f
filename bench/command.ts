import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export async function secondsFor(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Runs a built command on `scratch`/vault. It reports its own use of the machine as it exits. */
export async function timed(scratch: string, args: string[], command = "dist/annals.cjs") {
  const [probe, used, vault] = ["probe.cjs", "used", "vault"].map((name) => join(scratch, name));
  mkdirSync(vault, { recursive: true });
  // After every listener for "exit", since the command saves its indexes in one.
  writeFileSync(
    probe,
    `const { emit } = process;
    process.emit = function (event, ...rest) {
      const result = emit.call(this, event, ...rest);
      if (event === "exit")
        require("fs").writeFileSync(${JSON.stringify(used)}, JSON.stringify(process.resourceUsage()));
      return result;
    };`,
  );
  const seconds = await secondsFor(async () => {
    const line = ["--require", probe, command, ...args, "--vault", vault];
    const child = spawn(process.execPath, line, {
      env: { ...process.env, XDG_STATE_HOME: scratch, ROBOCO_AGENT_TOKEN: "" },
      stdio: ["ignore", "ignore", "inherit"],
    });
    const [code] = await once(child, "close");
    if (code !== 0) throw new Error(`"annals ${args[0]}" ended with ${code}.`);
  });
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(used, "utf8"));
  return {
    seconds,
    processorSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: Math.round((usage.maxRSS * 1024) / 1e6),
  };
}

export function timedSync(scratch: string, source: string, command?: string) {
  return timed(scratch, ["sync", "--source", source, "--all"], command);
}
