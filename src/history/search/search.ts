import { privacyAmong } from "../../markdown/private-links";
import type { Clock } from "../../pacing/clock";
import { forEachPaced } from "../../pacing/paced";
import { filterInSlices, forEachInSlices } from "../../pacing/slices";
import { Turns } from "../../pacing/turns";
import type { Vault, VaultFile } from "../../sync/ports";
import { splitAnnalsId } from "../../tasks/identity";
import { compareText } from "../../values/order";
import { messageOf } from "../../wording/phrases";
import { documentsIn, mayBeSearched, type DocumentKind, type SearchDocument } from "./documents";
import { hitFor, type SearchHit } from "./hit";
import { Ranking, type Matching, type Ranked } from "./ranking";
import { checkQuery, queryTerms, termOf, wordsIn } from "./terms";

export interface SearchPorts {
  vault: Pick<Vault, "list" | "read">;
  clock: Clock;
  /** A file's properties, where they are known without reading it. */
  propertiesOf?: (path: string) => Record<string, unknown> | undefined;
}

export interface FindOptions {
  limit?: number;
  kinds?: readonly DocumentKind[];
  /** Reflections are private. Set this for a person's own eyes, or when they ask for it. */
  reflections?: boolean;
  /** Any one of the words is enough, as for a question. */
  anyWord?: boolean;
  snippetLength?: number;
}

export interface Found {
  hits: SearchHit[];
  /** Before the limit. */
  total: number;
  /** Unless it is `all`, no note has every word as it was typed. */
  matched: "all" | "similar" | "some";
}

type Entry = SearchDocument & { key: number };

interface ReadFile {
  stamp: string;
  entries: Entry[];
  /** Each target that it links to, and whether the link was withheld as private. */
  links: [target: string, withheld: boolean][];
}

/** A word in a telling part counts several times. */
function termCounts({
  title,
  narrative,
  findings,
  names,
  text,
}: SearchDocument): Map<string, number> {
  const parts = [
    [title, 5],
    [narrative, 3],
    [findings, 1],
    [names, 1],
    [text, 1],
  ] as const;
  const counts = new Map<string, number>();
  for (const [part = "", weight] of parts) {
    for (const term of wordsIn(part).map(termOf))
      if (term) counts.set(term, (counts.get(term) ?? 0) + weight);
  }
  return counts;
}

/** Ranked search over one vault. `refresh` reads what changed; `find` answers from memory. */
export class Search {
  /** Why each of some files could not be searched. */
  readonly unreadable = new Map<string, string>();
  private readonly files = new Map<string, ReadFile>();
  private readonly entries = new Map<number, Entry>();
  private readonly keysByName = new Map<string, Set<number>>();
  private readonly turns = new Turns();
  private nextKey = 0;
  private isPrivate = privacyAmong([], []);
  private readonly ranking = new Ranking();

  constructor(private readonly ports: SearchPorts) {}

  /** How many notes and audit questions can be found. */
  get size(): number {
    return this.entries.size;
  }

  /** Lets the interface draw as it works. After a stop, the next call goes on from there. */
  refresh(
    options: { signal?: AbortSignal; onProgress?: (done: number, total: number) => void } = {},
  ): Promise<void> {
    const { vault, clock, propertiesOf } = this.ports;
    const pace = { clock, signal: options.signal };
    return this.turns.take(async () => {
      const listed = await vault.list();
      // A file that we hold is read even when the app's cache, which lags, says otherwise.
      const files = await filterInSlices(
        listed,
        clock,
        ({ path, unrelated }) =>
          !unrelated ||
          Boolean(this.files.get(path)?.entries.length) ||
          mayBeSearched(path, propertiesOf?.(path)),
      );
      const present = new Set(files.map(({ path }) => path));
      const gone = [...this.files.keys()].filter((path) => !present.has(path));
      await forEachInSlices(gone, clock, (path) => this.drop(path));

      this.unreadable.clear();
      const changed = files.filter(({ path, stamp }) => this.files.get(path)?.stamp !== stamp);
      let done = 0;
      await forEachPaced(changed, pace, async (file) => {
        await this.reread(file);
        done++;
        options.onProgress?.(done, changed.length);
      });
      await forEachPaced(this.misjudged(listed), pace, (file) => this.reread(file));
    });
  }

