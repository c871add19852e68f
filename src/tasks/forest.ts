import { atOnce, stepThrough, type Steps } from "../pacing/slices";
import { addTo, removeFrom } from "../values/groups";
import { compareText } from "../values/order";
import { findCycles } from "./cycles";
import { formerKeysOf } from "./identity";
import { compareTasks } from "./order";
import type { LinkKind, Task, TaskFacts } from "./task";

/** A link as seen from one of its ends. */
export type RelationKind = LinkKind | "led-to" | "replaces";

export interface Relation {
  kind: RelationKind;
  id: string;
}

export interface TreeNode {
  facts: TaskFacts;
  /** 0 for the task that the walk began at. */
  depth: number;
}

const reverseOf: Record<LinkKind, RelationKind> = {
  "waits-for": "blocks",
  blocks: "waits-for",
  "discovered-from": "led-to",
  "replaced-by": "replaces",
  related: "related",
};

/**
 * All tasks of one source, as trees. A task whose parent is missing is a root, and a parent
 * cycle is cut above its lowest id, so every walk ends.
 */
export class Forest {
  readonly parentCycles: string[][] = [];
  private readonly tasks = new Map<string, Task>();
  private readonly cutLoose = new Set<string>();
  /** By the id that they name as their parent, which may be missing. */
  private readonly children = new Map<string, TaskFacts[]>();
  private readonly incoming = new Map<string, Relation[]>();
  private readonly heirs = new Map<string, string>();

  constructor(tasks: Iterable<Task>) {
    atOnce(this.plant(tasks));
  }

  /** The same as the constructor, for a forest that may be large. */
  static *of(tasks: Iterable<Task>): Steps<Forest> {
    const forest = new Forest([]);
    yield* forest.plant(tasks);
    return forest;
  }

  /** Adds or replaces one task. The change must neither make nor touch a parent cycle. */
  put(task: Task): void {
    const { facts } = task;
    const earlier = this.facts(facts.id);
    if (earlier) this.detach(earlier);
    this.tasks.set(facts.id, task);
    this.attach(facts);
    if (facts.parentId !== undefined) this.children.get(facts.parentId)?.sort(compareTasks);
  }

  /** Of a task that no other names. */
  remove(id: string): void {
    const facts = this.facts(id);
    if (facts) this.detach(facts);
    this.tasks.delete(id);
  }

  get size(): number {
    return this.tasks.size;
  }

  all(): IterableIterator<Task> {
    return this.tasks.values();
  }

  get(id: string): Task | undefined {
    return this.tasks.get(id);
  }

  facts(id: string): TaskFacts | undefined {
    return this.tasks.get(id)?.facts;
  }

  /** The id of the task that has this one, or had it. */
  currentId(id: string): string {
    return this.tasks.has(id) ? id : (this.heirs.get(id) ?? id);
  }

  parentOf(id: string): TaskFacts | undefined {
    const parentId = this.facts(id)?.parentId;
    return parentId === undefined || this.cutLoose.has(id) ? undefined : this.facts(parentId);
  }

  childrenOf(id: string): readonly TaskFacts[] {
    return (this.tasks.has(id) && this.children.get(id)) || [];
  }

  isRoot(id: string): boolean {
    return this.parentOf(id) === undefined;
  }

  rootOf(id: string): string {
    let top = id;
    for (let parent = this.parentOf(top); parent; parent = this.parentOf(top)) top = parent.id;
    return top;
  }

  /** The task and all below it, in reading order. */
  treeOf(id: string): TreeNode[] {
    const top = this.facts(id);
    const nodes: TreeNode[] = [];
    const waiting = top ? [{ facts: top, depth: 0 }] : [];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      nodes.push(node);
      for (const facts of [...this.childrenOf(node.facts.id)].reverse()) {
        waiting.push({ facts, depth: node.depth + 1 });
      }
    }
    return nodes;
  }

  /** Links in both directions, each once, in a fixed order. The other end may be missing. */
  relationsOf(id: string): Relation[] {
    const relations = [...(this.facts(id)?.links ?? []), ...(this.incoming.get(id) ?? [])];
    const distinct = new Map(relations.map(({ kind, id }) => [`${kind} ${id}`, { kind, id }]));
    return [...distinct].sort(([a], [b]) => compareText(a, b)).map(([, relation]) => relation);
  }

  private *plant(tasks: Iterable<Task>): Steps<void> {
    yield* stepThrough(tasks, (task) => this.tasks.set(task.facts.id, task));
    const cycles = yield* findCycles(this.tasks.keys(), (id) => {
      const parentId = this.facts(id)?.parentId;
      return parentId === undefined ? [] : [parentId];
    });
    for (const cycle of cycles) {
      this.parentCycles.push(cycle.sort(compareText));
      this.cutLoose.add(cycle[0] ?? "");
    }
    yield* stepThrough(this.tasks.values(), ({ facts }) => this.attach(facts));
    yield* stepThrough(this.children.values(), (siblings) => siblings.sort(compareTasks));
  }

  private attach(facts: TaskFacts): void {
    const { id, parentId, links = [] } = facts;
    if (parentId !== undefined && !this.cutLoose.has(id)) addTo(this.children, parentId, facts);
    for (const former of formerKeysOf(facts)) this.heirs.set(former, id);
    for (const link of links) addTo(this.incoming, link.id, { kind: reverseOf[link.kind], id });
  }

  private detach({ id, parentId, links = [] }: TaskFacts): void {
    if (parentId !== undefined) removeFrom(this.children, parentId, (child) => child.id === id);
    for (const link of links) removeFrom(this.incoming, link.id, (other) => other.id === id);
  }
}
