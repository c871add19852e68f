import { fileNameOf } from "../../markdown/file-name";
import {
  checkEvidence,
  withDowngrade,
  type CheckedFinding,
} from "../../reviews/evidence/check-finding";
import { checkReview } from "../../reviews/evidence/check-review";
import { CitedFiles, type EvidenceSource } from "../../reviews/evidence/cited-files";
import { folderWithin, type Repository } from "../../reviews/evidence/repository";
import { planNameOf, type Review } from "../../reviews/review";
import { messageOf } from "../../wording/phrases";
import type { DeviceRepository } from "../repository/device-repository";
import type { Card } from "./layout/piece";
import type { ReviewCheck } from "./layout/review-pieces";

export interface CardEvidence {
  checked: CheckedFinding;
  /** Missing when no code could be read. */
  basis?: string;
}

/** A screenful of cards shares its reading of the code, which is read afresh after this long. */
const freshMs = 5000;

/** Checks citations against this device's repository, and against the plan beside a review. */
export class Evidence {
  private shared = { until: 0, files: new Map<string, Promise<Opened>>() };

  constructor(
    private readonly repository: DeviceRepository,
    /** Undefined when there is no such note. */
    private readonly readNote: (path: string) => Promise<string | undefined>,
  ) {}

  /** Never rejects: without the code, the rules that need none still apply. */
  async ofReview(review: Review, path: string): Promise<ReviewCheck> {
    let source: EvidenceSource = {};
    try {
      source = await this.sourceBeside(path, review.plan);
      const checked = await checkReview(review, source);
      return { ...checked, basis: this.basisOf({ ...source, commit: checked.commit }) };
    } catch (error) {
      const basis = `Citations were not checked. ${messageOf(error)}`;
      return { ...(await checkReview(review, { plan: source.plan })), basis };
    }
  }

  /** For a card that no check of a whole review stands behind. */
  async ofCard(card: Card): Promise<CardEvidence> {
    const { source, files, lacksCommit } = await this.openFor(card);
    const checked = await checkEvidence(files, card.finding, card.cites?.places);
    const lacks = lacksCommit ? " It lacks the recorded commit." : "";
    return {
      checked: card.cites ? withDowngrade(checked) : checked,
      basis: source.repository && this.basisOf(source) + lacks,
    };
  }

  /** Where a card's citations are looked for. */
  async sourceOf(card: Card): Promise<EvidenceSource> {
    return (await this.openFor(card)).source;
  }

  /** The repository, and where a note's folder lies in it. */
  async around(path: string): Promise<{ repository?: Repository; folder?: string }> {
    const repository = await this.repository.open();
    const home = `${this.repository.vaultFolder ?? ""}/${folderOf(path)}`;
    return { repository, folder: repository && folderWithin(repository, home) };
  }

  private async sourceBeside(path: string, named: string | undefined): Promise<EvidenceSource> {
    const name = planNameOf({ plan: named });
    const text = name && (await this.readNote(folderOf(path) + name));
    return { ...(await this.around(path)), plan: name && text ? { name, text } : undefined };
  }

  private openFor({ task, cites, home }: Card): Promise<Opened> {
    if (Date.now() > this.shared.until) {
      this.shared = { until: Date.now() + freshMs, files: new Map() };
    }
    const named = task?.commit ?? cites?.commit;
    const review = cites && home?.path;
    const open = async (): Promise<Opened> => {
      const found = review
        ? await this.sourceBeside(review, cites.plan)
        : { repository: await this.repository.open() };
      const commit = named ? await found.repository?.findCommit(named) : undefined;
      const source = { ...found, commit };
      return { source, files: new CitedFiles(source), lacksCommit: !!named && !commit };
    };
    const key = JSON.stringify([this.repository.path, named, review]);
    const opened = this.shared.files.get(key) ?? open();
    this.shared.files.set(key, opened);
    return opened;
  }

  private basisOf({ repository, commit }: EvidenceSource): string {
    if (repository) {
      const when = commit ? `at commit ${commit.slice(0, 8)}` : "as it is now";
      return `Checked against ${fileNameOf(repository.root)} ${when}.`;
    }
    return this.repository.vaultFolder === undefined
      ? "Citations into code are checked only in the desktop app."
      : "To check citations into code, set a repository in the settings of Task Annals.";
  }
}

interface Opened {
  source: EvidenceSource;
  files: CitedFiles;
  lacksCommit: boolean;
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
