import Dexie, { type Table } from "dexie";
import type { SourceCache } from "../../sources/source";
import { tableNames, type DeviceMemory, type StoredTable, type TableName } from "../../vault/ports";
import { within } from "./clock";

interface Row {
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

  /** All sources share one table, each under a prefix of its own. */
  table(name: TableName | "sources", prefix = ""): StoredTable & SourceCache {
    return {
      load: async () => {
        const found = new Map<string, unknown>();
        let page: Row[] | undefined;
        do {
          const last = page?.at(-1)?.key;
          page = await this.use(name, (rows) =>
            rows
              .where("key")
              .between(last ?? prefix, `${prefix}\uFFFF`, !last)
              .limit(rowsAtOnce)
              .toArray(),
          );
          for (const { key, value } of page ?? []) found.set(key.slice(prefix.length), value);
        } while (page?.length === rowsAtOnce);
        return found;
      },
      save: async (changes) => {
        const all = [...changes].map(([key, value]) => ({ key: prefix + key, value }));
        for (let from = 0; from < all.length; from += rowsAtOnce) {
          await this.use(name, (rows) => store(rows, all.slice(from, from + rowsAtOnce)));
        }
      },
    };
  }

  close(): void {
    this.closed = true;
    this.dexie?.close();
  }

  private async use<T>(
    table: string,
    work: (rows: Table<Row, string>) => Promise<T>,
  ): Promise<T | undefined> {
    if (this.closed) return undefined;
    try {
      this.dexie ??= this.open();
      return await within(work(this.dexie.table(table)), patienceMs);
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
    const tables = Object.fromEntries([...tableNames, "sources"].map((name) => [name, "key"]));
    // Version 1's notes are read afresh, as their form has changed. Its downloads are still good.
    dexie
      .version(2)
      .stores({ ...tables, rows: null })
      .upgrade(async (old) => {
        const rows = await old
          .table<Row & { shelf: string }>("rows")
          .where("[shelf+key]")
          .between(["source:"], ["source;"])
          .toArray();
        await old.table("sources").bulkPut(
          rows.map(({ shelf, key, value }) => ({
            key: `${shelf.slice("source:".length)}/${key}`,
            value,
          })),
        );
      });
    return dexie;
  }
}

function store(rows: Table<Row, string>, changes: Row[]): Promise<unknown> {
  const gone = changes.filter(({ value }) => value === undefined);
  return rows.db.transaction("rw", rows, () =>
    Promise.all([
      rows.bulkDelete(gone.map(({ key }) => key)),
      rows.bulkPut(changes.filter(({ value }) => value !== undefined)),
    ]),
  );
}
