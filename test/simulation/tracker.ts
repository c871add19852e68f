import type { Task, TaskFacts } from "../../src/tasks/task";
import { FakeTracker, type TaskSketch } from "../support/world";
import { tellingsIn } from "./words";

/** Which task this truly is, by a field that the matcher does not read. */
export const originOf = (facts: Partial<TaskFacts> | undefined) =>
  facts?.createdBy ?? facts?.createdAt;

/** A tracker that knows which of its tasks are one, whatever becomes of their ids. */
export class Tracker extends FakeTracker {
  dating: "exact" | "rough" | "undated" = "exact";
  prefix = "";
  prefixes: string[] = [];
  /** By each word that a description has had, the task that had it. */
  readonly tellers = new Map<string, string>();
  private branch: { tasks: Task[]; prefix: string } | undefined;
  private serial = 0;

  /** Like Beads, Backlog.md or Task Master. */
  style(dating: Tracker["dating"]) {
    this.dating = dating;
    this.hasRoughTimes = dating === "rough";
    this.prefixes = ["a", "b", "c"].map((name) => name + (dating === "undated" ? "/" : "-"));
    this.prefix = this.prefixes[0]!;
  }

  get hasCopies() {
    return [...this.tasks.keys()].some((id) => !id.startsWith(this.prefix));
  }

  /** Ids in the sketch have no prefix. Each task has a title and a description of its own. */
  change(id: string, sketch: TaskSketch) {
    if (!this.prefix) return this.set(id, sketch);
    const was = this.tasks.get(id)?.facts;
    const createdBy = was?.createdBy ?? `origin${++this.serial}`;
    const own: TaskSketch = { ...sketch, createdBy };
    if (sketch.parentId) own.parentId = this.prefix + sketch.parentId.replace(/.*[-/]/, "");
    if (sketch.links)
      own.links = sketch.links.map((link) => ({ ...link, id: this.prefix + link.id }));
    if (!was || sketch.title) own.title = `${sketch.title ?? "Work"} no${++this.serial}x`;
    if (!was || "description" in sketch) {
      own.description = `It is told${++this.serial}q.\n\n${sketch.description ?? ""}`;
      this.tellers.set(tellingsIn(own.description)[0]!, createdBy);
    }
    if (this.dating !== "exact")
      own.createdAt = this.dating === "rough" ? "2026-03-01T00:00:00.000Z" : undefined;
    return this.set(id, own);
  }

  switchBranch() {
    const here = { tasks: [...this.tasks.values()], prefix: this.prefix };
    const there = this.branch ?? here;
    this.branch = here;
    this.prefix = there.prefix;
    this.replace(there.tasks);
  }

  /** After this, no note knows a later state than the tracker does. */
  mergeBranches() {
    for (const id of this.branch ? [...this.tasks.keys()] : []) this.set(id);
  }
}
