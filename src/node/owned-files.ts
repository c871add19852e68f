import { readdirSync, readlinkSync, statSync, unlinkSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { hashOf } from "../values/hash";
import { codeOf, quietly } from "./file-errors";

/** Process ids are given out again, so a file also lapses when its owner has long left it alone. */
const silentAfterMs = 60_000;
const ownedName = /^\.annals-(\w+)-(\d+)-\w+-\d+\.\w+$/;

let idSpace: string | undefined;
const run = hashOf(`${Date.now()} ${Math.random()}`);
let names = 0;

/** A sandbox or a container numbers its processes by itself, so an id means nothing outside it. */
function ownIdSpace(): string {
  return (idSpace ??= hashOf(
    `${hostname()} ${quietly(() => readlinkSync("/proc/self/ns/pid")) ?? ""}`,
  ));
}

/** For a short-lived hidden file. The name says which process owns it, and is never given twice. */
export function newOwnedName(extension: string): string {
  return `.annals-${ownIdSpace()}-${process.pid}-${run}-${names++}.${extension}`;
}

/** Removes the file if one of our processes left it behind, and gives whether that was so. */
export function removeIfLeftOver(folder: string, name: string): boolean {
  const [, space, processId] = ownedName.exec(name) ?? [];
  if (!space) return false;
  const path = join(folder, name);
  const touchedAt = quietly(() => statSync(path).mtimeMs) ?? 0;
  const hasEnded = space === ownIdSpace() && !isRunning(Number(processId));
  if (!hasEnded && Math.abs(Date.now() - touchedAt) < silentAfterMs) return false;
  quietly(() => unlinkSync(path));
  return true;
}

export function sweepFolder(folder: string): void {
  for (const name of quietly(() => readdirSync(folder)) ?? []) removeIfLeftOver(folder, name);
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
