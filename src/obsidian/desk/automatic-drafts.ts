import * as z from "zod/mini";
import { recall } from "../../sync/recall";
import { annalsIdOf } from "../../tasks/identity";
import { instantAt } from "../../tasks/time";
import { messageOf } from "../../wording/phrases";
import type { Context } from "../context";
import { contextTokensOf, modelUnlessBrowsing } from "../narrative/drafting";
import { BacklogDialog } from "./backlog-dialog";
import { atQuietMoments, failureTeller } from "./quiet-moments";

/** Older roots are named one by one, so a history that is synced later is never paid for unasked. */
const consentSchema = z.object({ since: z.string(), also: z.array(z.string()) });
type Consent = z.infer<typeof consentSchema>;

const key = "automatic-drafts";

/** The switch is this device's, so a team that shares its settings does not pay once a member. */
export class AutomaticDrafts {
  private readonly tell: (message: string | undefined) => void;
  private running: AbortController | undefined;
  private isWanted = false;

  constructor(private readonly context: Context) {
    const { listeners, device, signal } = context;
    this.tell = failureTeller(context);
    atQuietMoments(context, () => void this.run());
    listeners.changed.listen(() => {
      if (device.browseOnly) this.running?.abort();
    });
    signal.addEventListener("abort", () => this.running?.abort());
  }

  get isOn(): boolean {
    return this.consent !== undefined;
  }

  /** Asks first when roots already wait. Rejects when there is no model to ask. */
  async switchOn(): Promise<void> {
    const { app, annals, drafts, device, ports } = this.context;
    const model = modelUnlessBrowsing(this.context);
    const waiting = drafts
      .due(await annals.notes())
      .map(({ source, id }) => annalsIdOf(source, id));
    const choice =
      waiting.length === 0
        ? "new"
        : await new Promise((answer) =>
            this.context.show(new BacklogDialog(app, { waiting: waiting.length, model, answer })),
          );
    if (!choice) return;
    const since = instantAt(ports.clock.now()) ?? "";
    const consent: Consent = { since, also: choice === "all" ? waiting : [] };
    device.set(key, JSON.stringify(consent));
    void this.run();
  }

  switchOff(): void {
    this.context.device.set(key, undefined);
    this.running?.abort();
  }

  private get consent(): Consent | undefined {
    return recall(this.context.device, key, consentSchema);
  }

  private async run(): Promise<void> {
    const { consent, context } = this;
    this.isWanted = this.running !== undefined;
    if (!consent || this.running || context.signal.aborted || context.device.browseOnly) return;
    const { signal } = (this.running = new AbortController());
    const failure = await this.draftDue(consent, signal).catch(messageOf);
    this.running = undefined;
    if (!signal.aborted) this.tell(failure && `An automatic draft failed. ${failure}`);
    if (this.isWanted) await this.run();
  }

  /** Gives the last failure, if there was one. */
  private async draftDue(consent: Consent, signal: AbortSignal): Promise<string | undefined> {
    const model = modelUnlessBrowsing(this.context);

    const results = await this.context.drafts.draftDue(model, {
      ...consent,
      signal,
      contextTokens: contextTokensOf(this.context),
    });
    return results.flatMap((result) => (result.outcome === "failed" ? result.message : [])).at(-1);
  }
}
