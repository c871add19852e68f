import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export async function secondsFor(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Syncs `scratch`/vault with the built command, which reports its own peak memory as it exits. */
export async function timedSync(scratch: string, url: string) {
  const [probe, peak] = [join(scratch, "probe.cjs"), join(scratch, "peak")];
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)));`,
  );
  mkdirSync(join(scratch, "vault"), { recursive: true });
  const args = ["sync", "--vault", join(scratch, "vault"), "--source", `roboco:${url}`, "--all"];
  const seconds = await secondsFor(async () => {
    const child = spawn(process.execPath, ["--require", probe, "dist/annals.cjs", ...args], {
      env: { ...process.env, XDG_STATE_HOME: scratch, ROBOCO_AGENT_TOKEN: "" },
      stdio: ["ignore", "ignore", "inherit"],
    });
    const [code] = await once(child, "close");
    if (code !== 0) throw new Error(`The sync ended with ${code}.`);
  });
  return { seconds, megabytes: Math.round((Number(readFileSync(peak, "utf8")) * 1024) / 1e6) };
}
