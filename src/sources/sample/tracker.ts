import { latest, millisOf } from "../../tasks/time";
import { groupBy } from "../../values/groups";
import { compareText } from "../../values/order";
import { stateOf } from "../roboco/wire";
import {
  idFor,
  newTask,
  timeAt,
  type SampleData,
  type SampleDesk,
  type SampleFinding,
  type SampleTask,
} from "./data";

const stepMs = 47 * 60_000;

/** RoboCo's data in memory, with the changes that its agents make. Its clock moves only with them. */
export class SampleTracker {
  readonly tasks: Map<string, SampleTask>;
  readonly findings: SampleFinding[];
  readonly projects: SampleData["projects"];
  readonly agents: SampleData["agents"];
  readonly desk: SampleDesk;
  private readonly endings: Map<string, Partial<SampleTask>>;
  private children: Map<string | null, SampleTask[]> | undefined;
  private now: number;

  /** It takes the data over, and changes it. */
  constructor(data: SampleData) {
    this.tasks = new Map(data.tasks.map((task) => [task.id, task]));
    ({ findings: this.findings, projects: this.projects, agents: this.agents } = data);
    this.desk = data.desk ?? { notifications: [], playbooks: [], threads: [], journal: [] };
    this.endings = new Map(Object.entries(data.endings ?? {}));
    const times = data.tasks.map((task) => task.updated_at ?? task.created_at);
    this.now = millisOf(latest(times) ?? "2026-01-05T09:00:00Z");
  }

  /** By id or by title. */
  task(reference: string): SampleTask {
    const task =
      this.tasks.get(reference) ??
      [...this.tasks.values()].find(({ title }) => title === reference);
    if (!task) throw new Error(`The sample has no task "${reference}".`);
    return task;
  }

  /** Oldest first. Null gives the roots. */
  childrenOf(id: string | null): SampleTask[] {
    this.children ??= groupBy(
      [...this.tasks.values()].sort(oldestFirst),
      (task) => task.parent_task_id,
    );
    return this.children.get(id) ?? [];
  }

  /** Level by level. On a parent cycle it holds the task itself. */
  descendantsOf(id: string): SampleTask[] {
    const found = new Set<SampleTask>();
    for (let level = this.childrenOf(id); level.length > 0;) {
      for (const task of level) found.add(task);
      const next = level.flatMap((task) => this.childrenOf(task.id));
      level = next.filter((task) => !found.has(task)).sort(oldestFirst);
    }
    return [...found];
  }

  add(fields: Partial<SampleTask> = {}): SampleTask {
    const time = this.tick();
    const task = newTask({ id: idFor(time), created_at: time, ...fields });
    this.tasks.set(task.id, task);
    this.children = undefined;
    return task;
  }

  update(reference: string, fields: Partial<SampleTask>): SampleTask {
    this.children = undefined;
    return Object.assign(this.task(reference), { updated_at: this.tick() }, fields);
  }

  complete(reference: string): void {
    const { id } = this.task(reference);
    const task = this.update(id, { ...this.endings.get(id), status: "completed" });
    task.completed_at = task.updated_at;
    this.dropDependenciesOn(id);
  }

  /** `completed_at` stays set. */
  reopen(reference: string): void {
    this.update(reference, { status: "in_progress" });
  }

  /** Sends a task back with one open finding. Like a rejection by the CEO, it raises no alert. */
  bounce(reference: string, finding: Partial<SampleFinding> = {}): SampleFinding {
    const round = this.task(reference).revision_count + 1;
    const task = this.update(reference, { status: "needs_revision", revision_count: round });
    const created_at = this.tick();
    const raised = { id: idFor(created_at), task_id: task.id, round, created_at };
    const added = { ...raised, origin: "qa", severity: "major", status: "open", ...finding };
    this.findings.push(added);
    return added;
  }

  cancel(reference: string): void {
    this.dropDependenciesOn(this.update(reference, { status: "cancelled" }).id);
  }

  retitle(reference: string, title: string): void {
    this.update(reference, { title });
  }

  move(reference: string, parent: string | null): void {
    this.update(reference, { parent_task_id: parent && this.task(parent).id });
  }

  /** Takes the whole subtree. */
  delete(reference: string): void {
    const top = this.task(reference);
    for (const { id } of [top, ...this.descendantsOf(top.id)]) {
      this.tasks.delete(id);
      this.dropDependenciesOn(id);
    }
    this.children = undefined;
  }

  /** The finding's task does not change. */
  verifyFinding(id: string, status: "verified" | "waived" = "verified"): void {
    const finding = this.findings.find((candidate) => candidate.id === id);
    if (!finding) throw new Error(`The sample has no finding "${id}".`);
    Object.assign(finding, { status, updated_at: this.tick() });
  }

  renameProject(name: string, newName: string): void {
    const project = this.projects.find((candidate) => candidate.name === name);
    if (!project) throw new Error(`The sample has no project "${name}".`);
    project.name = newName;
  }

  /** The oldest unfinished root. */
  nextRoot(): SampleTask | undefined {
    return this.childrenOf(null).find(isUnfinished);
  }

  /** Completes the next root with all below it, and gives it. */
  completeNextRoot(): SampleTask | undefined {
    const root = this.nextRoot();
    if (root) this.completeTree(root);
    return root;
  }

  private completeTree(task: SampleTask): void {
    for (const child of this.childrenOf(task.id)) this.completeTree(child);
    if (!isUnfinished(task)) return;
    for (const { id, task_id, status } of this.findings) {
      if (task_id === task.id && ["open", "addressed"].includes(status)) this.verifyFinding(id);
    }
    this.complete(task.id);
  }

  /** The dependents' `updated_at` stays, which is the harder case for a reader. */
  private dropDependenciesOn(id: string): void {
    for (const task of this.tasks.values()) {
      if (task.dependency_ids.includes(id))
        task.dependency_ids = task.dependency_ids.filter((target) => target !== id);
    }
  }

  /** Moves the clock on, and gives the time. */
  tick(): string {
    return timeAt((this.now += stepMs));
  }
}

export function oldestFirst(a: { created_at: string }, b: { created_at: string }): number {
  return compareText(a.created_at, b.created_at);
}

function isUnfinished(task: SampleTask): boolean {
  return stateOf(task.status) === "open";
}
