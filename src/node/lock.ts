import { mkdirSync, readdirSync, unlinkSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { hashOf } from "../values/hash";
import type { AnnalsPorts } from "../vault/ports";
import { quietly } from "./file-errors";
import { newOwnedName, removeIfLeftOver, sweepFolder } from "./owned-files";

const heartbeatMs = 5000;
const longWaitMs = 1000;

interface Waiting {
  signal?: AbortSignal;
  /** Called once, when the wait grows long. */
  onWait?: () => void;
}

/** Lets one of the user's processes sync a vault at a time. `root` is a real path. */
export function vaultLock(
  root: string,
  onWait?: () => void,
): NonNullable<AnnalsPorts["exclusively"]> {
  return (work, signal) => holding(`vault ${root}`, work, { signal, onWait });
}

const queues = new Map<string, Promise<unknown>>();

/** Lets one of the user's processes change a file at a time, each in the order asked. */
export function withFileLock<T>(realPath: string, work: () => Promise<T>): Promise<T> {
  const result = (queues.get(realPath) ?? Promise.resolve()).then(() =>
    holding(`file ${realPath}`, work),
  );
  const ended: Promise<unknown> = result
    .catch(() => undefined)
    .then(() => queues.get(realPath) === ended && queues.delete(realPath));
  queues.set(realPath, ended);
  return result;
}

/**
 * Each taker leaves a claim under a name of its own, and holds the lock if it then sees no other.
 * Nobody ever takes over a name, so two takers cannot both replace a killed holder.
 */
async function holding<T>(
  subject: string,
  work: () => Promise<T>,
  { signal, onWait }: Waiting = {},
): Promise<T> {
  // Most disks outside Linux ignore case and Unicode form.
  const lock = hashOf(subject.normalize("NFC").toLowerCase());
  let waitedMs = 0;
  for (;;) {
    const claim = placeClaim(lock);
    // With nowhere to put a claim, go on: each write still checks the file before it replaces it.
    if (!claim) return work();
    if (!hasRival(claim, lock)) return keeping(join(claim.folder, claim.name), work);
    quietly(() => unlinkSync(join(claim.folder, claim.name)));
    // Two takers may see each other and both step back, so their pauses differ.
    const pauseMs = 1 + Math.random() * Math.min(10 + waitedMs, 100);
    if (waitedMs < longWaitMs && waitedMs + pauseMs >= longWaitMs) onWait?.();
    waitedMs += pauseMs;
    // The global timer, since the plugin runs this too.
    await new Promise((resume) => setTimeout(resume, pauseMs));
    signal?.throwIfAborted();
  }
}

interface Claim {
  folder: string;
  name: string;
}

let isSwept = false;

/**
 * Outside the vault, where no sync tool copies it. The home folder is the one place on which a
 * shell, a Flatpak and an MCP client agree: each has its own TMPDIR and XDG_STATE_HOME.
 */
function placeClaim(lock: string): Claim | undefined {
  const name = newOwnedName(lock);
  const placeIn = (folder: string): Claim => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!isSwept) sweepFolder(folder);
    isSwept = true;
    writeFileSync(join(folder, name), "", { flag: "wx" });
    return { folder, name };
  };
  return (
    quietly(() => placeIn(join(homedir(), ".local", "state", "task-annals", "locks"))) ??
    quietly(() => placeIn(join(tmpdir(), "task-annals-locks")))
  );
}

function hasRival({ folder, name }: Claim, lock: string): boolean {
  return (quietly(() => readdirSync(folder)) ?? []).some(
    (other) => other !== name && other.endsWith(`.${lock}`) && !removeIfLeftOver(folder, other),
  );
}

async function keeping<T>(claim: string, work: () => Promise<T>): Promise<T> {
  // Written afresh, as a claim lapses while the computer sleeps.
  const heartbeat = setInterval(() => quietly(() => writeFileSync(claim, ".")), heartbeatMs);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    quietly(() => unlinkSync(claim));
  }
}
