import type { TaskRow } from "../../../history/query/rows";
import { shortIdOfFinding } from "../../../notes/render-findings";
import type { NotedFinding } from "../../../sync/waive";

/** Finds tasks and their findings among the vault's notes. */
export class Ledgers {
  private readonly byId: Map<string, TaskRow>;
  private byShortId: Map<string, NotedFinding | undefined> | undefined;

  constructor(tasks: readonly TaskRow[]) {
    this.byId = new Map(tasks.map((task) => [`${task.source}/${task.id}`, task]));
  }

  task(source: string, id: string): TaskRow | undefined {
    return this.byId.get(`${source}/${id}`);
  }

  /** By an id such as `F-1a2b3c4d`, when only one has it. */
  finding(shortId: string): NotedFinding | undefined {
    if (!this.byShortId) {
      this.byShortId = new Map();
      for (const note of this.byId.values()) {
        for (const finding of note.facts.findings ?? []) {
          const key = shortIdOfFinding(finding).toLowerCase();
          this.byShortId.set(key, this.byShortId.has(key) ? undefined : { finding, note });
        }
      }
    }
    return this.byShortId.get(shortId.toLowerCase());
  }
}
