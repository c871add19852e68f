import { sourceKinds } from "../sources/kinds";
import type { SourcePorts } from "../sources/source";
import type { SourceSettings } from "../sync/settings";
import { count } from "../wording/phrases";

/** Finished work that the vault's own notes hold, and the source that would read it. */
export interface OwnTasks {
  source: SourceSettings;
  /** Such as "Found 42 finished tasks with subtasks in this vault". */
  headline: string;
}

/** Writes nothing. */
export async function findOwnTasks(ports: SourcePorts, signal?: AbortSignal): Promise<OwnTasks[]> {
  const found: OwnTasks[] = [];
  for (const kind of sourceKinds.filter(({ isInVault }) => isInVault)) {
    const source = { name: kind.id, kind: kind.id, where: "." };
    const { tasks } = await kind.open(source, ports).read({ depth: "full", signal });
    const roots = tasks.filter(({ facts }) => facts.state === "completed" && !facts.parentId);
    const lone = roots.filter(({ facts }) => facts.place?.isLone).length;
    const finished = count(roots.length - lone, "finished task");
    const what = kind.hasLoneBoxes ? `${finished} with subtasks` : `${finished} from TaskNotes`;
    if (roots.length > lone) found.push({ source, headline: `Found ${what} in this vault` });
    else if (lone > 0)
      found.push({
        source: { ...source, lone: true },
        headline: `Found ${count(lone, "ticked box", "ticked boxes")} in this vault`,
      });
  }
  return found;
}
