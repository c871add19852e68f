import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AnnalsPorts } from "../sync/ports";
import { hashOf } from "../tasks/hash";
import { nodeClock } from "./clock";
import { codeOf } from "./file-errors";

const heartbeatMs = 5000;
/** Process ids are given out again, so a lock also lapses when its holder has long been silent. */
const silentAfterMs = 60_000;

export function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/**
 * Lets one process on this device sync a vault at a time. The lock lies outside the vault, where
 * no sync tool copies it, and a killed holder never leaves it stuck.
 */
export function vaultLock(root: string, onWait: () => void): AnnalsPorts["exclusively"] {
  const path = join(tmpdir(), `task-annals-${hashOf(root)}.lock`);
  return async <T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> => {
    for (let attempt = 0; !tryToTake(path); attempt++) {
      if (attempt === 10) onWait();
      await nodeClock.sleep(100, signal);
      signal?.throwIfAborted();
    }
    const heartbeat = setInterval(
      () => quietly(() => utimesSync(path, new Date(), new Date())),
      heartbeatMs,
    );
    try {
      return await work();
    } finally {
      clearInterval(heartbeat);
      quietly(() => rmSync(path));
    }
  };
}

function tryToTake(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    // With nowhere to put a lock, go on: each single write is safe by itself.
    if (codeOf(error) !== "EEXIST") return true;
  }
  try {
    const silentMs = Math.abs(Date.now() - statSync(path).mtimeMs);
    const holder = Number(readFileSync(path, "utf8"));
    const isHeld = holder > 0 ? isRunning(holder) && silentMs < silentAfterMs : silentMs < 1000;
    if (!isHeld) rmSync(path);
    return false;
  } catch (error) {
    // Another user's dead lock cannot be removed.
    return codeOf(error) !== "ENOENT";
  }
}

/** For upkeep of the lock, whose failure the next taker makes up for. */
function quietly(work: () => void): void {
  try {
    work();
  } catch {
    return;
  }
}
