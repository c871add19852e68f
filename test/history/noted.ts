import type { TaskNote } from "../../src/vault/catalog";
import { Forest } from "../../src/tasks/forest";
import type { TaskFacts } from "../../src/tasks/task";

export type Sketch = Partial<TaskFacts> & { id: string; root?: Partial<TaskNote["root"]> };

/** What the catalog would hold for these tasks. Each is completed unless it says otherwise. */
export function noted(sketches: Sketch[], source = "s"): TaskNote[] {
  const tasks = sketches.map(({ root, ...given }) => {
    const facts: TaskFacts = { title: given.id, status: "done", state: "completed", ...given };
    return { facts, root };
  });
  const forest = new Forest(tasks);
  return tasks.map(({ facts, root }) => ({
    source,
    id: facts.id,
    path: `${source}/${facts.id}.md`,
    textHash: JSON.stringify([facts, root]),
    facts,
    root: forest.isRoot(facts.id)
      ? {
          treeIds: forest.treeOf(facts.id).map((node) => node.facts.id),
          state: "pending",
          text: "",
          notNeeded: false,
          ...root,
        }
      : undefined,
  }));
}
