import type { Get } from "./client";
import { unlessRefused } from "./failures";
import { fitsOneList, hexDigits, readSummaries, shardFilter } from "./listing";
import type { Mirror } from "./mirror";
import { feedSchema, type Counts } from "./wire";

const newestShown = 100;

/** Looks for changes that leave the counts as they were, in two requests at most. */
export class Glance {
  private turn = 0;

  constructor(private mayReadFeed: boolean) {}

  async take(get: Get, counts: Counts, mirror: Mirror): Promise<void> {
    if (fitsOneList(counts)) {
      mirror.notice(await readSummaries(get));
      return;
    }
    mirror.notice(await readSummaries(get, "", newestShown));
    if (!this.mayReadFeed) {
      const digit = hexDigits[this.turn++ % hexDigits.length] ?? "";
      mirror.notice(await readSummaries(get, shardFilter(digit)));
      return;
    }
    const feed = await get("/dashboard/activity/recent?hours=168&limit=200", feedSchema).catch(
      unlessRefused,
    );
    this.mayReadFeed = feed !== undefined;
    for (const { id, changedAt } of feed ?? []) {
      const row = mirror.rows.get(id);
      if (row) mirror.notice([{ ...row, changedAt }]);
    }
  }
}
