import type { Reading } from "../sources/source";
import { quickHashOf, RunningHash } from "../values/hash";
import type { Catalog } from "../vault/catalog";
import type { DeviceMemory } from "../vault/ports";
import type { Connection } from "./connection";
import { atRest } from "./plan-report";
import type { Plan } from "./plan/plan";
import { notesWritten, type SyncReport } from "./report";

/**
 * Keeps a sync's report for the next process, sealed with all that it depended on. While the
 * program, the settings, the source and the notes stay the same, a sync has nothing else to say.
 */
export class Rest {
  private readonly key: string;
  private readonly inputs: string;

  constructor(
    { name, addressKey, folder, selection }: Connection,
    private readonly catalog: Catalog,
    private readonly memory: DeviceMemory,
    otherInputs: unknown[],
  ) {
    this.key = `rest:${name}`;
    this.inputs = JSON.stringify([name, addressKey, folder, selection, otherInputs]);
  }

  report(): SyncReport | undefined {
    const kept = this.memory.get(this.key);
    const json = kept?.slice(kept.indexOf(" ") + 1);
    return json && kept === this.sealed(json) ? (JSON.parse(json) as SyncReport) : undefined;
  }

  /** For a sync that ended with no failure. */
  keep(report: SyncReport, plan: Plan): void {
    const { absent, newerInVault, identities } = plan;
    // Only a further sync can tell how these are counted once their notes are written.
    const hasOddities = absent.size + newerInVault.size > 0;
    if (identities.news.length > 0 || (hasOddities && notesWritten(report) > 0)) return;
    const sealed = this.sealed(JSON.stringify(atRest(report, plan)));
    if (sealed) this.memory.set(this.key, sealed);
  }

  private sealed(json: string): string | undefined {
    const notes = this.catalog.digest();
    return notes && `${quickHashOf(this.inputs + notes + json)} ${json}`;
  }
}

export function digestOf({ tasks, ...rest }: Reading): string {
  const hash = new RunningHash();
  for (const part of [rest, ...tasks]) hash.add(quickHashOf(JSON.stringify(part)));
  return hash.result();
}
