import { Turns } from "../pacing/turns";
import { Announcer } from "../values/announcer";
import { messageOf } from "../wording/phrases";
import type { Context } from "./context";
import type { VaultEvent } from "./ports/listing";

/** The latest answer to a question about the vault, renewed while it is watched, so that no view waits. */
export class Live<Answer> {
  /** Undefined until it has been read once. */
  current: Answer | undefined;
  /** Why the last reading failed. */
  problem: string | undefined;
  private readonly changed = new Announcer();
  private readonly turns = new Turns();
  private isStale = true;
  private isDue = false;
  private watchers = 0;
  private tookMs = 0;

  /** `read` gives the same object for as long as the answer is the same. */
  constructor(
    private readonly around: Pick<
      Context,
      "vault" | "settings" | "listeners" | "ports" | "ready" | "signal"
    >,
    private readonly read: () => Promise<Answer>,
    isNews: (event: VaultEvent) => boolean = () => true,
  ) {
    around.vault.changed.listen((event) => isNews(event) && this.touch());
    around.settings.changed.listen(() => this.touch());
  }

  /** Whether changes are known that `current` lacks. */
  get isBehind(): boolean {
    return this.isStale || this.around.listeners.isSyncing;
  }

  /** Tells of each new answer or problem, until the function that it gives is called. */
  watch(listener: () => void): () => void {
    const stop = this.changed.listen(listener);
    this.watchers++;
    if (this.current && this.isWriting()) this.renewSoon();
    else if (this.isStale) void this.renew();
    return () => {
      this.watchers--;
      stop();
    };
  }

  /** Now. A failure goes to `problem`. */
  renew(): Promise<void> {
    const { ready, ports } = this.around;
    this.isStale = false;
    return this.turns.take(async () => {
      await ready;
      const [answer, problem, start] = [this.current, this.problem, ports.clock.now()];
      try {
        [this.current, this.problem] = [await this.read(), undefined];
        if (answer) this.tookMs = ports.clock.now() - start;
      } catch (error) {
        [this.problem, this.isStale] = [messageOf(error), true];
      }
      if (answer !== this.current || problem !== this.problem) this.changed.announce();
    });
  }

  /** For a change that no file shows. */
  touch(): void {
    this.isStale = true;
    this.renewSoon();
  }

  /** A large vault is renewed less often, and never while a sync is writing it. */
  private renewSoon(): void {
    const { ports, signal } = this.around;
    if (this.isDue || !this.isStale || this.watchers === 0) return;
    this.isDue = true;
    void ports.clock.sleep(Math.min(300 + 4 * this.tookMs, 30_000), signal).then(() => {
      this.isDue = false;
      if (signal.aborted) return;
      if (this.isWriting()) this.renewSoon();
      else void this.renew();
    });
  }

  /** A tracker that does not answer holds a sync for minutes, and a teammate's notes arrive meanwhile. */
  private isWriting(): boolean {
    const { sources } = this.around.listeners.status();
    return sources.some(({ progress }) => progress !== "starting" && progress?.phase === "writing");
  }
}
