import { parse } from "yaml";
import { Annals } from "../../src/app/annals";
import { findingNamed } from "../../src/app/desk";
import type { Reading, Source } from "../../src/sources/source";
import type { Connection } from "../../src/sync/connection";
import { defaultSettings, type Settings } from "../../src/sync/settings";
import type { SyncOptions } from "../../src/sync/source-sync";
import { waive, type WaiveRequest } from "../../src/sync/waive";
import type { Task, TaskFacts, TaskText } from "../../src/tasks/task";
import type { AnnalsPorts } from "../../src/vault/ports";
import { MemoryVault } from "./memory-vault";

export type TaskSketch = Partial<TaskFacts> & TaskText;

export const open = { status: "open", state: "open", completedAt: undefined } as const;
export const done = { status: "completed", state: "completed" } as const;
export const waitsFor = (...ids: string[]) => ({
  links: ids.map((id) => ({ kind: "waits-for" as const, id })),
});

export const withNewIds = ({ facts, text }: Task, idOf: (id: string) => string): Task => ({
  facts: {
    ...facts,
    id: idOf(facts.id),
    parentId: facts.parentId && idOf(facts.parentId),
    links: facts.links?.map((link) => ({ ...link, id: idOf(link.id) })),
  },
  text,
});

/** A source whose tasks a test sets. Every change moves the task's `updatedAt`. */
export class FakeTracker implements Source {
  forgetsDependencies = false;
  hasRoughTimes = false;
  readonly tasks = new Map<string, Task>();
  extras: Partial<Reading> = {};
  private minutes = 0;
  private reading: Reading | undefined;

  /** Adds a completed task, or changes one. */
  set(id: string, sketch: TaskSketch = {}) {
    const now = new Date(Date.UTC(2026, 2, 1, 9, this.minutes++)).toISOString();
    const was = this.tasks.get(id);
    const { description, criteria, notes, comments, ...facts } = { ...was?.text, ...sketch };
    const start = was?.facts ?? { id, title: `Task ${id}`, ...done, createdAt: now };
    this.tasks.set(id, {
      facts: { ...start, updatedAt: now, ...facts },
      text: { description, criteria, notes, comments },
    });
    this.reading = undefined;
    return this;
  }

  prune(id: string) {
    this.tasks.delete(id);
    this.reading = undefined;
  }

  /** Gives tasks other ids and changes nothing else, as a renamed prefix or a move does. */
  rename(idOf: (id: string) => string) {
    this.replace([...this.tasks.values()].map((task) => withNewIds(task, idOf)));
    return this;
  }

  /** As a switch to another branch does. */
  replace(tasks: Task[]) {
    this.tasks.clear();
    for (const task of tasks) this.tasks.set(task.facts.id, task);
    this.reading = undefined;
  }

  /** The tracker as it is now, for a device that lags behind. */
  copy() {
    const copy = new FakeTracker();
    for (const [id, task] of this.tasks) copy.tasks.set(id, task);
    return Object.assign(copy, {
      forgetsDependencies: this.forgetsDependencies,
      minutes: this.minutes,
    });
  }

  async check() {
    return "It answers.";
  }

  async read({ depth }: { depth: string }) {
    if (depth === "full") this.reading = undefined;
    return (this.reading ??= {
      tasks: [...this.tasks.values()],
      unreadable: [],
      warnings: [],
      ...this.extras,
    });
  }
}

/** One device: a vault, a tracker, and the real core between them. */
export class World {
  private now = 0;
  annals: Annals;
  connection: Connection;
  readonly settings: Settings = { ...defaultSettings, folder: "Annals" };
  readonly ports: AnnalsPorts;

  constructor(
    readonly tracker = new FakeTracker(),
    readonly vault = new MemoryVault(),
    ports: Partial<AnnalsPorts> = {},
  ) {
    this.ports = {
      vault,
      clock: { now: () => this.now, sleep: async () => {} },
      memory: new Map(),
      ...ports,
    };
    this.annals = this.opened();
    this.connection = {
      name: "shop",
      source: tracker,
      addressKey: "here",
      folder: "Annals",
      selection: {},
    };
  }

  private opened() {
    return new Annals(this.ports, {
      settings: () => this.settings,
      sources: () => [{ name: this.connection.name, open: () => this.connection }],
    });
  }

  /** Forgets all that was in memory, as closing the app does. */
  restart() {
    this.annals = this.opened();
    return this;
  }

  async sync(options: SyncOptions = {}) {
    this.vault.writes.length = 0;
    return this.annals.sync(this.connection, options);
  }

  /** For so long that it cannot tell on which day a task without dates finished. */
  doze() {
    this.now += 3 * 3_600_000;
    return this;
  }

  /** The paths that a sync writes after a restart, when it can rely on nothing but the notes. */
  async writesOfFreshSync() {
    await this.restart().sync();
    return [...this.vault.writes];
  }

  pathsOf(id: string) {
    const line = new RegExp(`^annals_id: ["']?shop/${id.replace(/\W/g, "\\$&")}["']?\\r?$`, "m");
    return [...this.vault.files]
      .filter(([, text]) => line.test(text.slice(0, text.indexOf("<!--"))))
      .map(([path]) => path);
  }

  pathOf(id: string) {
    const [path] = this.pathsOf(id);
    if (path === undefined) throw new Error(`${id} has no note.`);
    return path;
  }

  note(id: string) {
    return this.vault.files.get(this.pathOf(id))!;
  }

  /** The note without our comments: what a reader sees. */
  visible(id: string) {
    return this.note(id).replace(/^<!-- annals:.*-->/gm, "");
  }

  properties(id: string) {
    return parse(this.note(id).split(/^\uFEFF?---\r?$/m)[1]!);
  }

  edit(id: string, change: (text: string) => string) {
    const [path, before] = [this.pathOf(id), this.note(id)];
    const after = change(before);
    if (after === before) throw new Error("The edit changed nothing.");
    this.vault.files.set(path, after);
    return after;
  }

  move(id: string, to: string) {
    const [path, text] = [this.pathOf(id), this.note(id)];
    this.vault.files.delete(path);
    this.vault.files.set(to, text);
  }

  /** In the vault alone, unless the request brings a source's verbs. */
  async waive(id: string, request: WaiveRequest) {
    const found = await findingNamed(this.annals, id);
    return waive(found, request, await this.annals.model(), this.ports);
  }

  async narrate(id: string, text: string, by?: string) {
    return this.annals.narrate(await this.annals.find(id), {
      kind: "write",
      origin: "typed",
      text,
      by,
    });
  }
}

/** A root with two levels of subtasks, a finding, and a dependency outside its tree. */
export async function syncedWorld(ports: Partial<AnnalsPorts> = {}) {
  const world = new World(new FakeTracker(), new MemoryVault(), ports);
  const finding = {
    id: "f1",
    severity: "major",
    status: "addressed",
    round: 1,
    expected: "One charge",
    actual: "Two charges",
  };
  world.tracker
    .set("other", { title: "Pick a gateway", ...open })
    .set("root", {
      title: "Refunds",
      description: "Refund single lines.",
      criteria: "- It adds up",
      ...waitsFor("other"),
    })
    .set("child", { title: "Refund form", parentId: "root", findings: [finding], bounces: 1 })
    .set("leaf", { title: "Form labels", parentId: "child" });
  await world.sync();
  return world;
}
