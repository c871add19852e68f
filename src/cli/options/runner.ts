import { runProgram } from "../../node/run-program";
import { sourceKind } from "../../sources/kinds";
import type { RunProgram } from "../../sources/source";
import type { SourceSettings } from "../../sync/settings";
import type { DeviceMemory } from "../../vault/ports";

/**
 * The means to run a tracker's program, where a flag allows it for that very path on this device,
 * now or before. Settings travel with a shared vault, so they have no say.
 */
export function runnerFor(
  { kind, where }: SourceSettings,
  flag: boolean | undefined,
  memory: DeviceMemory,
): RunProgram | undefined {
  if (!sourceKind(kind).hasProgram) return undefined;
  const key = `runs-in:${kind}:${where}`;
  // The path is the value too, since keys are told apart by a hash that can be made to match.
  if (flag !== undefined) memory.set(key, flag ? key : "");
  return memory.get(key) === key ? runProgram : undefined;
}
