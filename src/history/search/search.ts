import * as z from "zod/mini";
import { privacyAmong } from "../../markdown/private-links";
import { shortIdOf } from "../../tasks/identity";
import { compareText } from "../../values/order";
import type { VaultFile } from "../../vault/ports";
import type { VaultReader } from "../../vault/reader";
import { Table } from "../../vault/table";
import { documentSchema, documentsIn, mayBeSearched, type DocumentKind } from "./documents";
import { hitFor, type SearchHit } from "./hit";
import { counted, rank, type Matching } from "./ranking";
import { checkQuery, phraseTest, queryTerms } from "./terms";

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

const rowSchema = z.object({
  version: z.literal(1),
  stamp: z.string(),
  entries: z.array(z.extend(documentSchema, { terms: z.string(), length: z.number() })),
  /** Each target that it links to, and whether the link was withheld as private. */
  links: z.array(z.tuple([z.string(), z.boolean()])),
});

type Row = z.infer<typeof rowSchema>;
type Entry = Row["entries"][number];

const attempts: [Found["matched"], Matching][] = [
  ["all", {}],
  ["similar", { misspelt: true }],
  ["some", { any: true }],
];

/** Ranked search over one vault. `refresh` reads what changed; `find` answers from memory. */
export class Search extends Table<Row> {
  private isPrivate = privacyAmong([], []);

  constructor(reader: VaultReader) {
    super(reader, "search", rowSchema);
  }

  /** The notes and audit questions that can be found. */
  get entries(): Entry[] {
    return [...this.rows.values()].flatMap(({ entries }) => entries);
  }

  /** Best first. Throws when the query is too long. */
  find(query: string, options: FindOptions = {}): Found {
    checkQuery(query);
    const { limit = 20, snippetLength = 160, kinds, reflections, anyWord } = options;
    const { entries } = this;
    const [words, hasPhrases] = [queryTerms(query), phraseTest(query)];
    const isInScope = ({ kind }: Entry): boolean =>
      (kind !== "reflection" || reflections === true) && (kinds?.includes(kind) ?? true);
    const named = entries.filter(namedBy(query, anyWord));

    for (const [matched, matching] of words.length > 0 ? attempts.slice(anyWord ? -1 : 0) : []) {
      const { scores, terms } = rank(entries, words, matching);
      for (const entry of named) scores.set(entry, Number.MAX_VALUE);
      const results = [...scores].filter(
        ([entry]) => isInScope(entry) && (named.includes(entry) || hasPhrases(textsOf(entry))),
      );
      if (results.length === 0) continue;
      // Ties must not depend on the order in which the files were read.
      const hits = results
        .sort(
          ([a, ofA], [b, ofB]) =>
            ofB - ofA || compareText(a.id, b.id) || compareText(a.path, b.path),
        )
        .slice(0, limit)
        .map(([entry]) => hitFor(entry, terms, snippetLength));
      return { hits, total: results.length, matched };
    }
    return { hits: [], total: 0, matched: "all" };
  }

  protected wants({ path, unrelated, properties }: VaultFile, known: Row | undefined): boolean {
    return !unrelated || Boolean(known?.entries.length) || mayBeSearched(path, properties);
  }

  protected extract(text: string, { path, stamp }: VaultFile): Row {
    const links: Row["links"] = [];
    const documents = documentsIn(path, text, (target) => {
      const withheld = this.isPrivate(target);
      links.push([target, withheld]);
      return withheld;
    });
    const entries = documents.map((document) => ({ ...document, ...counted(document) }));
    return structuredClone({ version: 1, stamp, entries, links });
  }

  /** Which notes are reflections is known only once all are read, and may have changed. */
  protected override doubting(): (row: Row) => boolean {
    const reflections = this.entries.flatMap(({ kind, path }) =>
      kind === "reflection" ? path : [],
    );
    this.isPrivate = privacyAmong(
      [...this.reader.files.keys()],
      [...reflections, ...this.unreadable.keys()],
    );
    return ({ links }) => links.some(([target, was]) => was !== this.isPrivate(target));
  }
}

function textsOf({ title, narrative, findings, text, names }: Entry): (string | undefined)[] {
  return [title, narrative, findings, text, names];
}

/** A query that is a task's id puts that task first, and so does a question that holds one. */
function namedBy(query: string, isQuestion = false): (entry: Entry) => boolean {
  const typed = query.toLowerCase().replace(/^[\s#"“]+|[\s"”]+$/g, "");
  const inQuestion = isQuestion ? typed.split(/[\s,;:?!()"“”]+|\.(?!\S)/) : [];
  const ids = new Set([typed, ...inQuestion.filter((one) => /\p{L}.*[\d/-]|\d.*\p{L}/u.test(one))]);
  return ({ id, kind }) => {
    const bare = id.slice(id.indexOf("/") + 1);
    return (
      kind === "task" && [id, bare, shortIdOf(bare)].some((name) => ids.has(name.toLowerCase()))
    );
  };
}
