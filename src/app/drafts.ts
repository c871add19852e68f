import * as z from "zod/mini";
import { ModelError, type Model } from "../llm/model";
import { changeNarrative } from "../notes/narrate";
import { wholeTextOf } from "../oversight/drafts/brief";
import { composeDraft, type Composed, type ComposeOptions } from "../oversight/drafts/compose";
import { Turns } from "../pacing/turns";
import { pendingRoots } from "../history/queue";
import { recall } from "../sync/recall";
import { annalsIdOf } from "../tasks/identity";
import { instantAt } from "../tasks/time";
import { hashOf } from "../values/hash";
import { oncePer } from "../values/once";
import type { TaskNote } from "../vault/catalog";
import { VaultModel } from "../vault/model";
import type { RootNote } from "../vault/noted";
import { messageOf } from "../wording/phrases";
import type { Annals, TaskName } from "./annals";
import { evidenceOf } from "./commits";

export interface DueOptions {
  /** An instant. Roots that were completed before it are left alone. */
  since?: string;
  /** The `annals_id` of each earlier root that is wanted all the same. */
  also?: readonly string[];
  /** Also roots with neither subtasks nor findings. */
  all?: boolean;
}

export type DraftResult = { id: string; path: string } & (
  (Composed & { outcome: "drafted" | "unchanged" }) | { outcome: "failed"; message: string }
);

/** Set before a model is asked. The reply stays in it until the note has it. */
const receiptSchema = z.object({
  unsaved: z.optional(
    z.object({
      basis: z.string(),
      text: z.string(),
      model: z.string(),
      remarks: z.array(z.string()),
    }),
  ),
});

/** Older roots are named one by one, so a history that is synced later is never paid for unasked. */
const consentSchema = z.object({ since: z.string(), also: z.array(z.string()) });
const consentKey = "automatic-drafts";

/** Writes model drafts into notes, and never pays twice for one. */
class Drafts {
  /** By root, so that a draft that hangs holds up no other. */
  private readonly turns = new Map<string, Turns>();
  private automatic = new AbortController();

  constructor(private readonly annals: Annals) {}

  /** This device's, so that a team which shares its settings does not pay once a member. */
  get consent(): z.infer<typeof consentSchema> | undefined {
    return recall(this.annals.ports.memory, consentKey, consentSchema);
  }

  /** To automatic drafts of what is completed from now on, and of these earlier roots. */
  giveConsent(earlier: readonly TaskNote[] = []): void {
    const { memory, clock } = this.annals.ports;
    const also = earlier.map(({ source, id }) => annalsIdOf(source, id));
    memory.set(consentKey, JSON.stringify({ since: instantAt(clock.now()), also }));
  }

  withdrawConsent(): void {
    this.annals.ports.memory.set(consentKey, "");
    this.interrupt();
  }

  /** Ends the automatic drafts that are under way. */
  interrupt(): void {
    this.automatic.abort();
    this.automatic = new AbortController();
  }

  /**
   * On request. A draft that still fits its tree is kept, unless `again` is set. Rejects with the
   * reason, and before it asks the model when the note could not take a draft.
   */
  draft(
    note: TaskNote,
    model: Model,
    options: ComposeOptions & { again?: boolean } = {},
  ): Promise<DraftResult & Composed> {
    return this.turnsOf(note).take(() => this.write(note, model, options));
  }

  /** What automatic drafts would pay for. Its length is the number to ask the user about. */
  due(vault: VaultModel, { since = "", also, all }: DueOptions = {}): RootNote[] {
    const named = new Set(also);
    return pendingRoots(vault, { all, order: "oldest" }).filter((note) => {
      const { root, facts } = note;
      if (root.state !== "pending" || root.drafted) return false;
      const receipt = this.receiptOf(note);
      const isUnpaid = receipt === undefined || receipt.unsaved !== undefined;
      const isRecent = (facts.completedAt ?? facts.updatedAt ?? "") >= since;
      return isUnpaid && (isRecent || named.has(annalsIdOf(note.source, note.id)));
    });
  }

  /** Drafts each due root once. It stops when the endpoint itself fails, and never rejects for one root. */
  async draftDue(model: Model, given: ComposeOptions & DueOptions = {}): Promise<DraftResult[]> {
    const results: DraftResult[] = [];
    const options = { signal: this.automatic.signal, ...given };
    for (const { source, id, path } of this.due(await this.annals.model(), options)) {
      if (options.signal.aborted) break;
      try {
        await this.turnsOf({ source, id }).take(async () => {
          // A person, a teammate's device or an earlier call may have got there meanwhile.
          const vault = await this.annals.model();
          const isIt = (one: TaskNote): boolean => one.source === source && one.id === id;
          const note = vault.notes.filter(isIt).length === 1 && this.due(vault, options).find(isIt);
          if (note) results.push(await this.write(note, model, options));
        });
      } catch (error) {
        if (failedWith(error, "cancelled")) break;
        const message = messageOf(error);
        results.push({ id: annalsIdOf(source, id), path, outcome: "failed", message });
        if (failedWith(error, "settings", "unavailable", "timed-out")) break;
      }
    }
    return results;
  }

  private async write(
    note: TaskNote,
    model: Model,
    options: ComposeOptions & { again?: boolean },
  ): Promise<DraftResult & Composed> {
    const { vault, memory } = this.annals.ports;
    const { path } = note;
    // Throws now what saving the draft would throw after it was paid for.
    changeNarrative(await vault.read(path), { kind: "draft", text: "Trial", model: "" }, path);
    const evidence = await evidenceOf(this.annals, note, await this.annals.model());
    const { id, narrative, changes } = evidence;
    if (narrative?.draft && changes.length === 0 && !options.again) {
      const { model, remarks = [] } = narrative.draft;
      return { id, path, outcome: "unchanged", text: narrative.text, model, remarks };
    }

    const key = receiptKey(note);
    const basis = hashOf(wholeTextOf(evidence));
    const before = memory.get(key) ?? "";
    let unsaved = this.receiptOf(note)?.unsaved;
    if (unsaved?.basis !== basis) {
      memory.set(key, "{}");
      const composed = await composeDraft(evidence, model, options).catch((error: unknown) => {
        if (failedWith(error, "settings", "unavailable")) memory.set(key, before);
        throw error;
      });
      unsaved = { basis, ...composed };
      memory.set(key, JSON.stringify({ unsaved }));
    }
    const draft = { text: unsaved.text, model: unsaved.model, remarks: unsaved.remarks };
    await this.annals.narrate(note, { kind: "draft", ...draft });
    memory.set(key, "{}");
    return { id, path, outcome: "drafted", ...draft };
  }

  private turnsOf(task: TaskName): Turns {
    const turns = this.turns.get(receiptKey(task)) ?? new Turns();
    this.turns.set(receiptKey(task), turns);
    return turns;
  }

  private receiptOf(note: TaskNote): z.infer<typeof receiptSchema> | undefined {
    return recall(this.annals.ports.memory, receiptKey(note), receiptSchema);
  }
}

export const draftsOf = oncePer((annals: Annals) => new Drafts(annals));

function receiptKey({ source, id }: TaskName): string {
  return `drafted:${source}/${id}`;
}

function failedWith(error: unknown, ...failures: ModelError["failure"][]): boolean {
  return error instanceof ModelError && failures.includes(error.failure);
}
