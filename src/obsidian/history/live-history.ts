import { TFolder, type App, type Plugin, type TAbstractFile } from "obsidian";
import { Snapshot } from "../../history/snapshot";
import type { Clock } from "../../pacing/clock";
import { Turns } from "../../pacing/turns";
import type { Annals } from "../../app/annals";
import { messageOf } from "../../wording/phrases";
import { Announcer } from "../announcer";
import { mayBeOurs } from "../ports/metadata";
import type { Listeners } from "../sync/listeners";
import type { SourceStatus } from "../sync/status";

interface Surroundings {
  app: App;
  annals: Annals;
  listeners: Listeners;
  clock: Clock;
  signal: AbortSignal;
}

/** The latest snapshot of the notes, renewed in the background so that no view waits for the vault. */
export class LiveHistory {
  /** Undefined until the notes have been read once. */
  current: Snapshot | undefined;
  /** Why the last reading failed. */
  problem: string | undefined;
  /** After a change of either. */
  readonly changed = new Announcer();
  private readonly turns = new Turns();
  private isStale = true;
  private isDue = false;
  private watchers = 0;
  private tookMs = 0;

  constructor(private readonly around: Surroundings) {}

  /** Call it once the layout is ready. */
  start(registry: Pick<Plugin, "registerEvent">): void {
    const { vault, metadataCache } = this.around.app;
    const gone = (file: TAbstractFile, path = file.path): void => {
      if (file instanceof TFolder || this.current?.byPath.has(path) !== false) this.touch();
    };
    registry.registerEvent(vault.on("delete", gone));
    registry.registerEvent(vault.on("rename", gone));
    registry.registerEvent(
      metadataCache.on("changed", ({ path }, _text, cache) => {
        const known = this.current?.byPath.get(path);
        // Typing in a finished root's note is news to nobody but an open view.
        const isSettled = known?.root !== undefined && known.facts?.state === "completed";
        if (isSettled && this.watchers === 0) this.isStale = true;
        else if (known !== undefined || mayBeOurs(cache)) this.touch();
      }),
    );
    this.around.listeners.changed.listen(() => {
      // An empty view says what the sync is doing.
      if (this.current?.entries.length === 0) this.changed.announce();
    });
    this.renew();
  }

  /** For a view: keeps the snapshot up with every change, until the function that it gives is called. */
  watch(listener: () => void): () => void {
    const stop = this.changed.listen(listener);
    this.watchers++;
    if (this.current) this.renewSoon();
    return () => {
      this.watchers--;
      stop();
    };
  }

  /** Says that notes have changed. */
  touch(): void {
    this.isStale = true;
    this.renewSoon();
  }

  /** With every change that the app has told of. `reread` also finds those that it has not, yet. */
  fresh({ reread = false } = {}): Promise<Snapshot> {
    const { annals, clock } = this.around;
    return this.turns.take(async () => {
      if (this.current && !this.isStale && !reread) return this.current;
      this.isStale = false;
      const start = clock.now();
      try {
        const notes = await annals.notes();
        if (this.current?.entries.length && this.current.isOf(notes) && !this.problem) {
          return this.current;
        }
        const isFirst = !this.current;
        this.current = await Snapshot.of(notes, "system", clock);
        this.problem = undefined;
        if (!isFirst) this.tookMs = clock.now() - start;
      } catch (error) {
        this.isStale = true;
        const isNews = this.problem !== messageOf(error);
        this.problem = messageOf(error);
        if (isNews) this.changed.announce();
        throw error;
      }
      this.changed.announce();
      return this.current;
    });
  }

  /** Now, and a failure goes to `problem`. */
  renew(): void {
    this.fresh().catch(() => undefined);
  }

  /** Whether changes are known that `current` lacks. */
  get isBehind(): boolean {
    return this.isStale || this.around.listeners.isSyncing;
  }

  /** A large vault is renewed less often, and never while a sync is writing it. */
  private renewSoon(): void {
    const { clock, signal, listeners } = this.around;
    if (this.isDue || !this.isStale) return;
    this.isDue = true;
    void clock.sleep(Math.min(300 + 4 * this.tookMs, 30_000), signal).then(() => {
      this.isDue = false;
      if (signal.aborted) return;
      if (listeners.status().sources.some(isWriting)) this.renewSoon();
      else this.renew();
    });
  }
}

/** A tracker that does not answer holds a sync for minutes, and a teammate's notes arrive meanwhile. */
function isWriting({ progress }: SourceStatus): boolean {
  return progress !== "starting" && progress?.phase === "writing";
}
