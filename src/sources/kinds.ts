import { listOf } from "../tasks/phrases";
import { beadsKind } from "./beads/kind";
import { robocoKind } from "./roboco/kind";
import { sampleKind } from "./sample/kind";
import { SourceError, type SourceKind } from "./source";

export const sourceKinds: readonly SourceKind[] = [robocoKind, beadsKind, sampleKind];

export function sourceKind(id: string): SourceKind {
  const kind = sourceKinds.find((candidate) => candidate.id === id);
  if (kind) return kind;
  const known = listOf(sourceKinds.map((candidate) => candidate.id));
  throw new SourceError(`"${id}" is not a kind of source. The kinds are ${known}.`);
}
