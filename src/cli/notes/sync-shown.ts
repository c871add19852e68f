import { TwinSourceError, UnfamiliarSourceError } from "../../sync/identity/recognize";
import type { Connection } from "../../sync/connection";
import type { SyncReport } from "../../sync/report";
import type { SyncOptions } from "../../sync/source-sync";
import { messageOf } from "../../wording/phrases";
import type { OpenVault } from "../options/open-vault";
import { clearProgress, showProgress } from "../terminal";

/** A source's report, or why there is none. */
export type SourceResult = SyncReport | { source: string; error: string };

/** A sync that shows its progress on a terminal. */
export async function syncShown(
  vault: OpenVault,
  connection: Connection,
  options: SyncOptions,
): Promise<SyncReport> {
  try {
    return await vault.annals.sync(connection, {
      ...options,
      onProgress: ({ phase, done, total }) =>
        showProgress(`${connection.name}: ${phase} ${done} of ${total}`),
    });
  } finally {
    clearProgress();
  }
}

export function explainSyncError(error: unknown): string {
  if (error instanceof TwinSourceError)
    return `${error.message} "annals rename-source" does that, and "--separate" writes the second notes.`;
  const flags = ' Use "--name NAME" for that, or "--same-source" if it is the same one.';
  return messageOf(error) + (error instanceof UnfamiliarSourceError ? flags : "");
}