  /** Best first. Throws when the query is too long. */
  find(query: string, options: FindOptions = {}): Found {
    checkQuery(query);
    const { limit = 20, snippetLength = 160 } = options;
    const { results, terms, matched } = this.rank(queryTerms(query), options);
    const keysNamed = this.keysByName.get(query.trim());
    const cutOff =
      Float64Array.from(results, ({ score }) => score)
        .sort()
        .at(-limit) ?? 0;
    const leading = results
      .filter(({ key, score }) => score >= cutOff || keysNamed?.has(key))
      .flatMap(({ key, score }) => {
        const entry = this.entries.get(key);
        return entry ? { entry, score, named: keysNamed?.has(key) ?? false } : [];
      });
    // Ties must not depend on the order in which the files were read.
    const hits = leading
      .sort(
        (a, b) => +b.named - +a.named || b.score - a.score || compareText(a.entry.id, b.entry.id),
      )
      .slice(0, limit)
      .map(({ entry }) => hitFor(entry, terms, snippetLength));
    return { hits, total: results.length, matched };
  }

  private rank(
    words: string[],
    { kinds, reflections, anyWord }: FindOptions,
  ): Ranked & Pick<Found, "matched"> {
    const isInScope = ({ key }: { key: number }): boolean => {
      const kind = this.entries.get(key)?.kind ?? "reflection";
      return (kind !== "reflection" || reflections === true) && (kinds?.includes(kind) ?? true);
    };
    const attempts: [Found["matched"], Matching][] = [
      ["all", {}],
      ["similar", { misspelt: true }],
      ["some", { any: true }],
    ];
    for (const [matched, matching] of words.length > 0 ? attempts.slice(anyWord ? -1 : 0) : []) {
      const ranked = this.ranking.rank(words, matching);
      const results = ranked.results.filter(isInScope);
      if (results.length > 0) return { ...ranked, results, matched };
    }
    return { results: [], terms: new Set(), matched: "all" };
  }

  /** Which notes are reflections is known only once all are read, and may have changed. */
  private misjudged(listed: readonly VaultFile[]): VaultFile[] {
    const reflections = [...this.entries.values()].filter(({ kind }) => kind === "reflection");
    this.isPrivate = privacyAmong(
      listed.map(({ path }) => path),
      [...reflections.map(({ path }) => path), ...this.unreadable.keys()],
    );
    return listed.filter(({ path }) =>
      this.files.get(path)?.links.some(([target, was]) => was !== this.isPrivate(target)),
    );
  }

  private async reread({ path, stamp }: VaultFile): Promise<void> {
    try {
      const links: ReadFile["links"] = [];
      const documents = documentsIn(path, await this.ports.vault.read(path), (target) => {
        const withheld = this.isPrivate(target);
        links.push([target, withheld]);
        return withheld;
      });
      const entries = documents.map((document) => ({ ...document, key: this.nextKey++ }));
      this.drop(path);
      this.files.set(path, { stamp, entries, links });
      for (const entry of entries) this.add(entry);
    } catch (error) {
      this.drop(path);
      this.unreadable.set(path, messageOf(error));
    }
  }

  private add(entry: Entry): void {
    this.ranking.add(entry.key, termCounts(entry));
    this.entries.set(entry.key, entry);
    for (const name of namesOf(entry)) {
      this.keysByName.set(name, (this.keysByName.get(name) ?? new Set<number>()).add(entry.key));
    }
  }

  private drop(path: string): void {
    for (const entry of this.files.get(path)?.entries ?? []) {
      this.ranking.remove(entry.key, termCounts(entry).keys());
      this.entries.delete(entry.key);
      for (const name of namesOf(entry)) this.keysByName.get(name)?.delete(entry.key);
    }
    this.files.delete(path);
  }
}

/** A query that is a task's id puts that task first. */
function namesOf({ id, kind }: SearchDocument): string[] {
  return kind === "task" ? [id, splitAnnalsId(id)?.trackerId ?? id] : [];
}
