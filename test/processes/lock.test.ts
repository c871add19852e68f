import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { vaultLock } from "../../src/node/lock";
import { scratchFolder } from "../support/command";
import { bundled, deviceEnv, start } from "./process";

async function heldLock() {
  const [script, env, file] = [
    await bundled("lock-taker.ts"),
    deviceEnv(),
    join(scratchFolder(), "n"),
  ];
  writeFileSync(file, "0");
  const holder = start(script, [file], env);
  await once(holder, "message");
  const kill = () => once((holder.kill("SIGKILL"), holder), "exit");
  return { script, env, file, kill, claims: join(env.HOME, ".local/state/task-annals/locks") };
}

describe("a vault's lock", () => {
  it("passes from a killed holder to one of many takers at a time", async () => {
    const { script, env, file, kill, claims } = await heldLock();
    const takers = [1, 2, 3, 4].map(() =>
      start(script, [file, "25"], { ...env, TMPDIR: scratchFolder(), XDG_STATE_HOME: "" }),
    );
    const ended = Promise.all(takers.map((taker) => once(taker, "exit")));
    await Promise.all(takers.map((taker) => once(taker, "message")));
    expect(readFileSync(file, "utf8")).toBe("0");
    await kill();
    await ended;
    expect([readFileSync(file, "utf8"), readdirSync(claims)]).toEqual(["100", []]);
  });

  it("waits for a holder in another sandbox, whose id says nothing, until it falls silent", async () => {
    const { env, file, kill, claims } = await heldLock();
    await kill();
    const [name] = readdirSync(claims) as [string];
    const foreign = join(claims, name.replace(/annals-\w+/, "annals-elsewhere"));
    renameSync(join(claims, name), foreign);
    vi.stubEnv("HOME", env.HOME).stubEnv("USERPROFILE", env.HOME);
    onTestFinished(() => void vi.unstubAllEnvs());

    const take = (signal?: AbortSignal) => vaultLock(file)(async () => "taken", signal);
    await expect(take(AbortSignal.timeout(100))).rejects.toThrow("timeout");
    utimesSync(foreign, 1, 1);
    expect([await take(), readdirSync(claims)]).toEqual(["taken", []]);
  });
});
