import type { AllFindings } from "../../app/history";
import type { Announcer } from "../../values/announcer";
import type { VaultModel } from "../../vault/model";
import type { Live } from "../live";
import type { Evidence } from "./evidence";
import { layoutOf, type Layout } from "./layout/layout";
import type { Piece } from "./layout/piece";
import type { ReviewCheck } from "./layout/review-pieces";

export interface Surroundings {
  model: Live<VaultModel>;
  findings: Live<AllFindings>;
  evidence: Evidence;
  /** Fires when other code is to be checked against. */
  repositoryChanged: Announcer;
}

/** The pieces of one open note, kept in step with its check and with other notes' ledgers. */
export class LiveNote {
  /** Rises when cards that look the same have to be drawn again. */
  edition = 0;
  private layout: Layout | undefined;
  private check: ReviewCheck | undefined;
  private path = "";
  private checks = 0;
  private stopWatching: (() => void) | undefined;
  private readonly stopListening: () => void;

  constructor(
    private readonly around: Surroundings,
    private readonly changed: () => void,
  ) {
    this.stopListening = around.repositoryChanged.listen(() => {
      this.edition++;
      this.startCheck();
      changed();
    });
  }

  get pieces(): Piece[] {
    return this.layout?.pieces(this.around.model.current, this.check) ?? [];
  }

  get isChecking(): boolean {
    return this.layout?.review !== undefined && !this.check;
  }

  read(text: string, path: string): void {
    this.layout = layoutOf(text, path);
    this.path = path;
    this.startCheck();
    this.watch(this.layout.needsLedgers);
  }

  close(): void {
    this.checks++;
    this.watch(false);
    this.stopListening();
  }

  private startCheck(): void {
    const turn = ++this.checks;
    this.check = undefined;
    if (!this.layout?.review) return;
    void this.around.evidence.ofReview(this.layout.review, this.path).then((check) => {
      if (turn !== this.checks) return;
      this.check = check;
      this.changed();
    });
  }

  private watch(needed: boolean): void {
    if (needed) this.stopWatching ??= this.around.model.watch(this.changed);
    else {
      this.stopWatching?.();
      this.stopWatching = undefined;
    }
  }
}
