import { writePages, type PagesRequest } from "../history/pages/pages";
import type { PagesReport } from "../history/pages/report";
import { findingRows, type FindingRow } from "../history/query/rows";
import type { Timeline } from "../history/timeline/timeline";
import { timelineOf } from "../history/timeline/timeline";
import { shapeIn } from "../notes/shape/shape";
import { oncePer } from "../values/once";
import type { VaultModel } from "../vault/model";
import { Reviews, type VaultReviews } from "../vault/reviews";
import type { Annals } from "./annals";

export interface AllFindings {
  model: VaultModel;
  /** Of the tasks and the reviews, most severe first. */
  rows: FindingRow[];
  /** By path, why a review's findings are missing. */
  faults: ReadonlyMap<string, string>;
}

const reviewsOf = oncePer((annals: Annals) => new Reviews(annals.catalog));
const findingsOf = oncePer((model: VaultModel) =>
  oncePer(({ findings, faults }: VaultReviews): AllFindings => ({
    model,
    rows: findingRows(model.tasks, findings),
    faults,
  })),
);
const timelinesOf = oncePer(({ ports }: Annals) =>
  oncePer((model: VaultModel) => timelineOf(model, ports.clock)),
);

/** The same object for as long as no task note or review changes. */
export async function allFindings(annals: Annals): Promise<AllFindings> {
  return findingsOf(await annals.model())(await reviewsOf(annals).read());
}

/** The same object for as long as no task note changes. */
export async function timeline(annals: Annals): Promise<Timeline> {
  return timelinesOf(annals)(await annals.model());
}

/** In turn with syncs, or the plugin and a command could both create one page. */
export function updatePages(
  annals: Annals,
  request: Partial<PagesRequest> = {},
): Promise<PagesReport> {
  const { folder = annals.setup.settings().folder } = request;
  return annals.inTurn(
    async () =>
      writePages(await annals.model(), annals.catalog, {
        ...request,
        folder,
        shape: shapeIn(annals.setup.settings()),
      }),
    request,
  );
}
