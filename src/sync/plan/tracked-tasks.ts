import type { Reading } from "../../sources/source";
import type { Task } from "../../tasks/task";
import { latest } from "../../tasks/time";
import { compareText } from "../../values/order";
import { finishOf } from "./keep-dependencies";

/** A source's latest reading, which can say what the next one changes without reading every task. */
export class TrackedTasks {
  private byId: Map<string, Task> | undefined;
  private projectNames: string[] | undefined;
  /** Empty when nothing has finished. */
  private finish: string | undefined;

  /** `source` stands in as the project of a task with none. */
  constructor(
    public reading: Reading,
    private readonly source: string,
  ) {}

  get(id: string): Task | undefined {
    this.byId ??= new Map(this.reading.tasks.map((task) => [task.facts.id, task]));
    return this.byId.get(id);
  }

  projects(): string[] {
    return (this.projectNames ??= [
      ...new Set(this.reading.tasks.map((task) => this.projectOf(task))),
    ].sort(compareText));
  }

  lastFinish(): string {
    return (this.finish ??= latest(this.reading.tasks.map(({ facts }) => finishOf(facts))) ?? "");
  }

  /** Gives the tasks that are new or changed, and those that left. Undefined when the readings differ in more. */
  moveTo(next: Reading): { changed: Task[]; gone: Task[] } | undefined {
    const changes = next === this.reading ? { changed: [], gone: [] } : this.changedIn(next);
    this.reading = next;
    if (!changes) this.byId = this.projectNames = this.finish = undefined;
    for (const { facts } of changes?.gone ?? []) {
      this.byId?.delete(facts.id);
      if (finishOf(facts) === this.finish) this.finish = undefined;
      const project = this.projectOf({ facts });
      if (!changes?.changed.some((task) => this.projectOf(task) === project))
        this.projectNames = undefined;
    }
    for (const task of changes?.changed ?? []) this.put(task);
    return changes;
  }

  private put(task: Task): void {
    const [earlier, project] = [this.get(task.facts.id), this.projectOf(task)];
    this.byId?.set(task.facts.id, task);
    const keepsProjects = earlier
      ? this.projectOf(earlier) === project
      : this.projectNames?.includes(project);
    if (!keepsProjects) this.projectNames = undefined;

    const finish = finishOf(task.facts) ?? "";
    if (this.finish !== undefined && finish >= this.finish) this.finish = finish;
    else if (earlier && finishOf(earlier.facts) === this.finish) this.finish = undefined;
  }

  private changedIn(next: Reading): { changed: Task[]; gone: Task[] } | undefined {
    const gapsIn = ({ unreadable, incomplete }: Reading): string =>
      JSON.stringify([unreadable, incomplete]);
    if (gapsIn(next) !== gapsIn(this.reading)) return undefined;

    // Sources keep their order and their unchanged objects, so most tasks cost one comparison.
    const [before, now] = [this.reading.tasks, next.tasks];
    const changed: Task[] = [];
    let [place, added] = [0, 0];
    for (const task of now) {
      const earlier = task === before[place] ? task : this.get(task.facts.id);
      if (earlier === undefined) added++;
      else if (earlier === before[place]) place++;
      if (earlier !== task) changed.push(task);
    }
    if (now.length - added === before.length) return { changed, gone: [] };
    const present = new Set(now.map(({ facts }) => facts.id));
    return { changed, gone: before.filter(({ facts }) => !present.has(facts.id)) };
  }

  private projectOf({ facts }: Task): string {
    return facts.project ?? this.source;
  }
}
