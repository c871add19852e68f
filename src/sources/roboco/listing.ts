import { inParallel } from "../../pacing/parallel";
import { count } from "../../wording/phrases";
import type { Get } from "./client";
import { unlessRefused } from "./failures";
import {
  caps,
  pageSchema,
  stateOf,
  statsSchema,
  summariesSchema,
  type Counts,
  type Row,
} from "./wire";

export const hexDigits = Array.from({ length: 16 }, (_, digit) => digit.toString(16));

export interface Listing {
  rows: Map<string, Row>;
  /** Rows that have no id. */
  nameless: number;
  /** The latest counts that were read. */
  counts: Counts;
  incomplete?: string;
}

export function readCounts(get: Get): Promise<Counts> {
  return get("/tasks/stats", statsSchema);
}

export function totalOf(counts: Counts): number {
  return Object.values(counts).reduce((sum, amount) => sum + amount, 0);
}

export function fitsOneList(counts: Counts): boolean {
  return totalOf(counts) < caps.summaries;
}

/** `filter` begins with `&`. */
export function readSummaries(
  get: Get,
  filter = "",
  limit: number = caps.summaries,
): Promise<(Row | undefined)[]> {
  return get(`/tasks/summary?limit=${limit}${filter}`, summariesSchema);
}

/** The search takes `_` as a wildcard, and prose does not have the shape of a UUID. */
export function shardFilter(prefix: string): string {
  return `&q=${prefix.padEnd(8, "_")}-____-4`;
}

/** Lists every task in spite of the caps. The server's own count is the proof. */
export async function listAll(get: Get, counts: Counts): Promise<Listing> {
  let listing: Listing = { rows: new Map(), nameless: 0, counts };
  for (const add of [addSummaries, addSummaries, addPages]) {
    // A new try starts afresh, so that a task deleted meanwhile cannot stand in for a missing one.
    if (add === addSummaries) listing = { rows: new Map(), nameless: 0, counts: listing.counts };
    const before = totalOf(listing.counts);
    await add(get, listing);
    const found = listing.rows.size + listing.nameless;
    if (found === before && before < caps.summaries) return listing;
    listing.counts = await readCounts(get);
    const after = totalOf(listing.counts);
    if (found >= Math.min(before, after) && found <= Math.max(before, after)) return listing;
  }
  const counted = count(totalOf(listing.counts), "task");
  return {
    ...listing,
    incomplete: `RoboCo counts ${counted}, but its lists gave ${count(listing.rows.size, "task")}, so some may have no note yet. Sync again when it is less busy.`,
  };
}

/** At least the unfinished tasks, at a cost that does not grow with the finished ones. */
export async function listUnfinished(get: Get, counts: Counts): Promise<Map<string, Row>> {
  const statuses = Object.keys(counts).filter((status) => stateOf(status) === "open");
  const isLong = (status: string): boolean => (counts[status] ?? 0) >= caps.summaries;
  const listing: Listing = { rows: new Map(), nameless: 0, counts };
  for (const status of statuses.filter(isLong)) {
    const part: Listing = {
      rows: new Map(),
      nameless: 0,
      counts: { [status]: counts[status] ?? 0 },
    };
    await addShards(get, part, statusFilter(status)).catch(unlessRefused);
    if (part.rows.size < totalOf(part.counts)) return (await listAll(get, counts)).rows;
    addRows(listing, part.rows.values());
  }
  const filters = statuses.filter((status) => !isLong(status)).map(statusFilter);
  await inParallel(fitsOneList(counts) ? [""] : filters, async (filter) => {
    addRows(listing, (await readSummaries(get, filter).catch(unlessRefused)) ?? []);
  });
  return listing.rows;
}

function statusFilter(status: string): string {
  return `&status=${encodeURIComponent(status)}`;
}

async function addSummaries(get: Get, listing: Listing): Promise<void> {
  if (fitsOneList(listing.counts)) addRows(listing, await readSummaries(get));
  else await addShards(get, listing, "");
}

async function addShards(get: Get, listing: Listing, filter: string): Promise<void> {
  const total = totalOf(listing.counts);
  // Bounds the splitting on a server whose search stops narrowing.
  let requestsLeft = 64 + total / 30;
  for (let full = [""]; full.length > 0 && listing.rows.size < total;) {
    const prefixes = full.flatMap((prefix) => hexDigits.map((digit) => prefix + digit));
    if ((requestsLeft -= prefixes.length) < 0) return;
    full = [];
    await inParallel(prefixes, async (prefix) => {
      const rows = await readSummaries(get, filter + shardFilter(prefix));
      addRows(listing, rows);
      if (rows.length >= caps.summaries && prefix.length < 8) full.push(prefix);
    });
  }
}

async function addPages(get: Get, listing: Listing): Promise<void> {
  const first = `/a2a/tasks?pageSize=${caps.page}&orderBy=created_at%20asc`;
  let path = first;
  listing.nameless = 0;
  for (let left = totalOf(listing.counts) / caps.page + 10; left > 0; left--) {
    const page = await get(path, pageSchema).catch(unlessRefused);
    for (const row of page?.tasks ?? []) if (row) listing.rows.set(row.id, row);
    if (!page?.nextPageToken) return;
    path = `${first}&pageToken=${encodeURIComponent(page.nextPageToken)}`;
  }
}

function addRows(listing: Listing, rows: Iterable<Row | undefined>): void {
  for (const row of rows) {
    if (row) listing.rows.set(row.id, row);
    else listing.nameless++;
  }
}
