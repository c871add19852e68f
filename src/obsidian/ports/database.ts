import Dexie, { type Table } from "dexie";
import type { SourceCache } from "../../sources/source";
import type { DeviceMemory, NoteIndex } from "../../sync/ports";
import { within } from "./clock";

interface Row {
  shelf: string;
  key: string;
  value: unknown;
}

/** IndexedDB can hang instead of failing. */
const patienceMs = 15_000;
/** Storing or loading a row copies it, which blocks the interface. */
const rowsAtOnce = 100;

/** This vault's IndexedDB. All of it can be rebuilt, so after one failure we do without it. */
export class Database {
  private dexie: Dexie | undefined;
  private closed = false;

  constructor(private readonly memory: DeviceMemory) {}

  /** One map among several: the index of notes, or one source's cache. */
  shelf(shelf: string): NoteIndex & SourceCache {
    return {
      load: async () => {
        const found = new Map<string, unknown>();
        let page: Row[] | undefined;
        do {
          const last = page?.at(-1);
          page = await this.use((rows) => pageAfter(rows, shelf, last));
          for (const { key, value } of page ?? []) found.set(key, value);
        } while (page?.length === rowsAtOnce);
        return found;
      },
      save: async (changes) => {
        const all = [...changes].map(([key, value]) => ({ shelf, key, value }));
        for (let from = 0; from < all.length; from += rowsAtOnce) {
          await this.use((rows) => store(rows, all.slice(from, from + rowsAtOnce)));
        }
      },
    };
  }

  close(): void {
    this.closed = true;
    this.dexie?.close();
  }

  private async use<T>(work: (rows: Table<Row>) => Promise<T>): Promise<T | undefined> {
    if (this.closed) return undefined;
    try {
      this.dexie ??= this.open();
      return await within(work(this.dexie.table("rows")), patienceMs);
    } catch {
      this.discard();
      return undefined;
    }
  }

  /** The next start begins with an empty database, whatever was wrong with this one. */
  private discard(): void {
    if (this.closed) return;
    this.close();
    this.dexie?.delete().catch(() => undefined);
  }

  private open(): Dexie {
    // All vaults share one IndexedDB, and the app does not publish a vault's id.
    const id = this.memory.get("database") ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.memory.set("database", id);
    const dexie = new Dexie(`task-annals-${id}`, { cache: "disabled" });
    dexie.version(1).stores({ rows: "[shelf+key]" });
    return dexie;
  }
}

function pageAfter(rows: Table<Row>, shelf: string, last: Row | undefined): Promise<Row[]> {
  // IndexedDB sorts an array after every string.
  const [from, to] = [last ? [shelf, last.key] : [shelf], [shelf, []]];
  return rows.where("[shelf+key]").between(from, to, false).limit(rowsAtOnce).toArray();
}

function store(rows: Table<Row>, changes: Row[]): Promise<unknown> {
  const gone = changes.filter(({ value }) => value === undefined);
  return rows.db.transaction("rw", rows, () =>
    Promise.all([
      rows.bulkDelete(gone.map(({ shelf, key }) => [shelf, key])),
      rows.bulkPut(changes.filter(({ value }) => value !== undefined)),
    ]),
  );
}
