import type { PagesReport } from "../history/pages/report";
import type { Model } from "../llm/model";
import type { SweepTrigger } from "../oversight/sweep/schedule";
import { Turns } from "../pacing/turns";
import { notesWritten, type SyncReport } from "../sync/report";
import { listOf, messageOf } from "../wording/phrases";
import { alertsOf } from "./alerts";
import type { Annals } from "./annals";
import { draftsOf } from "./drafts";
import { updatePages } from "./history";
import { refreshReports } from "./report";
import { sweepIfDue, type Swept } from "./sweep";

export type News =
  | { kind: "pages"; report: PagesReport }
  | { kind: "drafts"; paths: string[] }
  | { kind: "failed"; message: string }
  | Swept;

/** What a front end that stays up wants done, and how it tells of it. */
export interface Chores {
  pages: () => boolean;
  /** On the vault's schedule. */
  sweeps: boolean;
  /** Asked only with the device's consent. It may throw why there is no model. */
  drafter?: () => { model: Model; contextTokens?: number };
  /** Holds sweeps and drafts back, as while a stopped sync has left its history half written. */
  mustWait?: () => boolean;
  tell: (news: News) => void;
  signal: AbortSignal;
}

const everyMs = 10 * 60_000;

/** The work that nobody asks for: alerts, pages, reports, scheduled sweeps and automatic drafts. */
export class Upkeep {
  private readonly reports = new Map<string, SyncReport>();
  private readonly drafting = new Turns();
  /** By chore. A failure is told once, not at every try. */
  private readonly failures = new Map<string, string | undefined>();
  private wanted: SweepTrigger | undefined;

  constructor(
    private readonly annals: Annals,
    private readonly chores: Chores,
  ) {
    const alerts = alertsOf(annals);
    alerts.follow();
    alerts.changed.listen((fresh) => {
      if (fresh.length > 0) this.want("alert");
    });
    chores.signal.addEventListener("abort", () => draftsOf(annals).interrupt());
    void this.keepTime();
  }

  /** A source's first report is news, and so is each later one that wrote a note. */
  async synced(report: SyncReport): Promise<void> {
    const { annals, chores } = this;
    const before = this.reports.get(report.source);
    this.reports.set(report.source, report);
    if (before && (before === report || notesWritten(report) === 0)) return;
    this.wanted ??= "schedule";
    await this.keepReports();
    if (!chores.pages() || chores.signal.aborted) return;
    await this.attempt("pages", async () => ({
      kind: "pages",
      report: await updatePages(annals, { signal: chores.signal }),
    }));
  }

  want(trigger: SweepTrigger = "schedule"): void {
    if (this.wanted !== "alert") this.wanted = trigger;
    this.catchUp();
  }

  /** Call it after each sync, and whenever the wait may be over. */
  catchUp(): void {
    const { annals, chores, wanted } = this;
    if (!wanted || chores.mustWait?.() || chores.signal.aborted) return;
    this.wanted = undefined;
    if (chores.sweeps)
      void this.attempt("sweep", async () => {
        const outcome = await sweepIfDue(annals, wanted);
        return outcome.kind === "skipped" ? undefined : outcome;
      });
    void this.drafting.take(() => this.attempt("drafts", () => this.draft()));
  }

  private keepReports(): Promise<void> {
    return this.attempt("reports", async () => {
      const warnings = this.chores.signal.aborted ? [] : await refreshReports(this.annals);
      return warnings.length > 0 ? { kind: "failed", message: listOf(warnings, 2) } : undefined;
    });
  }

  private async draft(): Promise<News | undefined> {
    const { drafter, signal } = this.chores;
    const drafts = draftsOf(this.annals);
    // A sync that is under way may have written a root, and not yet its subtasks.
    if (drafter && drafts.consent) await this.annals.inTurn(() => Promise.resolve());
    const { consent } = drafts;
    if (!drafter || !consent || signal.aborted) return undefined;
    try {
      const { model, contextTokens } = drafter();
      const results = await drafts.draftDue(model, { ...consent, contextTokens });
      const paths = results.flatMap(({ outcome, path }) => (outcome === "drafted" ? path : []));
      const failed = results.filter((result) => result.outcome === "failed").at(-1);
      if (!failed) return { kind: "drafts", paths };
      this.chores.tell({ kind: "drafts", paths });
      throw new Error(failed.message);
    } catch (error) {
      return { kind: "failed", message: `An automatic draft failed. ${messageOf(error)}` };
    }
  }

  private async attempt(chore: string, work: () => Promise<News | undefined>): Promise<void> {
    const news = await work().catch((error: unknown): News => ({
      kind: "failed",
      message: messageOf(error),
    }));
    if (!news || this.chores.signal.aborted) return;
    const failure = news.kind === "failed" ? news.message : undefined;
    if (!failure || failure !== this.failures.get(chore)) this.chores.tell(news);
    this.failures.set(chore, failure);
  }

  private async keepTime(): Promise<void> {
    const { signal } = this.chores;
    while (!signal.aborted) {
      await this.annals.ports.clock.sleep(everyMs, signal);
      this.want();
      if (!this.chores.mustWait?.()) await this.keepReports();
    }
  }
}
