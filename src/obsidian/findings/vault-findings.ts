import { noReviews, type ReviewCatalog } from "../../vault/reviews";
import { findingRows, taskRows, type FindingRow, type TaskRow } from "../../history/query/rows";
import { Turns } from "../../pacing/turns";
import type { TaskNote } from "../../sync/catalog/catalog";
import { messageOf } from "../../wording/phrases";
import { Announcer } from "../announcer";
import { Ledgers } from "./layout/ledgers";

type Need = "tasks" | "reviews";

const settleMs = 300;

/** The vault's tasks and findings, ready to draw. They are kept current only while something shows them. */
export class VaultFindings {
  /** Undefined until the notes have been read. */
  tasks: TaskRow[] | undefined;
  ledgers = new Ledgers([]);
  reviews = noReviews;
  /** Why the vault could not be read. */
  problem: string | undefined;
  private rows: FindingRow[] | undefined;
  private notes: TaskNote[] = [];
  private readonly stale = { tasks: true, reviews: true };
  private readonly watchers = { tasks: 0, reviews: 0 };
  private readonly changed = new Announcer();
  private readonly turns = new Turns();
  private timer: number | undefined;

  constructor(
    private readonly readNotes: () => Promise<TaskNote[]>,
    private readonly catalog: ReviewCatalog,
  ) {}

  get findings(): FindingRow[] {
    return (this.rows ??= findingRows(this.tasks ?? [], this.reviews.findings));
  }

  get hasReadReviews(): boolean {
    return this.reviews !== noReviews;
  }

  /** Gives the function that stops watching. Reviews come with the tasks. */
  watch(need: Need, listener: () => void): () => void {
    const stop = this.changed.listen(listener);
    this.watchers[need]++;
    void this.refresh();
    return () => {
      this.watchers[need]--;
      stop();
    };
  }

  /** A sync's many writes lead to few readings. */
  noteChanged(): void {
    this.stale.tasks = this.stale.reviews = true;
    if (this.watchers.tasks + this.watchers.reviews === 0) return;
    this.timer ??= window.setTimeout(() => {
      void this.refresh().then(() => {
        this.timer = undefined;
        if (this.stale.tasks) this.noteChanged();
      });
    }, settleMs);
  }

  /** Never rejects: see `problem`. */
  refresh(need: Need = this.watchers.reviews > 0 ? "reviews" : "tasks"): Promise<void> {
    return this.turns.take(async () => {
      try {
        if (this.stale.tasks) await this.refreshTasks();
        if (need === "reviews" && this.stale.reviews) await this.refreshReviews();
      } catch (error) {
        this.problem = messageOf(error);
        this.changed.announce();
      }
    });
  }

  private async refreshTasks(): Promise<void> {
    this.stale.tasks = false;
    const notes = await this.readNotes();
    const isSame = ({ path, textHash }: TaskNote, at: number): boolean =>
      this.notes[at]?.path === path && this.notes[at].textHash === textHash;
    const isKnown = this.tasks && !this.problem && notes.length === this.notes.length;
    if (isKnown && notes.every(isSame)) return;
    this.notes = notes;
    this.tasks = taskRows(notes);
    this.ledgers = new Ledgers(this.tasks);
    this.announce();
  }

  private async refreshReviews(): Promise<void> {
    this.stale.reviews = false;
    const reviews = await this.catalog.read(this.notes);
    if (reviews === this.reviews) return;
    this.reviews = reviews;
    this.announce();
  }

  private announce(): void {
    this.rows = this.problem = undefined;
    this.changed.announce();
  }
}
