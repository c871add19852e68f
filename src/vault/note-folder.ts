import { liesAt } from "../tasks/evidence";
import type { NoteExtractor, NoteFolder, NoteRows, NotesRequest } from "../tasks/note-folder";
import { isSame } from "../values/equality";
import { oncePer } from "../values/once";
import type { VaultFile } from "./ports";
import type { Follower, VaultReader } from "./reader";
import { Table } from "./table";

interface Extract<Row> {
  stamp: string;
  row?: Row;
}

/** What one source makes of the notes in a folder. */
class Extracts<Row> extends Table<Extract<Row>> {
  private found: Map<string, Row> | undefined;

  constructor(
    reader: VaultReader,
    private readonly folder: string,
    readonly extractor: NoteExtractor<Row>,
  ) {
    super(reader);
  }

  get current(): NoteRows<Row> {
    if (!this.found) {
      this.found = new Map();
      for (const [path, { row }] of this.rows) if (row) this.found.set(path, row);
    }
    return { rows: this.found, unreadable: this.unreadable };
  }

  protected wants(file: VaultFile, known: Extract<Row> | undefined): boolean {
    if (this.folder && !liesAt(file.path, this.folder)) return false;
    return known?.row !== undefined || this.extractor.wants(file);
  }

  protected extract(text: string, { path, stamp }: VaultFile, known?: Extract<Row>): Extract<Row> {
    const row = this.extractor.extract(text, path);
    return { stamp, row: isSame(row, known?.row) ? known?.row : structuredClone(row) };
  }

  protected override outOfSight(known: Extract<Row>): Extract<Row> {
    return known;
  }

  protected override set(path: string, extract: Extract<Row> | undefined): void {
    if (extract?.row !== this.rows.get(path)?.row) this.found = undefined;
    super.set(path, extract);
  }
}

/** A first look, a forecast and the sync itself all ask for the same notes, which are read once. */
const tablesOf = oncePer<VaultReader, Map<string, Follower>>(() => new Map());

/** `folder` is a path in the reader's vault, or empty for all of it. */
export function notesIn(reader: VaultReader, folder: string): NoteFolder["read"] {
  return async <Row>(extractor: NoteExtractor<Row>, request: NotesRequest) => {
    const [tables, key] = [tablesOf(reader), `${extractor.name} ${folder}`];
    let table = tables.get(key) as Extracts<Row> | undefined;
    if (table?.extractor.version !== extractor.version) {
      if (table) reader.followers.splice(reader.followers.indexOf(table), 1);
      tables.set(key, (table = new Extracts(reader, folder, extractor)));
    }
    await table.refresh({ ...request, thorough: request.depth === "full" });
    return table.current;
  };
}
