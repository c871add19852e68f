import { shortIdOfFinding } from "../notes/render-findings";
import { atOnce, type Steps } from "../pacing/slices";
import { Forest } from "../tasks/forest";
import { isSame } from "../values/equality";
import { compareText } from "../values/order";
import type { TaskNote } from "./catalog";
import { dateOf, isNoted, type Noted, type NotedFinding } from "./noted";
import { finishedRoots, isShipped, type Finished } from "./finished";
import { weekFinder, type Week } from "./weeks";

/** One source's share of the model. */
export class SourceWork {
  /** Copies and damaged notes too. */
  readonly notes: TaskNote[] = [];
  /** By id. Of two notes with one id the first counts: the catalog puts the likely original first. */
  readonly tasks = new Map<string, Noted>();
  private planted: Forest | undefined;

  constructor(readonly name: string) {}

  get forest(): Forest {
    return atOnce(this.plant());
  }

  /** The same, for a caller that lets the interface draw meanwhile. */
  *plant(): Steps<Forest> {
    return (this.planted ??= yield* Forest.of(this.tasks.values()));
  }

  add(note: TaskNote): void {
    this.notes.push(note);
    if (isNoted(note) && !this.tasks.has(note.id)) this.tasks.set(note.id, note);
  }
}

/** The vault's tasks at one moment, which every view and verb asks. Its parts are made on first use. */
export class VaultModel {
  readonly sources = new Map<string, SourceWork>();
  readonly byPath = new Map<string, TaskNote>();
  readonly weekAt: (millis: number) => Week;
  private latestFirst: Noted[] | undefined;
  private roots: Finished[] | undefined;
  private rootsByNote: Map<TaskNote, Finished> | undefined;
  private shippedRoots: Finished[] | undefined;
  private byShortId: Map<string, NotedFinding | undefined> | undefined;

  /** Days, weeks and months begin in `zone`. */
  constructor(
    readonly notes: readonly TaskNote[],
    readonly zone = "UTC",
  ) {
    this.weekAt = weekFinder(zone);
    for (const note of notes) {
      const source = this.sources.get(note.source) ?? new SourceWork(note.source);
      this.sources.set(note.source, source);
      source.add(note);
      if (note.path) this.byPath.set(note.path, note);
    }
  }

  /** Each once, the latest first. */
  get tasks(): Noted[] {
    return (this.latestFirst ??= [...this.sources.values()]
      .flatMap(({ tasks }) => [...tasks.values()])
      .sort(
        (a, b) => compareText(dateOf(b) ?? "", dateOf(a) ?? "") || compareText(a.path, b.path),
      ));
  }

  /** The completed and cancelled roots, newest first, and those without a date last. */
  get finished(): Finished[] {
    return (this.roots ??= finishedRoots([...this.sources.values()], this.zone));
  }

  /** Undefined unless the note is a finished root's. */
  finishedOf(note: TaskNote): Finished | undefined {
    return (this.rootsByNote ??= new Map(this.finished.map((root) => [root.note, root]))).get(note);
  }

  get shipped(): Finished[] {
    return (this.shippedRoots ??= this.finished.filter(isShipped));
  }

  find(source: string, id: string): Noted | undefined {
    return this.sources.get(source)?.tasks.get(id);
  }

  /** By an id such as `F-1a2b3c4d`, when only one has it. */
  finding(shortId: string): NotedFinding | undefined {
    if (!this.byShortId) {
      this.byShortId = new Map();
      for (const note of this.tasks) {
        for (const finding of note.facts.findings ?? []) {
          const key = shortIdOfFinding(finding).toLowerCase();
          this.byShortId.set(key, this.byShortId.has(key) ? undefined : { finding, note });
        }
      }
    }
    return this.byShortId.get(shortId.toLowerCase());
  }

  forestOf(source: string): Forest {
    return this.sources.get(source)?.forest ?? new Forest([]);
  }

  /** The tasks of a root's tree that have a note, itself included. */
  treeOf({ source, root }: TaskNote): Noted[] {
    return root?.treeIds.flatMap((id) => this.find(source, id) ?? []) ?? [];
  }

  weekOf({ completedAt }: Finished): Week | undefined {
    return completedAt === undefined ? undefined : this.weekAt(completedAt);
  }

  /** Whether these would give the same model. */
  isOf(notes: readonly TaskNote[], zone: string): boolean {
    const keys = ["path", "textHash", "left", "forgotten"] as const;
    return (
      zone === this.zone &&
      notes.length === this.notes.length &&
      notes.every(
        (note, at) =>
          keys.every((key) => note[key] === this.notes[at]?.[key]) &&
          isSame(note.ruling, this.notes[at]?.ruling),
      )
    );
  }
}
